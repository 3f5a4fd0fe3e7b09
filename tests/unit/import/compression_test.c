/* meshopt's streams, and the process that decodes Draco. The streams are the real encoders'. */
#include "api/import/gltf/meshopt.h"
#include "tests/unit/import/mesh_support.h"

#include <meshoptimizer.h>
#include <signal.h>
#include <stdio.h>
#include <sys/wait.h>

#define STREAMS "tests/fuzz/seeds/stream_meshopt/"

enum { LAYOUT_SIZE = 4, ELEMENT_COUNT = 300, STRIDE = 20 };

static mesh_bytes meshopt_stream(const sample *seed) {
    return mesh_bytes_after((mesh_bytes){seed->data, seed->size}, LAYOUT_SIZE);
}

/* The two streams hold the same elements, and the newer uses every kind of channel. */
static void version_1_agrees_with_the_library_on_version_0(void **state) {
    (void)state;
    sample older = sample_file(STREAMS "attributes-0");
    sample newer = sample_file(STREAMS "attributes-1");
    uint8_t expected[ELEMENT_COUNT * STRIDE];
    uint8_t found[ELEMENT_COUNT * STRIDE];
    mesh_bytes packed = meshopt_stream(&older);
    assert_int_equal(meshopt_decodeVertexBuffer(expected, ELEMENT_COUNT, STRIDE,
                                                (const uint8_t *)packed.data, packed.size),
                     0);
    packed = meshopt_stream(&newer);
    assert_true(meshopt_decode_attributes_version_1(found, ELEMENT_COUNT, STRIDE, packed));
    assert_memory_equal(found, expected, sizeof found);
    while (packed.size-- > 0) {
        assert_false(meshopt_decode_attributes_version_1(found, ELEMENT_COUNT, STRIDE, packed));
    }
}

/* Ten vertices along x, and nine compressed indices. */
static sample glb_with_indices(const char *stream, const char *layout) {
    sample seed = sample_file(stream);
    mesh_bytes packed = meshopt_stream(&seed);
    sample binary = {0};
    for (int i = 0; i < 10; i++) {
        sample_floats(&binary, (const float[]){(float)i, 0, 0}, 3);
    }
    sample_bytes(&binary, packed.data, packed.size);
    char json[1024];
    snprintf(json, sizeof json,
             "{'asset': {}, 'buffers': [{}, {'uri': 'fallback.bin'}], "
             "'meshes': [{'primitives': [{'attributes': {'POSITION': 0}, 'indices': 1}]}], "
             "'accessors': [{'bufferView': 0, 'componentType': 5126, 'type': 'VEC3', 'count': 10}, "
             "{'bufferView': 1, 'componentType': 5123, 'type': 'SCALAR', 'count': 9}], "
             "'bufferViews': [{'buffer': 0, 'byteLength': 120}, {'buffer': 1, 'byteLength': 18, "
             "'extensions': {'EXT_meshopt_compression': "
             "{'buffer': 0, 'byteOffset': 120, 'byteLength': %zu, %s}}}]}",
             packed.size, layout);
    return sample_glb(json, &binary);
}

static void a_sequence_of_indices_needs_no_fallback(void **state) {
    (void)state;
    sample file =
        glb_with_indices(STREAMS "indices", "'mode': 'INDICES', 'count': 9, 'byteStride': 2");
    expect_triangles(read_good_sample(&file),
                     "0 0 0, 1 0 0, 2 0 0; 2 0 0, 1 0 0, 3 0 0; 9 0 0, 4 0 0, 7 0 0");
}

