/* Fails each allocation of each reader in turn. The fuzzers' seeds serve as the files. */
#include "tests/unit/failing_allocations.h"
#include "tests/unit/import/mesh_support.h"

#include <glob.h>
#include <jansson.h>
#include <stdio.h>
#include <stdlib.h>

/* Returns whether an allocation was refused. */
static bool expect_clean_failure(const sample *file, size_t allowed, const mesh_file *expected) {
    mesh_file_options options = default_mesh_options();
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

static sample load(const char *path) {
    sample file = {0};
    FILE *stream = fopen(path, "rb");
    assert_non_null(stream);
    file.size = fread(file.data, 1, sizeof file.data, stream);
    fclose(stream);
    return file;
}

static void every_failed_allocation_is_survived(void **state) {
    (void)state;
    json_set_alloc_funcs(malloc, free); /* the linker wraps this malloc, and not jansson's own */
    glob_t seeds;
    assert_int_equal(glob("tests/fuzz/seeds/mesh_*/*", 0, NULL, &seeds), 0);
    for (size_t i = 0; i < seeds.gl_pathc; i++) {
        sample file = load(seeds.gl_pathv[i]);
        mesh_file expected = read_good_sample(&file);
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
