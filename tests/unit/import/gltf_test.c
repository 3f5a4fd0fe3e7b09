/* glTF and GLB: scenes, accessors, instances, poses and buffers. */
#include "tests/unit/import/mesh_support.h"

#include <stdio.h>

#define TRIANGLE "0 0 0, 1 0 0, 0 1 0"
#define POSITIONS "{'bufferView': 0, 'componentType': 5126, 'type': 'VEC3', 'count': 4}"
#define INSTANCED(attributes)                                                                      \
    "'nodes': [{'mesh': 0, 'translation': [0, 0, 5], 'extensions': "                               \
    "{'EXT_mesh_gpu_instancing': {'attributes': {" attributes "}}}}]"

/* The parts of a GLB that differ from one node with one triangle. */
typedef struct parts {
    const char *scene;
    const char *primitive;
    const char *accessors; /* from number 2 on; 0 is a square's corners, and 1 is its first three */
    sample extra;          /* buffer view 1, and with a stride of 8, view 2 */
} parts;

static const char *or_else(const char *text, const char *fallback) {
    return text != NULL ? text : fallback;
}

static sample make_glb(const parts *given) {
    sample binary = {0};
    sample_floats(&binary, (const float[]){0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0}, 12);
    sample_bytes(&binary, given->extra.data, given->extra.size);
    char json[2048];
    snprintf(json, sizeof json,
             "{'asset': {'version': '2.0'}, %s, 'meshes': [{'primitives': [{%s}]}], "
             "'accessors': [" POSITIONS ", {'bufferView': 0, 'componentType': 5126, "
             "'type': 'VEC3', 'count': 3}, %s], 'buffers': [{}], 'bufferViews': ["
             "{'buffer': 0, 'byteLength': 48}, {'buffer': 0, 'byteOffset': 48, 'byteLength': %zu}, "
             "{'buffer': 0, 'byteOffset': 48, 'byteLength': %zu, 'byteStride': 8}]}",
             or_else(given->scene, "'nodes': [{'mesh': 0}]"),
             or_else(given->primitive, "'attributes': {'POSITION': 1}"),
             or_else(given->accessors, "{}"), given->extra.size, given->extra.size);
    return sample_glb(json, &binary);
}

static mesh_file read_glb(const parts *given) {
    sample file = make_glb(given);
    return read_good_sample(&file);
}

static void expect_invalid_glb(const parts *given, const char *detail, const char *pointer) {
    sample file = make_glb(given);
    expect_refusal(&file, default_mesh_options(), (refusal){MESH_FILE_INVALID, detail, pointer});
}

static void nodes_place_their_meshes(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"'nodes': []", TRIANGLE},
        {"'nodes': [{'mesh': 0}], 'scenes': [{'nodes': [0, 0]}]", TRIANGLE},
        {"'nodes': [{'mesh': 0, 'translation': [5, 0, 0], 'rotation': [0, 0, 0.7, 0.7], "
         "'scale': [2, 3, 1]}]",
         "5 0 0, 5 2 0, 2 0 0"},
        {"'nodes': [{'mesh': 0, 'translation': [1, 0, 0]}, {'children': [0], "
         "'matrix': [0, 0, -2, 0, 0, 1, 0, 0, 1, 0, 0, 0, 7, 8, 9, 1]}]",
         "7 8 7, 7 8 5, 7 9 7"},
        {"'nodes': [{'children': [2, 1]}, {'mesh': 0, 'scale': [-1, 1, 1]}, {'mesh': 0}]",
         TRIANGLE "; 0 0 0, 0 1 0, -1 0 0"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        expect_triangles(read_glb(&(parts){.scene = cases[i][0]}), cases[i][1]);
    }
}

static void only_the_default_scene_is_read(void **state) {
    (void)state;
    mesh_file mesh = read_glb(&(parts){
        .scene = "'scene': 1, 'scenes': [{'nodes': [0]}, {'nodes': [1]}], 'animations': [{}], "
                 "'nodes': [{'mesh': 0, 'scale': [9, 9, 9]}, {'mesh': 0}]"});
    assert_int_equal(skipped_count(&mesh, "nodes outside the default scene"), 1);
    assert_int_equal(skipped_count(&mesh, "animations"), 1);
    expect_triangles(mesh, TRIANGLE);
}

static void the_last_of_a_repeated_key_counts(void **state) {
    (void)state;
    parts repeated = {.scene = "'nodes': [{'mesh': 0, 'extras': {'team': 1, 'team': 2}, "
                               "'translation': [0, 0, 1], 'translation': [0, 0, 2]}]"};
    expect_triangles(read_glb(&repeated), "0 0 2, 1 0 2, 0 1 2");
}

