/* The names that readers give to triangles, and the nodes that `exclude` leaves out. */
#include "tests/unit/import/mesh_support.h"

#include <fnmatch.h>
#include <stdio.h>
#include <string.h>

#define CORNERS "v 0 0 0\nv 1 0 0\nv 0 1 0\n"
#define FACE "f 1 2 3\n"
#define JSON_MESH "{'vertices': [0, 0, 0], 'triangles': [0, 0, 0, 0, 0, 0, 0, 0, 0], 'names': "

static const char *or_dash(const char *text) {
    return text != NULL ? text : "-";
}

/* `expected` has "node/material;" for each triangle. Frees the mesh. */
static void expect_names(mesh_file mesh, const char *expected) {
    sample listed = {0};
    for (size_t i = 0; i < mesh.triangle_count; i++) {
        mesh_run run = mesh_names_find(&mesh.names, i);
        sample_text(&listed, or_dash(mesh_names_text(&mesh.names, run.node)));
        sample_text(&listed, "/");
        sample_text(&listed, or_dash(mesh_names_text(&mesh.names, run.material)));
        sample_text(&listed, ";");
    }
    assert_string_equal(listed.data, expected);
    mesh_file_free(&mesh);
}

static void an_obj_name_is_the_rest_of_its_line(void **state) {
    (void)state;
    expect_names(read_good_text(CORNERS FACE "o  big rock \r\n" FACE "usemtl Material #25\n" FACE
                                             "g\n" FACE "G a\\\n" FACE "usemtl\n" FACE),
                 "-/-;big rock/-;big rock/Material #25;-/Material #25;a\\/Material #25;a\\/-;");
}

static void a_group_that_comes_again_is_one_node_and_runs_are_joined(void **state) {
    (void)state;
    mesh_file mesh =
        read_good_text(CORNERS "g a\n" FACE "g b\ng a\n" FACE "g b\n" FACE "o a\n" FACE);
    assert_int_equal(mesh.names.node_count, 2);
    assert_int_equal(mesh.names.nodes[0].triangle_count, 3);
    assert_int_equal(mesh.names.run_count, 3);
    expect_names(mesh, "a/-;a/-;b/-;a/-;");
}

static void many_names_are_each_kept_once(void **state) {
    (void)state;
    sample file = {0};
    sample_text(&file, CORNERS FACE);
    for (int i = 0; i < 400; i++) {
        char line[16];
        snprintf(line, sizeof line, "g %d\n", 100 + i % 200);
        sample_text(&file, line);
    }
    mesh_file mesh = read_good_sample(&file);
    assert_int_equal(mesh.names.node_count, 200);
    assert_int_equal(mesh.names.text_size, 1 + 200 * sizeof "100");
    mesh_file_free(&mesh);
}

static void a_name_is_the_same_text_in_any_encoding(void **state) {
    (void)state;
    const char *marked = BYTE_ORDER_MARK CORNERS "o café\n" FACE;
    const sample files[] = {sample_encoded(marked, "UTF-8"), sample_encoded(marked, "UTF-16BE"),
                            sample_encoded(marked + strlen(BYTE_ORDER_MARK), "ISO-8859-1")};
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        expect_names(read_good_sample(&files[i]), "café/-;");
    }
}

static void a_long_name_is_cut_between_characters(void **state) {
    (void)state;
    const char *letters[] = {"é", "\xE9"};
    for (size_t i = 0; i < COUNT_OF(letters); i++) {
        sample file = {0};
        sample_text(&file, CORNERS FACE "o x");
        for (size_t count = 0; count < MESH_MAX_NAME_BYTES; count++) {
            sample_text(&file, letters[i]);
        }
        mesh_file mesh = read_good_sample(&file);
        const char *name = mesh_names_text(&mesh.names, mesh.names.nodes[0].name);
        assert_int_equal(strlen(name), MESH_MAX_NAME_BYTES - 1);
        assert_string_equal(name + MESH_MAX_NAME_BYTES - 3, "é");
        assert_int_equal(skipped_count(&mesh, "ends of long names"), 1);
        mesh_file_free(&mesh);
    }
}

static void json_names_are_runs_in_order(void **state) {
    (void)state;
    sample good = {0};
    sample_json(&good, JSON_MESH "[{'triangle': 1, 'node': 'a', 'material': 'm'}, "
                                 "{'triangle': 2, 'material': null}]}");
    expect_names(read_good_sample(&good), "-/-;a/m;-/-;");
    const char *bad[][2] = {{"{}}", "/names"},
                            {"[{'triangle': 3}]}", "/names/0"},
                            {"[{'triangle': 1}, {'triangle': 1}]}", "/names/1"},
                            {"[{'triangle': 0, 'name': 'a'}]}", "/names/0"},
                            {"[{'triangle': 0, 'node': 7}]}", "/names/0/node"}};
    for (size_t i = 0; i < COUNT_OF(bad); i++) {
        sample file = {0};
        sample_json(&file, JSON_MESH);
        sample_json(&file, bad[i][0]);
        expect_refusal(&file, default_mesh_options(), (refusal){MESH_FILE_INVALID, "", bad[i][1]});
    }
}

static void excluded_triangles_do_not_count_against_the_limit(void **state) {
    (void)state;
    const char *text = CORNERS "o leaves\n" FACE FACE FACE "o trunk\n" FACE;
    mesh_file_options options = default_mesh_options();
    options.exclude = "leaves";
    options.max_triangles = 1;
    mesh_file mesh;
    assert_int_equal(read_mesh(text, strlen(text), options, &mesh), MESH_FILE_OK);
    assert_int_equal(mesh.names.nodes[0].triangle_count, 3);
    expect_names(mesh, "trunk/-;");
}

/* The numbers from 1 on give every word of these letters. */
static void spell(unsigned number, const char *letters, char *word) {
    for (unsigned base = (unsigned)strlen(letters); number > 0; number = (number - 1) / base) {
        *word++ = letters[(number - 1) % base];
    }
    *word = '\0';
}

static void patterns_match_as_the_c_librarys_do(void **state) {
    (void)state;
    enum { NAMES = 62, PATTERNS = 363 }; /* all of up to five letters */
    sample file = {0};
    sample_text(&file, CORNERS FACE);
    for (unsigned i = 1; i <= NAMES; i++) {
        char line[16] = "\no ";
        spell(i, "ab", line + strlen(line));
        sample_text(&file, line);
    }
    for (unsigned i = 1; i <= PATTERNS; i++) {
        char pattern[8];
        spell(i, "ab*", pattern);
        mesh_file_options options = default_mesh_options();
        options.exclude = pattern;
        mesh_file mesh;
        assert_int_equal(read_mesh(file.data, file.size, options, &mesh), MESH_FILE_OK);
        for (size_t n = 0; n < NAMES; n++) {
            const mesh_node *node = &mesh.names.nodes[n];
            assert_int_equal(node->is_excluded,
                             fnmatch(pattern, mesh_names_text(&mesh.names, node->name), 0) == 0);
        }
        mesh_file_free(&mesh);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_obj_name_is_the_rest_of_its_line),
        cmocka_unit_test(a_group_that_comes_again_is_one_node_and_runs_are_joined),
        cmocka_unit_test(many_names_are_each_kept_once),
        cmocka_unit_test(a_name_is_the_same_text_in_any_encoding),
        cmocka_unit_test(a_long_name_is_cut_between_characters),
        cmocka_unit_test(json_names_are_runs_in_order),
        cmocka_unit_test(excluded_triangles_do_not_count_against_the_limit),
        cmocka_unit_test(patterns_match_as_the_c_librarys_do),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
