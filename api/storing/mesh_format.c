/* Writes and reads a stored mesh. Its tree is built afresh, so it is no part of the format. */
#include "api/storing/mesh_format.h"

#include <stdlib.h>

enum { VERTEX_BYTES = 24, INDEX_BYTES = 4, COUNT_BYTES = 4 };

static void put_geometry(byte_buffer *out, const col_mesh *mesh) {
    col_mesh_info info = col_mesh_describe(mesh);
    col_vec *vertices = malloc(info.vertex_count * sizeof *vertices);
    uint32_t *indices = malloc(3 * info.triangle_count * sizeof *indices);
    if (vertices && indices) {
        col_mesh_geometry(mesh, vertices, indices);
        put_unsigned(out, info.vertex_count, COUNT_BYTES);
        put_unsigned(out, info.triangle_count, COUNT_BYTES);
        for (size_t i = 0; i < info.vertex_count; i++) {
            put_vector(out, vertices[i]);
        }
        for (size_t i = 0; i < 3 * info.triangle_count; i++) {
            put_unsigned(out, indices[i], INDEX_BYTES);
        }
    } else {
        out->state = BUFFER_NO_MEMORY;
    }
    free(vertices);
    free(indices);
}

void encode_mesh(byte_buffer *out, const stored_mesh *mesh) {
    put_unsigned(out, mesh->skipped_count, 1);
    for (size_t i = 0; i < mesh->skipped_count; i++) {
        put_text(out, mesh->skipped[i].what);
        put_text(out, mesh->skipped[i].why);
        put_unsigned(out, mesh->skipped[i].count, 8);
    }
    put_geometry(out, mesh->shape.as.mesh);
}

/* True only if the counts account for every byte that is left. */
static bool take_head(byte_reader *in, mesh_file *file) {
    file->skipped_count = take_unsigned(in, 1);
    if (file->skipped_count > MESH_FILE_MAX_SKIPPED) {
        return false;
    }
    for (size_t i = 0; i < file->skipped_count; i++) {
        file->skipped[i].what = take_text(in);
        file->skipped[i].why = take_text(in);
        file->skipped[i].count = take_unsigned(in, 8);
    }
    uint64_t vertices = take_unsigned(in, COUNT_BYTES);
    uint64_t triangles = take_unsigned(in, COUNT_BYTES);
    file->vertex_count = vertices;
    file->triangle_count = triangles;
    return vertices > 0 && triangles > 0 &&
           in->left == vertices * VERTEX_BYTES + triangles * 3 * INDEX_BYTES;
}

static bool take_geometry(byte_reader *in, mesh_file *file) {
    file->vertices = malloc(file->vertex_count * sizeof *file->vertices);
    file->indices = malloc(3 * file->triangle_count * sizeof *file->indices);
    if (!file->vertices || !file->indices) {
        return false;
    }
    for (size_t i = 0; i < file->vertex_count; i++) {
        file->vertices[i] = take_vector(in);
    }
    for (size_t i = 0; i < 3 * file->triangle_count; i++) {
        file->indices[i] = (uint32_t)take_unsigned(in, INDEX_BYTES);
    }
    return true;
}

col_status decode_mesh(const char *name, byte_reader in, stored_mesh **mesh) {
    mesh_file file = {0};
    if (!take_head(&in, &file)) {
        return COL_INVALID;
    }
    col_status status =
        take_geometry(&in, &file) ? stored_mesh_create(name, &file, NULL, mesh) : COL_NO_MEMORY;
    free(file.vertices);
    free(file.indices);
    return status;
}