static void bad_scenes_are_pointed_at(void **state) {
    (void)state;
    static const char *const cases[][3] = {
        {"'nodes': [{'children': [1]}, {'children': [0]}]", "cycle", "/nodes/0"},
        {"'nodes': [{'children': [1, 1]}, {}]", "twice", "/nodes/0/children/1"},
        {"'nodes': [{'mesh': 1}]", "no item 1 in \"meshes\"", "/nodes/0/mesh"},
        {"'nodes': [{}], 'scenes': [{}], 'scene': 1", "no item 1", "/scene"},
        {"'nodes': [{'matrix': [1]}]", "16 numbers", "/nodes/0/matrix"},
        {"'nodes': [{'mesh': 0, 'scale': [2e9, 1, 1]}]", "1e9", "/meshes/0/primitives/0"},
        {"'extensionsRequired': ['KHR_texture_basisu', 'ACME_warp']", "ACME_warp",
         "/extensionsRequired/1"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        expect_invalid_glb(&(parts){.scene = cases[i][0]}, cases[i][1], cases[i][2]);
    }
}

static void strips_and_fans_keep_their_winding(void **state) {
    (void)state;
    expect_triangles(read_glb(&(parts){.primitive = "'mode': 5, 'attributes': {'POSITION': 0}"}),
                     TRIANGLE "; 1 0 0, 1 1 0, 0 1 0");
    expect_triangles(read_glb(&(parts){.primitive = "'mode': 6, 'attributes': {'POSITION': 0}"}),
                     "1 0 0, 0 1 0, 0 0 0; 0 1 0, 1 1 0, 0 0 0");
    expect_invalid_glb(&(parts){.primitive = "'mode': 1"}, "no faces (left out: lines)", "");
}

static parts indexed(const char *accessor, sample indices) {
    return (parts){.primitive = "'indices': 2, 'attributes': {'POSITION': 0}",
                   .accessors = accessor,
                   .extra = indices};
}

#define INDICES(type) "{'bufferView': 1, 'type': 'SCALAR', 'count': 3, 'componentType': " type "}"

static void every_index_type_reads_only_the_vertices_used(void **state) {
    (void)state;
    const parts forms[] = {indexed(INDICES("5121"), (sample){{3, 2, 1}, 3}),
                           indexed(INDICES("5123"), (sample){{3, 0, 2, 0, 1}, 6}),
                           indexed(INDICES("5125"), (sample){{3, 0, 0, 0, 2, 0, 0, 0, 1}, 12})};
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        mesh_file mesh = read_glb(&forms[i]);
        assert_int_equal(mesh.vertex_count, 3);
        expect_triangles(mesh, "1 1 0, 0 1 0, 1 0 0");
    }
}

static void bad_indices_are_refused(void **state) {
    (void)state;
    parts given = indexed(INDICES("5121"), (sample){{0, 1, 4}, 3});
    expect_invalid_glb(&given, "uses vertex 4", "/meshes/0/primitives/0");
    given.extra.size = 2;
    expect_invalid_glb(&given, "do not fit", "/accessors/2");
    given.accessors = INDICES("5124");
    expect_invalid_glb(&given, "no component type", "/accessors/2/componentType");
    given.accessors = POSITIONS;
    expect_invalid_glb(&given, "must be SCALAR", "/accessors/2/type");
}

static void quantized_positions_are_read_by_stride(void **state) {
    (void)state;
    parts given = {.primitive = "'attributes': {'POSITION': 2}",
                   .extra = {"--\xFF\x7F\0\0\0\0--\0\0\0\x80\0\0--\0\0\0\0\0\0", 24}};
    given.accessors = "{'bufferView': 2, 'byteOffset': 2, 'type': 'VEC3', 'count': 3, "
                      "'componentType': 5122, 'normalized': true}";
    expect_triangles(read_glb(&given), "1 0 0, 0 -1 0, 0 0 0");
    given.accessors =
        "{'bufferView': 2, 'byteOffset': 2, 'type': 'VEC3', 'count': 3, 'componentType': 5120}";
    expect_triangles(read_glb(&given), "-1 127 0, 0 0 0, 0 0 0");
}

#define SPARSE                                                                                     \
    "'type': 'VEC3', 'count': 3, 'componentType': 5126, 'sparse': {'count': 2, 'indices': "        \
    "{'bufferView': 1, 'componentType': 5121}, 'values': {'bufferView': 0, 'byteOffset': 24}}}"

