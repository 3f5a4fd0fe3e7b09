/* Meshes in JSON, and the errors of any JSON file. */
#include "tests/unit/import/mesh_support.h"

#define VERTICES "{'vertices': [[0, 0, 0], [2, 0, 0], [2, 0, 1]], "

static void expect_json_refusal(const char *json, refusal expected) {
    sample file = {0};
    sample_json(&file, json);
    expect_refusal(&file, default_mesh_options(), expected);
}

static void every_form_reads_alike(void **state) {
    (void)state;
    static const char *const forms[] = {
        VERTICES "'triangles': [[0, 1, 2]]}",
        "\xEF\xBB\xBF\r\n{'triangles': [0, 1.0, 2e0], 'vertices': [0, 0, 0, 2, 0, 0, 2, 0, 1]}",
        "{'vertices': [{'x': 0, 'y': 0, 'z': 0}, [2, 0, 0], {'z': 1, 'y': 0, 'x': 2}], "
        "'triangles': [0, 1, 2]}",
    };
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        sample file = {0};
        sample_json(&file, forms[i]);
        expect_triangles(read_good_sample(&file), "0 0 0, 2 0 0, 2 0 1");
    }
}

static void bad_values_are_pointed_at(void **state) {
    (void)state;
    static const char *const cases[][3] = {
        {VERTICES "'triangles': [[0, 1, 3]]}", "Vertex 3 does not exist", "/triangles/0/2"},
        {VERTICES "'triangles': [0, 1, 2, 0, -1, 2]}", "whole number", "/triangles/4"},
        {VERTICES "'triangles': [[0, 1.5, 2]]}", "whole number", "/triangles/0/1"},
        {VERTICES "'triangles': [[0, 1, 2, 0]]}", "exactly three", "/triangles/0"},
        {VERTICES "'triangles': [{'x': 0}]}", "as an array", "/triangles/0"},
        {VERTICES "'triangles': [0, 1]}", "it has 2", "/triangles"},
        {VERTICES "'triangles': []}", "not empty", "/triangles"},
        {VERTICES "'faces': []}", "Did you mean \"triangles\"?", "/faces"},
        {VERTICES "'triangles': [], 'a/b~': 1}", "Remove it", "/a~1b~0"},
        {"{'triangles': [0, 0, 0]}", "must be an array", "/vertices"},
        {"{'vertices': [[0, '1', 0]]}", "must be a number", "/vertices/0/1"},
        {"{'vertices': [[0, 0, 100000000000000000000]]}", "limit is 1e9", "/vertices/0/2"},
        {"{'vertices': [{'x': 0, 'y': 0}]}", "missing", "/vertices/0/z"},
        {"{'vertices': [{'x': 0, 'w': 0}]}", "Unknown member", "/vertices/0/w"},
        {"[1, 2, 3]", "is an object", ""},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        expect_json_refusal(cases[i][0], (refusal){MESH_FILE_INVALID, cases[i][1], cases[i][2]});
    }
}

static void malformed_json_gives_line_and_column(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"{\n  '\xC3\xA9': ?}", "line 2, column 8"},
        {"{'uri': 'data:;base64,AAAAAAAA', ?}", "line 1, column 34"},
        {"{'uri': 'data:;base64,AAAA", "line 1, column 26"},
        {"{'vertices': [], 'vertices': []}", "duplicate"},
        {"{'vertices': [1e999]}", "overflow"},
        {"{} {}", "column 4"},
        {"[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[", "column 33: it is nested more than 32 deep"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        expect_json_refusal(cases[i][0], (refusal){MESH_FILE_MALFORMED_JSON, cases[i][1], ""});
    }
}

static void a_nul_byte_is_malformed(void **state) {
    (void)state;
    sample file = {"[1\0]", 4};
    expect_refusal(&file, default_mesh_options(), (refusal){MESH_FILE_MALFORMED_JSON, "NUL", ""});
}

static void the_limits_are_inclusive(void **state) {
    (void)state;
    sample file = {0};
    sample_json(&file, VERTICES "'triangles': [[0, 1, 2]]}");
    mesh_file_options options = default_mesh_options();
    options.max_json_bytes = file.size;
    options.max_json_depth = 3;
    mesh_file mesh;
    assert_int_equal(read_mesh(file.data, file.size, options, &mesh), MESH_FILE_OK);
    mesh_file_free(&mesh);
    options.max_json_bytes--;
    expect_refusal(&file, options, (refusal){MESH_FILE_TOO_LARGE, "bytes of JSON", ""});
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_form_reads_alike),
        cmocka_unit_test(bad_values_are_pointed_at),
        cmocka_unit_test(malformed_json_gives_line_and_column),
        cmocka_unit_test(a_nul_byte_is_malformed),
        cmocka_unit_test(the_limits_are_inclusive),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
