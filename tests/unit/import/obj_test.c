/* OBJ files, as programs and people write them. */
#include "tests/unit/import/mesh_support.h"

#include <stdio.h>
#include <stdlib.h>

#define VERTICES "v 0 0 0\nv 2 0 0\nv 2 0 1\n"
#define TRIANGLE "0 0 0, 2 0 0, 2 0 1"

static void every_spelling_reads_alike(void **state) {
    (void)state;
    static const char *const spellings[] = {
        VERTICES "f 1 2 3",
        VERTICES "f -3 -2 -1\nv 9 9 9\n",
        "f 1 2 3\n" VERTICES,
        VERTICES "vt 0 0\nvn 0 1 0\nf 1/1 2//1 +3/1/-1\n",
        VERTICES "f 1 \\\n 2\\  \r\n3\n",
        "v 0 0 0 1\nv 2 0 0 0.5 0.5 0.5\nv 2 0 1# last\nf 1 2 3 # face\n",
        "\xEF\xBB\xBFv 0 0 0\r\nv 2 0 0\r\n\xEF\xBB\xBFv 2 0 1\r\nf 1 2 3\r\n\x1A",
        "v 0 0 0\rv 2 0 0\rv 2 0 1\rf 1 2 3\r",
        "  V\t-0 .0 0.\nv\xC2\xA0+2\xC2\xA0 0 1e-999\nv 0.2E+001 0 10D-1\nF 1 2 3\n",
        "# from C:\\levels\\\nv 0 0 0\no caf\xE9\\\nv 2 0 0\ng a \\\n b\nv 2 0 1\nf 1 2 3\n",
    };
    for (size_t i = 0; i < COUNT_OF(spellings); i++) {
        mesh_file mesh = read_good_text(spellings[i]);
        assert_int_equal(mesh.skipped_count, 0);
        expect_triangles(mesh, TRIANGLE);
    }
}

static void numbers_are_correctly_rounded(void **state) {
    (void)state;
    static const char *const numbers[] = {
        "0.1", "123456789.12345678", "4.9e-324", "1e9",
        "0.500000000000000166533453693773481063544750213623046875"};
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        char text[256];
        snprintf(text, sizeof text, "v %s 0 0\nf 1 1 1\n", numbers[i]);
        mesh_file mesh = read_good_text(text);
        assert_true(mesh.vertices[0].x == strtod(numbers[i], NULL));
        mesh_file_free(&mesh);
    }
}

static void triangles_keep_their_order_even_if_degenerate(void **state) {
    (void)state;
    expect_triangles(read_good_text(VERTICES "f 3 2 1\nf 1 1 2\nf 1 2 3\n"),
                     "2 0 1, 2 0 0, 0 0 0; 0 0 0, 0 0 0, 2 0 0; " TRIANGLE);
}

static void what_has_no_faces_is_reported(void **state) {
    (void)state;
    mesh_file mesh = read_good_text(VERTICES "p 1\nl 1 2\nl 2 3\ncstype bezier\nsurf 0 1 0 1 \\\n"
                                             "1 2 3\nend\nf 1 2\nhello\nf 1 2 3\n");
    assert_int_equal(skipped_count(&mesh, "points"), 1);
    assert_int_equal(skipped_count(&mesh, "lines"), 2);
    assert_int_equal(skipped_count(&mesh, "free-form surfaces"), 1);
    assert_int_equal(skipped_count(&mesh, "faces with fewer than three corners"), 1);
    assert_int_equal(skipped_count(&mesh, "unknown statements"), 1);
    expect_triangles(mesh, TRIANGLE);
}

static void errors_name_the_line_and_the_cause(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {VERTICES "f 1 2 4\n", "Line 4: \"4\" names a vertex that does not exist: the file has 3"},
        {VERTICES "f 1 2 18446744073709551617\n", "does not exist"},
        {"v 0 0 0\nf -1 -1 -2\nv 0 0 0\n", "has 1 before this line"},
        {VERTICES "f 0 1 2\n", "counts from 1"},
        {VERTICES "f 1 2 3.5\n", "\"3.5\" is not a face's corner"},
        {VERTICES "f 1 2 3\nf 1 2", "Line 5: The file ends in the middle"},
        {"\r\n\r\r\n\rv 1,5 0 0\n", "Line 4: \"1,5\" has a comma"},
        {"v 1 2 3,5\n", "has a comma"},
        {"v1 2 3\n", "Put spaces"},
        {"v 1 \\\n2\nv 1 2 3\n", "Line 2: A vertex needs three numbers"},
        {"v 0x10 0 0\n", "not a number"},
        {"v 0 0 -1.#IND00\n", "not a number"},
        {"v nan 0 0\n", "not a finite number"},
        {"v 1e999 0 0\n", "not a finite number"},
        {"v 0 0 -1000000001\n", "limit is 1e9"},
        {"v \xFF\xC3\xA9 0 0\n", "\"\xFF\xC3\xA9\""},
        {VERTICES "l 1 2\n", "no faces (left out: lines)"},
        {"v 0 0 0v 2 0 0v 2 0 1f 1 2 3", "--data-binary"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        expect_invalid_text(cases[i][0], cases[i][1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_spelling_reads_alike),
        cmocka_unit_test(numbers_are_correctly_rounded),
        cmocka_unit_test(triangles_keep_their_order_even_if_degenerate),
        cmocka_unit_test(what_has_no_faces_is_reported),
        cmocka_unit_test(errors_name_the_line_and_the_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