static void sparse_values_replace_others(void **state) {
    (void)state;
    parts given = {.primitive = "'attributes': {'POSITION': 2}", .extra = {{0, 2}, 2}};
    given.accessors = "{'bufferView': 0, " SPARSE;
    expect_triangles(read_glb(&given), "0 1 0, 1 0 0, 1 1 0");
    given.accessors = "{" SPARSE;
    expect_triangles(read_glb(&given), "0 1 0, 0 0 0, 1 1 0");
    given.extra.data[0] = 2;
    expect_invalid_glb(&given, "must rise", "/accessors/2/sparse/indices");
}

static void instances_are_placed_within_their_node(void **state) {
    (void)state;
    parts given = {.scene = INSTANCED("'TRANSLATION': 1, 'ROTATION': 2"),
                   .accessors = "{'bufferView': 1, 'type': 'VEC4', 'count': 3, "
                                "'componentType': 5120, 'normalized': true}",
                   .extra = {{0, 0, 0, 127, 0, 0, 127, 0, 90, 0, 0, 90}, 12}};
    expect_triangles(read_glb(&given),
                     "0 0 5, 1 0 5, 0 1 5; 1 0 5, 0 0 5, 1 -1 5; 0 1 5, 1 1 5, 0 1 6");
    given.scene = INSTANCED("'TRANSLATION': 0, 'SCALE': 1");
    expect_invalid_glb(&given, "one count",
                       "/nodes/0/extensions/EXT_mesh_gpu_instancing/attributes");
}

static void instances_do_not_get_round_the_limits(void **state) {
    (void)state;
    parts given = {.scene = INSTANCED("'SCALE': 2"),
                   .accessors = "{'type': 'VEC3', 'count': 4000000000, 'componentType': 5126}"};
    sample file = make_glb(&given);
    mesh_file_options options = default_mesh_options();
    expect_refusal(&file, options, (refusal){MESH_FILE_TOO_COMPLEX, "triangles", ""});
    options.max_triangles = SIZE_MAX;
    options.max_memory = 100000;
    expect_refusal(&file, options, (refusal){MESH_FILE_TOO_COMPLEX, "memory", ""});
    options.work = &(col_work){.remaining = 5000};
    expect_refusal(&file, options, (refusal){MESH_FILE_TOO_COMPLEX, "more work", ""});
    given.primitive = "'mode': 0";
    expect_invalid_glb(&given, "no faces", "");
}

static void morph_targets_take_their_default_weights(void **state) {
    (void)state;
    parts given = {.primitive = "'attributes': {'POSITION': 1}, 'targets': [{}, {'POSITION': 1}]"};
    expect_triangles(read_glb(&given), TRIANGLE);
    given.scene = "'nodes': [{'mesh': 0, 'weights': [1, 0.5]}]";
    expect_triangles(read_glb(&given), "0 0 0, 1.5 0 0, 0 1.5 0");
}

static void a_skin_follows_its_joints_and_not_its_node(void **state) {
    (void)state;
    parts given = {
        .scene = "'skins': [{'joints': [1, 2], 'inverseBindMatrices': 4}], 'nodes': [{'mesh': 0, "
                 "'skin': 0, 'translation': [9, 9, 9]}, {}, {'scale': [1, 1, 5]}]",
        .primitive = "'attributes': {'POSITION': 1, 'JOINTS_0': 2, 'WEIGHTS_0': 3}",
        .accessors = "{'bufferView': 2, 'type': 'VEC4', 'count': 3, 'componentType': 5121}, "
                     "{'bufferView': 2, 'byteOffset': 4, 'type': 'VEC4', 'count': 3, "
                     "'componentType': 5121, 'normalized': true}, {'bufferView': 1, "
                     "'byteOffset': 24, 'type': 'MAT4', 'count': 2, 'componentType': 5126}",
        .extra = {"\0\0\0\0\xFF\0\0\0\1\0\0\0\xFF\0\0\0\0\1\0\0\xCC\x33\0\0", 24}};
    for (int z = 0; z < 2; z++) {
        const float matrix[] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, (float)z, 1};
        sample_floats(&given.extra, matrix, 16);
    }
    expect_triangles(read_glb(&given), "0 0 0, 1 0 5, 0 1 1");
    given.scene = "'skins': [{'joints': [1, 2]}], 'nodes': [{'mesh': 0, 'skin': 0}, "
                  "{'scale': [-1, 1, 1], 'children': [2]}, {}]";
    expect_triangles(read_glb(&given), "0 0 0, 0 1 0, -1 0 0");
    given.extra.data[0] = 2;
    expect_invalid_glb(&given, "joint", "/meshes/0/primitives/0");
}

