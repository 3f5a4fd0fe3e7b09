/* Makes sample mesh files, reads them and checks the results. */
#include "tests/unit/import/mesh_support.h"

#include <iconv.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

sample sample_file(const char *path) {
    sample file = {0};
    FILE *stream = fopen(path, "rb");
    assert_non_null(stream);
    file.size = fread(file.data, 1, sizeof file.data, stream);
    fclose(stream);
    return file;
}

void sample_bytes(sample *file, const void *bytes, size_t size) {
    assert_true(file->size + size < sizeof file->data);
    memcpy(file->data + file->size, bytes, size);
    file->size += size;
}

void sample_text(sample *file, const char *text) {
    sample_bytes(file, text, strlen(text));
}

void sample_json(sample *file, const char *text) {
    for (; *text != '\0'; text++) {
        sample_bytes(file, *text == '\'' ? "\"" : text, 1);
    }
}

void sample_u32(sample *file, uint32_t value) {
    for (int shift = 0; shift < 32; shift += 8) {
        sample_bytes(file, &(uint8_t){(uint8_t)(value >> shift)}, 1);
    }
}

void sample_floats(sample *file, const float *values, size_t count) {
    for (size_t i = 0; i < count; i++) {
        uint32_t bits = 0;
        memcpy(&bits, &values[i], sizeof bits);
        sample_u32(file, bits);
    }
}

sample sample_encoded(const char *utf8, const char *encoding) {
    sample file = {0};
    char *input = (char *)utf8;
    char *output = file.data;
    size_t left = strlen(utf8);
    size_t room = sizeof file.data;
    iconv_t converter = iconv_open(encoding, "UTF-8");
    assert_int_equal(iconv(converter, &input, &left, &output, &room), 0);
    iconv_close(converter);
    file.size = sizeof file.data - room;
    return file;
}

sample sample_binary_stl(const char *title, uint32_t declared_count) {
    static const float records[2][12] = {{NAN, 0, 0, 0, 0, 0, 2, 0, 0, 2, 0, 1},
                                         {0, 0, 0, -0.0F, 0, 0, 2, 0, 1, 0, 0, 1}};
    sample file = {0};
    sample_text(&file, title);
    file.size = 80;
    sample_u32(&file, declared_count);
    for (size_t i = 0; i < 2; i++) {
        sample_floats(&file, records[i], 12);
        file.size += 2;
    }
    return file;
}

sample sample_glb(const char *json, const sample *binary) {
    sample file = {0};
    size_t json_size = (strlen(json) + 3) / 4 * 4;
    sample_text(&file, "glTF");
    sample_u32(&file, 2);
    sample_u32(&file, (uint32_t)(28 + json_size + binary->size));
    sample_u32(&file, (uint32_t)json_size);
    sample_text(&file, "JSON");
    sample_json(&file, json);
    sample_bytes(&file, "   ", json_size - strlen(json));
    sample_u32(&file, (uint32_t)binary->size);
    sample_bytes(&file, "BIN", 4);
    sample_bytes(&file, binary->data, binary->size);
    return file;
}

mesh_file_options default_mesh_options(void) {
    return (mesh_file_options){.scale = 1,
                               .max_triangles = 5000000,
                               .max_samples = MESH_FILE_MAX_SAMPLES,
                               .max_unpacked_bytes = 256 << 20,
                               .max_seconds = 5,
                               .max_json_bytes = 16 << 20,
                               .max_json_depth = 32,
                               .max_memory = 512 << 20};
}

mesh_file_status read_mesh(const void *bytes, size_t size, mesh_file_options options,
                           mesh_file *mesh) {
    char *copy = malloc(size > 0 ? size : 1);
    if (copy == NULL) {
        abort();
    }
    memcpy(copy, bytes, size);
    mesh_file_status status = mesh_file_read(copy, size, &options, mesh);
    free(copy);
    return status;
}

static mesh_file read_good_bytes(const char *bytes, size_t size) {
    mesh_file mesh;
    mesh_file_status status = read_mesh(bytes, size, default_mesh_options(), &mesh);
    assert_string_equal(mesh.detail, "");
    assert_int_equal(status, MESH_FILE_OK);
    return mesh;
}

mesh_file read_good_sample(const sample *file) {
    return read_good_bytes(file->data, file->size);
}

mesh_file read_good_text(const char *text) {
    return read_good_bytes(text, strlen(text));
}

col_vec triangle_corner(const mesh_file *mesh, size_t triangle, size_t corner) {
    uint32_t index = mesh->indices[3 * triangle + corner];
    assert_true(index < mesh->vertex_count);
    return mesh->vertices[index];
}

static double rounded(double value) {
    return round(value * 1e6) / 1e6 + 0.0;
}

void expect_triangles(mesh_file mesh, const char *expected) {
    sample found = {0};
    for (size_t i = 0; i < 3 * mesh.triangle_count; i++) {
        col_vec point = triangle_corner(&mesh, i / 3, i % 3);
        char text[128];
        snprintf(text, sizeof text, "%g %g %g", rounded(point.x), rounded(point.y),
                 rounded(point.z));
        if (i > 0) {
            sample_text(&found, i % 3 == 0 ? "; " : ", ");
        }
        sample_text(&found, text);
    }
    mesh_file_free(&mesh);
    assert_string_equal(found.data, expected);
}

size_t skipped_count(const mesh_file *mesh, const char *what) {
    for (size_t i = 0; i < mesh->skipped_count; i++) {
        if (strcmp(mesh->skipped[i].what, what) == 0) {
            return mesh->skipped[i].count;
        }
    }
    return 0;
}

void expect_refusal(const sample *file, mesh_file_options options, refusal expected) {
    mesh_file mesh;
    mesh_file_status status = read_mesh(file->data, file->size, options, &mesh);
    if (strstr(mesh.detail, expected.detail) == NULL) {
        fail_msg("\"%s\" is not in \"%s\"", expected.detail, mesh.detail);
    }
    assert_int_equal(status, expected.status);
    assert_string_equal(mesh.pointer, expected.pointer);
    assert_int_equal(mesh.triangle_count, 0);
    mesh_file_free(&mesh);
}

void expect_invalid_sample(const sample *file, const char *detail) {
    expect_refusal(file, default_mesh_options(), (refusal){MESH_FILE_INVALID, detail, ""});
}

void expect_invalid_text(const char *text, const char *detail) {
    sample file = {0};
    sample_text(&file, text);
    expect_invalid_sample(&file, detail);
}
