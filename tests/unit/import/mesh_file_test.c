/* What holds for every format: options, limits, and advice about files of other kinds. */
#include "tests/unit/import/mesh_support.h"

static void other_kinds_of_file_are_named(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"", "empty"},
        {"Kaydara FBX Binary  ", "FBX"},
        {"; FBX 7.4.0 project file\n", "FBX"},
        {"BLENDER-v300", ".blend"},
        {"ply\r\nformat ascii 1.0\r\n", "PLY"},
        {"\xEF\xBB\xBF<?xml version=\"1.0\"?>\n<COLLADA>", "COLLADA"},
        {"#usda 1.0\n", "USD"},
        {"PK\x03\x04 level.obj", "ZIP is damaged"},
        {"\x1F\x8B\x08", "gzip"},
        {"version https://git-lfs.github.com/spec/v1\n", "git lfs pull"},
        {"\n\n<!DOCTYPE HTML>", "HTML page"},
        {"----abc\r\nContent-Disposition: form-data\r\n\r\nv 0 0 0\nf 1 1 1\n", "not -F"},
        {"level.obj", "--data-binary"},
        {"Some notes.\n", "No mesh was found"},
        {"// a note\n{\"vertices\": []}", "starts with \"//\""},
        {"\x01\x02\nv \x03", "format is not supported"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        expect_invalid_text(cases[i][0], cases[i][1]);
    }
}

static void a_foreign_binary_is_not_taken_for_stl(void **state) {
    (void)state;
    sample file = {"Kaydara FBX Binary  ", 500};
    expect_invalid_sample(&file, "FBX");
}

static void scale_and_up_axis_come_before_the_range_check(void **state) {
    (void)state;
    sample file = {0};
    sample_text(&file, "v 1e10 2e10 3e10\nf 1 1 1\n");
    mesh_file_options options = default_mesh_options();
    options.z_up = true;
    options.scale = 1e-10;
    mesh_file mesh;
    assert_int_equal(read_mesh(file.data, file.size, options, &mesh), MESH_FILE_OK);
    expect_triangles(mesh, "1 3 -2, 1 3 -2, 1 3 -2");
    options.scale = 0.05;
    expect_refusal(&file, options, (refusal){MESH_FILE_INVALID, "1500000000 after scaling", ""});
}

static void the_triangle_limit_is_inclusive(void **state) {
    (void)state;
    sample files[] = {sample_binary_stl("", 2),
                      sample_encoded(BYTE_ORDER_MARK "v 0 0 0\nf 1 1 1 1\n", "UTF-16LE")};
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        mesh_file_options options = default_mesh_options();
        options.max_triangles = 2;
        mesh_file mesh;
        assert_int_equal(read_mesh(files[i].data, files[i].size, options, &mesh), MESH_FILE_OK);
        mesh_file_free(&mesh);
        options.max_triangles = 1;
        expect_refusal(&files[i], options, (refusal){MESH_FILE_TOO_COMPLEX, "limit of 1 tri", ""});
    }
}

static void memory_is_limited(void **state) {
    (void)state;
    sample file = sample_binary_stl("", 2);
    mesh_file_options options = default_mesh_options();
    options.max_memory = 100;
    expect_refusal(&file, options, (refusal){MESH_FILE_TOO_COMPLEX, "100 bytes of memory", ""});
}

static bool refill_a_little(col_work *work) {
    work->remaining = 1;
    return true;
}

static void work_is_limited_unless_refilled(void **state) {
    (void)state;
    sample file = sample_binary_stl("", 2);
    col_work work = {.remaining = 5};
    mesh_file_options options = default_mesh_options();
    options.work = &work;
    expect_refusal(&file, options, (refusal){MESH_FILE_TOO_COMPLEX, "more work", ""});
    work.refill = refill_a_little;
    mesh_file mesh;
    assert_int_equal(read_mesh(file.data, file.size, options, &mesh), MESH_FILE_OK);
    mesh_file_free(&mesh);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(other_kinds_of_file_are_named),
        cmocka_unit_test(a_foreign_binary_is_not_taken_for_stl),
        cmocka_unit_test(scale_and_up_axis_come_before_the_range_check),
        cmocka_unit_test(the_triangle_limit_is_inclusive),
        cmocka_unit_test(memory_is_limited),
        cmocka_unit_test(work_is_limited_unless_refilled),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
