/* Fails each allocation of each reader in turn. The fuzzers' seeds are most of the files. */
#include "tests/unit/failing_allocations.h"
#include "tests/unit/import/mesh_support.h"

#include <glob.h>
#include <jansson.h>
#include <stdlib.h>

static mesh_file_options options_for(const sample *file) {
    mesh_file_options options = default_mesh_options();
    if (file->data[0] == '\x89') {
        options.size = (col_vec){1, 1, 1};
    }
    return options;
}

/* Returns whether an allocation was refused. */
static bool expect_clean_failure(const sample *file, size_t allowed, const mesh_file *expected) {
    mesh_file_options options = options_for(file);
    mesh_file mesh;
    fail_allocations_after(allowed);
    mesh_file_status status = mesh_file_read(file->data, file->size, &options, &mesh);
    bool refused = stop_failing_allocations();
    if (status == MESH_FILE_OK) { /* giving back spare capacity may fail harmlessly */
        assert_int_equal(mesh.vertex_count, expected->vertex_count);
        assert_memory_equal(mesh.vertices, expected->vertices, mesh.vertex_count * sizeof(col_vec));
    } else {
        assert_true(status == MESH_FILE_NO_MEMORY || status == MESH_FILE_TOO_COMPLEX);
        assert_null(mesh.vertices);
    }
    mesh_file_free(&mesh);
    return refused;
}

static void every_failed_allocation_is_survived(void **state) {
    (void)state;
    json_set_alloc_funcs(malloc, free); /* the linker wraps this malloc, and not jansson's own */
    glob_t seeds;
    assert_int_equal(glob("tests/fuzz/seeds/mesh_*/*", 0, NULL, &seeds), 0);
    assert_int_equal(glob("tests/unit/import/compressed/*-[ek]*.glb", GLOB_APPEND, NULL, &seeds),
                     0);
    for (size_t i = 0; i < seeds.gl_pathc; i++) {
        sample file = sample_file(seeds.gl_pathv[i]);
        mesh_file expected;
        assert_int_equal(read_mesh(file.data, file.size, options_for(&file), &expected),
                         MESH_FILE_OK);
        size_t allowed = 0;
        while (expect_clean_failure(&file, allowed, &expected)) {
            allowed++;
        }
        assert_true(allowed > 1);
        mesh_file_free(&expected);
    }
    globfree(&seeds);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_failed_allocation_is_survived),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
