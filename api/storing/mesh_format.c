/* Writes and reads a stored mesh. Its tree is built afresh, so it is no part of the format. */
#include "api/storing/mesh_format.h"

#include <endian.h>
#include <stdlib.h>
#include <string.h>

enum { VERTEX_BYTES = 24, INDEX_BYTES = 4, COUNT_BYTES = 4 };
_Static_assert(sizeof(col_vec) == VERTEX_BYTES, "vertices are stored as they lie in memory");

static size_t size_of_geometry(size_t vertex_count, size_t triangle_count) {
    return vertex_count * VERTEX_BYTES + triangle_count * 3 * INDEX_BYTES;
}

/* Between this machine's order and the stored one, either way. Most machines have nothing to do. */
static void reorder_geometry(const mesh_file *file) {
    char *numbers = (char *)file->vertices;
    for (size_t at = 0; at < file->vertex_count * VERTEX_BYTES; at += sizeof(uint64_t)) {
        uint64_t bits = 0;
        memcpy(&bits, numbers + at, sizeof bits);
        bits = htole64(bits);
        memcpy(numbers + at, &bits, sizeof bits);
    }
    for (size_t i = 0; i < 3 * file->triangle_count; i++) {
        file->indices[i] = htole32(file->indices[i]);
    }
}

static void put_head(byte_buffer *out, const stored_mesh *mesh, const mesh_file *file) {
    put_unsigned(out, mesh->skipped_count, 1);
    for (size_t i = 0; i < mesh->skipped_count; i++) {
        put_text(out, mesh->skipped[i].what);
        put_text(out, mesh->skipped[i].why);
        put_unsigned(out, mesh->skipped[i].count, 8);
    }
    put_unsigned(out, file->vertex_count, COUNT_BYTES);
    put_unsigned(out, file->triangle_count, COUNT_BYTES);
}

/* The core writes the geometry in place, so the head is put where that leaves it aligned. */
encoded_mesh encode_mesh(const stored_mesh *mesh) {
    col_mesh_info info = col_mesh_describe(mesh->shape.as.mesh);
    mesh_file file = {.vertex_count = info.vertex_count, .triangle_count = info.triangle_count};
    byte_buffer head = {.limit = SIZE_MAX};
    put_head(&head, mesh, &file);
    size_t padding = sizeof(double) - head.size % sizeof(double);
    encoded_mesh encoded = {.size = head.size +
                                    size_of_geometry(info.vertex_count, info.triangle_count)};
    encoded.memory = head.state == BUFFER_OK ? malloc(padding + encoded.size) : NULL;
    if (encoded.memory) {
        encoded.bytes = memcpy(encoded.memory + padding, head.bytes, head.size);
        file.vertices = (void *)(encoded.memory + padding + head.size);
        file.indices = (void *)(file.vertices + file.vertex_count);
        col_mesh_geometry(mesh->shape.as.mesh, file.vertices, file.indices);
        reorder_geometry(&file);
    }
    free(head.bytes);
    return encoded;
}

static void take_head(byte_reader *in, mesh_file *file) {
    file->skipped_count = take_unsigned(in, 1);
    for (size_t i = 0; i < file->skipped_count && i < MESH_FILE_MAX_SKIPPED; i++) {
        file->skipped[i].what = take_text(in);
        file->skipped[i].why = take_text(in);
        file->skipped[i].count = take_unsigned(in, 8);
    }
    file->vertex_count = take_unsigned(in, COUNT_BYTES);
    file->triangle_count = take_unsigned(in, COUNT_BYTES);
}

static void find_head(byte_reader *in, void *taken) {
    byte_reader *head = taken;
    *head = *in;
    take_head(in, &(mesh_file){0});
    head->left -= in->left;
}

typedef struct unfilled {
    char *next;
    size_t left;
} unfilled;

static void fill_some(byte_reader *in, void *taken) {
    unfilled *array = taken;
    size_t size = array->left < in->left ? array->left : in->left;
    memcpy(array->next, take_bytes(in, size), size);
    array->next += size;
    array->left -= size;
    in->overrun = size == 0;
}

static bool fill(item_reader *in, unfilled array) {
    bool going = true;
    while (going && array.left > 0) {
        going = item_reader_take(in, fill_some, &array);
    }
    return going;
}

static col_status take_geometry(item_reader *in, mesh_file *file) {
    size_t vertex_size = size_of_geometry(file->vertex_count, 0);
    size_t index_size = size_of_geometry(0, file->triangle_count);
    if (file->skipped_count > MESH_FILE_MAX_SKIPPED || vertex_size == 0 || index_size == 0 ||
        item_reader_left(in) != vertex_size + index_size) {
        return COL_INVALID;
    }
    file->vertices = malloc(vertex_size);
    file->indices = malloc(index_size);
    if (!file->vertices || !file->indices) {
        return COL_NO_MEMORY;
    }
    if (!fill(in, (unfilled){(char *)file->vertices, vertex_size}) ||
        !fill(in, (unfilled){(char *)file->indices, index_size})) {
        return COL_INVALID;
    }
    reorder_geometry(file);
    return COL_OK;
}

/* The texts of what was skipped point into `head`. */
static col_status build_mesh(const char *name, byte_reader head, item_reader *in,
                             stored_mesh **mesh) {
    mesh_file file = {0};
    take_head(&head, &file);
    col_status status = take_geometry(in, &file);
    if (status == COL_OK) {
        item_reader_close(in); /* building takes the most memory */
        status = stored_mesh_create(name, &file, NULL, mesh);
    }
    free(file.vertices);
    free(file.indices);
    return status;
}

col_status decode_mesh(const char *name, item_reader *in, stored_mesh **mesh) {
    byte_reader head;
    col_status status = COL_INVALID;
    if (item_reader_take(in, find_head, &head)) {
        char *copy = malloc(head.left);
        head.next = copy ? memcpy(copy, head.next, head.left) : NULL;
        status = copy ? build_mesh(name, head, in, mesh) : COL_NO_MEMORY;
        free(copy);
    }
    return in->window.state == BUFFER_OK ? status : COL_NO_MEMORY;
}
