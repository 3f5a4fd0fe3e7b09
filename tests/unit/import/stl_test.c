/* Text and binary STL. */
#include "tests/unit/import/mesh_support.h"

#include <math.h>

#define FIRST                                                                                      \
    "facet normal 0 1 0\nouter loop\nvertex 0 0 0\nvertex 2 0 0\nvertex 2 0 "                      \
    "1\nendloop\nendfacet\n"
#define SECOND                                                                                     \
    "FACET NORMAL -1.#IND nan 0\r\nOuter Loop\r\nVERTEX -0 0 0\r\nVERTEX 2 0 1\r\nVERTEX 0 0 "     \
    "1e0\r\nEND LOOP\r\nEND FACET\r\n"

static void expect_welded_quad(mesh_file mesh) {
    assert_int_equal(mesh.vertex_count, 4);
    expect_triangles(mesh, "0 0 0, 2 0 0, 2 0 1; 0 0 0, 2 0 1, 0 0 1");
}

static void text_reads_in_any_case_and_several_solids(void **state) {
    (void)state;
    mesh_file mesh =
        read_good_text("solid vertex 1\n" FIRST "endsolid vertex 1\nSOLID\n" SECOND "ENDSOLID");
    assert_int_equal(mesh.skipped_count, 0);
    expect_welded_quad(mesh);
}

static void text_reads_as_utf16(void **state) {
    (void)state;
    sample file = sample_encoded(BYTE_ORDER_MARK "solid\n" FIRST SECOND "endsolid\n", "UTF-16LE");
    expect_welded_quad(read_good_sample(&file));
}

static void a_facet_may_be_a_polygon(void **state) {
    (void)state;
    expect_welded_quad(read_good_text("solid\nfacet outer loop vertex 0 0 0 vertex 2 0 0 "
                                      "vertex 2 0 1 vertex 0 0 1 endloop endfacet\nendsolid"));
}

static void a_missing_end_is_reported(void **state) {
    (void)state;
    mesh_file mesh = read_good_text("solid\n" FIRST SECOND);
    assert_int_equal(skipped_count(&mesh, "the end of a solid"), 1);
    expect_welded_quad(mesh);
}

static void bad_text_names_the_line(void **state) {
    (void)state;
    expect_invalid_text("solid\n" FIRST "facet\nvertex 1 2 3", "Line 10: The file is cut short");
    expect_invalid_text("solid\nfacet\nvertex 1,5 2 3\n", "Line 3: \"1,5\" has a comma");
    expect_invalid_text("solid\nfacet\nvertex 1 2 3 4\n", "Line 3: \"4\" does not belong");
    expect_invalid_text("solid\nendsolid\n", "no faces");
}

static void binary_reads_whatever_its_title_and_padding(void **state) {
    (void)state;
    static const char *const titles[] = {
        "",       "solid part\nfacet", "glTF",     "{",    "BLENDER", "OFFICE",
        "PK\3\4", "\x89PNG",           "\xFF\xFE", "<?xml"};
    for (size_t i = 0; i < COUNT_OF(titles); i++) {
        sample file = sample_binary_stl(titles[i], 2);
        expect_welded_quad(read_good_sample(&file));
        file.size = 512;
        expect_welded_quad(read_good_sample(&file));
    }
}

/* In UTF-32, the letter at byte 80 reads as a count of triangles that the file has room for. */
static void wide_text_is_not_taken_for_padded_binary(void **state) {
    (void)state;
    sample text = {0};
    sample_text(&text, BYTE_ORDER_MARK "solid of some name \n");
    for (size_t i = 0; i < 8; i++) {
        sample_text(
            &text,
            "facet\nouter loop\nvertex 0 0 0\nvertex 1 0 0\nvertex 0 1 0\nendloop\nendfacet\n");
    }
    sample file = sample_encoded(text.data, "UTF-32LE");
    assert_int_equal(file.data[80], '\n');
    mesh_file mesh = read_good_sample(&file);
    assert_int_equal(mesh.triangle_count, 8);
    mesh_file_free(&mesh);
}

static void binary_reports_trailing_bytes(void **state) {
    (void)state;
    sample file = sample_binary_stl("solid", 2);
    sample_text(&file, "\r\n");
    mesh_file mesh = read_good_sample(&file);
    assert_int_equal(skipped_count(&mesh, "trailing bytes"), 2);
    expect_welded_quad(mesh);
}

static void binary_may_leave_its_count_at_zero(void **state) {
    (void)state;
    sample file = sample_binary_stl("", 0);
    expect_welded_quad(read_good_sample(&file));
}

static void bad_binary_is_explained(void **state) {
    (void)state;
    sample file = sample_binary_stl("solid", 2);
    file.size--;
    expect_invalid_sample(&file, "cut short: it declares 2 triangles and holds 1");
    file.size = 84 + 50 + 12;
    sample_floats(&file, &(float){INFINITY}, 1);
    file.size = 84 + 100;
    expect_invalid_sample(&file, "triangle 1: A vertex has a coordinate that is not a finite");
}

static void welding_survives_the_table_growing(void **state) {
    (void)state;
    sample file = sample_binary_stl("", 70);
    file.size = 84;
    for (int i = 0; i < 70; i++) {
        float x = (float)i;
        sample_floats(&file, (const float[]){0, 0, 0, x, 0, 0, x + 1, 0, 0, 0, 1, 0}, 12);
        file.size += 2;
    }
    mesh_file mesh = read_good_sample(&file);
    assert_int_equal(mesh.vertex_count, 72);
    assert_true(triangle_corner(&mesh, 69, 1).x == 70);
    mesh_file_free(&mesh);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(text_reads_in_any_case_and_several_solids),
        cmocka_unit_test(text_reads_as_utf16),
        cmocka_unit_test(a_facet_may_be_a_polygon),
        cmocka_unit_test(a_missing_end_is_reported),
        cmocka_unit_test(bad_text_names_the_line),
        cmocka_unit_test(binary_reads_whatever_its_title_and_padding),
        cmocka_unit_test(wide_text_is_not_taken_for_padded_binary),
        cmocka_unit_test(binary_reports_trailing_bytes),
        cmocka_unit_test(binary_may_leave_its_count_at_zero),
        cmocka_unit_test(bad_binary_is_explained),
        cmocka_unit_test(welding_survives_the_table_growing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