static void layouts_that_the_library_asserts_on_are_refused(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"'mode': 'TRIANGLES', 'count': 8, 'byteStride': 2", "/mode"},
        {"'mode': 'INDICES', 'count': 9, 'byteStride': 3", "/mode"},
        {"'mode': 'ATTRIBUTES', 'count': 9, 'byteStride': 0", "/mode"},
        {"'mode': 'ATTRIBUTES', 'count': 9, 'byteStride': 260", "/mode"},
        {"'count': 9, 'byteStride': 2", "/mode"},
        {"'mode': 'ATTRIBUTES', 'count': 9, 'byteStride': 4, 'filter': 'QUATERNION'", "/filter"},
        {"'mode': 'ATTRIBUTES', 'count': 9, 'byteStride': 12, 'filter': 'OCTAHEDRAL'", "/filter"},
        {"'mode': 'TRIANGLES', 'count': 9, 'byteStride': 2, 'filter': 'EXPONENTIAL'", "/filter"},
        {"'mode': 'ATTRIBUTES', 'count': 4000000000, 'byteStride': 256", ""},
        {"'mode': 'INDICES', 'count': 9, 'byteStride': 2", ""},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        sample file = glb_with_indices(STREAMS "triangles", cases[i][0]);
        char pointer[MESH_FILE_POINTER_SIZE];
        snprintf(pointer, sizeof pointer, "/bufferViews/1/extensions/EXT_meshopt_compression%s",
                 cases[i][1]);
        expect_refusal(&file, default_mesh_options(),
                       (refusal){MESH_FILE_INVALID, "meshopt", pointer});
    }
}

/* Decodes a stream, sends the decoder a signal, and asks it for another. */
static mesh_file_status status_after(int signal) {
    sample stream = sample_file("tests/unit/import/compressed/edgebreaker.drc");
    mesh_bytes packed = {stream.data, stream.size};
    mesh_file_options options = default_mesh_options();
    mesh_file file = {0};
    mesh_builder builder = {.options = &options, .file = &file};
    draco_process process = {0};
    draco_mesh mesh = {0};
    assert_true(draco_decode(&builder, &process, packed, 17, &mesh));
    assert_int_equal(mesh.reply.triangle_count, 8);
    assert_true(process.id > 0);
    assert_int_equal(kill(process.id, signal), 0);
    bool is_decoded = draco_decode(&builder, &process, packed, 17, &mesh);
    assert_int_equal(is_decoded, builder.status == MESH_FILE_OK);
    draco_process_stop(&process);
    mesh_block_free(&builder, &mesh.bytes);
    return builder.status;
}

static void the_end_of_a_decoder_is_only_an_error(void **state) {
    (void)state;
    assert_int_equal(status_after(SIGABRT), MESH_FILE_INVALID);
    assert_int_equal(status_after(SIGXCPU), MESH_FILE_TOO_COMPLEX);
    assert_int_equal(status_after(SIGKILL), MESH_FILE_NO_MEMORY);
}

static void a_decoder_keeps_its_time_limit_whatever_it_inherits(void **state) {
    (void)state;
    sigset_t limit;
    sigemptyset(&limit);
    sigaddset(&limit, SIGXCPU);
    signal(SIGXCPU, SIG_IGN);
    sigprocmask(SIG_BLOCK, &limit, NULL);
    assert_int_equal(status_after(SIGXCPU), MESH_FILE_TOO_COMPLEX);
    sigprocmask(SIG_UNBLOCK, &limit, NULL);
    signal(SIGXCPU, SIG_DFL);
}

static void a_decoder_goes_on_while_the_server_stops(void **state) {
    (void)state;
    assert_int_equal(status_after(SIGTERM), MESH_FILE_OK);
    assert_int_equal(status_after(SIGINT), MESH_FILE_OK);
}

static void no_decoder_outlives_its_upload(void **state) {
    (void)state;
    sample file = sample_file("tests/unit/import/compressed/draco-sequential.glb");
    mesh_file mesh = read_good_sample(&file);
    mesh_file_free(&mesh);
    assert_int_equal(waitpid(-1, NULL, WNOHANG), -1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(version_1_agrees_with_the_library_on_version_0),
        cmocka_unit_test(a_sequence_of_indices_needs_no_fallback),
        cmocka_unit_test(layouts_that_the_library_asserts_on_are_refused),
        cmocka_unit_test(the_end_of_a_decoder_is_only_an_error),
        cmocka_unit_test(a_decoder_keeps_its_time_limit_whatever_it_inherits),
        cmocka_unit_test(a_decoder_goes_on_while_the_server_stops),
        cmocka_unit_test(no_decoder_outlives_its_upload),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