static void a_glb_cut_anywhere_is_refused(void **state) {
    (void)state;
    sample file = make_glb(&(parts){0});
    for (file.size--; file.size >= 4; file.size--) {
        expect_invalid_sample(&file, "cut short");
    }
}

/* Its three vertices are nine unsigned bytes. */
static sample make_gltf(const char *uri) {
    sample file = {0};
    sample_json(&file, "{'asset': {'version': '2.0'}, 'images': [{'uri': 'absent.png'}], "
                       "'meshes': [{'primitives': [{'attributes': {'POSITION': 0}}]}], "
                       "'accessors': [{'bufferView': 0, 'componentType': 5121, 'type': 'VEC3', "
                       "'count': 3}], 'bufferViews': [{'buffer': 0, 'byteLength': 9}], "
                       "'buffers': [{'uri': '");
    sample_text(&file, uri);
    sample_json(&file, "'}, {'uri': 'unused.bin'}]}");
    return file;
}

static void data_uris_are_decoded_however_escaped(void **state) {
    (void)state;
    static const char *const uris[] = {
        "data:application/octet-stream;base64,AAAAAQA/AAE+",
        "data:application\\/gltf-buffer;base64,AAAA\\r\\nAQA\\/AAE\\u002BAA\\u003d=",
        "data:;base64,AAAAAQA/AAE+AA", "data:;base64,AAAAAQA_AAE-"};
    for (size_t i = 0; i < COUNT_OF(uris); i++) {
        sample file = make_gltf(uris[i]);
        expect_triangles(read_good_sample(&file), "0 0 0, 1 0 63, 0 1 62");
    }
}

static void embedded_buffers_count_once_as_memory_and_not_as_json(void **state) {
    (void)state;
    char uri[3000];
    snprintf(uri, sizeof uri, "data:;base64,%02800d", 0);
    sample file = make_gltf(uri);
    mesh_file_options options = default_mesh_options();
    options.max_json_bytes = 400;
    options.max_memory = 2800;
    mesh_file mesh;
    assert_int_equal(read_mesh(file.data, file.size, options, &mesh), MESH_FILE_OK);
    mesh_file_free(&mesh);
    options.max_memory = 2000;
    expect_refusal(&file, options, (refusal){MESH_FILE_TOO_COMPLEX, "memory", ""});
}

static void bad_buffers_are_explained(void **state) {
    (void)state;
    static const char *const cases[][3] = {
        {"scene.bin", "outside buffer, \"scene.bin\"", "/buffers/0/uri"},
        {"data:;base64,AA*A", "not base64", "/buffers/0/uri"},
        {"data:;base64,AA\\qA", "not base64", "/buffers/0/uri"},
        {"data:;base64,AA\\u0", "not base64", "/buffers/0/uri"},
        {"data:;base64,AA==AAAA", "not base64", "/buffers/0/uri"},
        {"data:;base64,", "past the end", "/bufferViews/0"},
        {"data:,AAAA", "not base64", "/buffers/0/uri"},
        {"data:;base64,AAAA", "past the end", "/bufferViews/0"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        sample file = make_gltf(cases[i][0]);
        expect_refusal(&file, default_mesh_options(),
                       (refusal){MESH_FILE_INVALID, cases[i][1], cases[i][2]});
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nodes_place_their_meshes),
        cmocka_unit_test(only_the_default_scene_is_read),
        cmocka_unit_test(the_last_of_a_repeated_key_counts),
        cmocka_unit_test(bad_scenes_are_pointed_at),
        cmocka_unit_test(strips_and_fans_keep_their_winding),
        cmocka_unit_test(every_index_type_reads_only_the_vertices_used),
        cmocka_unit_test(bad_indices_are_refused),
        cmocka_unit_test(quantized_positions_are_read_by_stride),
        cmocka_unit_test(sparse_values_replace_others),
        cmocka_unit_test(instances_are_placed_within_their_node),
        cmocka_unit_test(instances_do_not_get_round_the_limits),
        cmocka_unit_test(morph_targets_take_their_default_weights),
        cmocka_unit_test(a_skin_follows_its_joints_and_not_its_node),
        cmocka_unit_test(a_glb_cut_anywhere_is_refused),
        cmocka_unit_test(data_uris_are_decoded_however_escaped),
        cmocka_unit_test(embedded_buffers_count_once_as_memory_and_not_as_json),
        cmocka_unit_test(bad_buffers_are_explained),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
