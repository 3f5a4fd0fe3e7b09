/* Heightmaps: their grids, holes and limits. */
#include "tests/unit/import/mesh_support.h"

#include <math.h>

static mesh_file_options raw_options(void) {
    mesh_file_options options = default_mesh_options();
    options.is_r16 = true;
    options.size = (col_vec){4, 5, 6};
    return options;
}

static void raw_heights_may_start_like_any_format(void **state) {
    (void)state;
    mesh_file_options options = raw_options();
    options.scale = 2;
    mesh_file mesh;
    assert_int_equal(read_mesh("PK\3\4\0\0\xFF\xFF", 8, options, &mesh), MESH_FILE_OK);
    assert_memory_equal(&mesh.heightmap.grid, (&(col_grid){2, 2, 8, 12}), sizeof(col_grid));
    assert_memory_equal(mesh.heightmap.samples, ((uint16_t[]){0x4B50, 0x0403, 0, 0xFFFF}), 8);
    assert_true(mesh.heightmap.top == 10);
    mesh_file_free(&mesh);
}

static void the_sample_limit_is_inclusive(void **state) {
    (void)state;
    sample file = {.size = 18};
    mesh_file_options options = raw_options();
    options.max_triangles = 0;
    options.max_samples = 9;
    mesh_file mesh;
    assert_int_equal(read_mesh(file.data, file.size, options, &mesh), MESH_FILE_OK);
    mesh_file_free(&mesh);
    options.max_samples = 8;
    expect_refusal(&file, options, (refusal){MESH_FILE_TOO_COMPLEX, "3 by 3 samples", ""});
}

static void json_heights_have_holes(void **state) {
    (void)state;
    mesh_file mesh = read_good_text("{\"heights\": [[0, -1.5, 2], [3, 4, null]]}");
    assert_memory_equal(&mesh.heightmap.grid, (&(col_grid){3, 2, 1, 1}), sizeof(col_grid));
    assert_memory_equal(mesh.heightmap.heights, ((double[]){0, -1.5, 2, 3, 4}), 5 * sizeof(double));
    assert_true(isnan(mesh.heightmap.heights[5]));
    mesh_file_free(&mesh);
}

static void bad_json_heights_are_pointed_to(void **state) {
    (void)state;
    static const char *const cases[][3] = {
        {"{'heights': [0, 1, 2, 3]}", "array of rows", "/heights"},
        {"{'spacing': [1, 1]}", "array of rows", "/heights"},
        {"{'heights': [[0, 1]]}", "2 by 2", "/heights"},
        {"{'heights': [[0, 1], [2]]}", "2 heights", "/heights/1"},
        {"{'heights': [[0, 1], [2, '3']]}", "a number", "/heights/1/1"},
        {"{'heights': [[0, 2e9], [2, 3]]}", "1e9", "/heights/0/1"},
        {"{'heights': [[0, 1], [2, 3]], 'spacing': [1, 0]}", "above 0", "/spacing"},
        {"{'heights': [[0, 1], [2, 3]], 'step': 1}", "Unknown member", "/step"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        sample file = {0};
        sample_json(&file, cases[i][0]);
        expect_refusal(&file, default_mesh_options(),
                       (refusal){MESH_FILE_INVALID, cases[i][1], cases[i][2]});
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(raw_heights_may_start_like_any_format),
        cmocka_unit_test(the_sample_limit_is_inclusive),
        cmocka_unit_test(json_heights_have_holes),
        cmocka_unit_test(bad_json_heights_are_pointed_to),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
