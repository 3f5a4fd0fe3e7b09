/* Writes and reads a stored mesh. Its tree is built afresh, so it is no part of the format. */
#include "api/storing/mesh_format.h"

#include "api/storing/names_format.h"

#include <endian.h>
#include <stdlib.h>
#include <string.h>

enum { VERTEX_BYTES = 24, INDEX_BYTES = 4, COUNT_BYTES = 4 };
_Static_assert(sizeof(col_vec) == VERTEX_BYTES, "vertices are stored as they lie in memory");

/* All that comes between the names and the arrays. The arrays of `file` are NULL at first. */
typedef struct mesh_head {
    mesh_file file;
    size_t sample_bytes; /* of each of a heightfield's: 2 for a heightmap, and else 8 */
} mesh_head;

static bool has_no_triangles(const mesh_file *file) {
    return file->vertex_count == 0 && file->triangle_count == 0;
}

static size_t sample_count(const mesh_file *file) {
    return file->heightmap.grid.columns * file->heightmap.grid.rows;
}

static size_t size_of_vertices(const mesh_file *file) {
    return file->vertex_count * VERTEX_BYTES;
}

static size_t size_of_indices(const mesh_file *file) {
    return file->triangle_count * 3 * INDEX_BYTES;
}

/* Between this machine's order and the stored one, either way. Most machines have nothing to do. */
static void reorder(void *numbers, size_t size, size_t number_size) {
    for (char *at = numbers; BYTE_ORDER != LITTLE_ENDIAN && size > 0; size -= number_size) {
        for (size_t i = 0; i < number_size / 2; i++) {
            char first = at[i];
            at[i] = at[number_size - 1 - i];
            at[number_size - 1 - i] = first;
        }
        at += number_size;
    }
}

static mesh_head head_of(const stored_mesh *mesh) {
    mesh_head head = {.file.skipped_count = mesh->skipped_count};
    memcpy(head.file.skipped, mesh->skipped, sizeof mesh->skipped);
    if (mesh->shape.type == COL_MESH) {
        col_mesh_info info = col_mesh_describe(mesh->shape.as.mesh);
        head.file.vertex_count = info.vertex_count;
        head.file.triangle_count = info.triangle_count;
    } else {
        col_heightfield_info info = col_heightfield_describe(mesh->shape.as.heightfield);
        head.file.heightmap = (mesh_file_heights){.grid = info.grid, .top = info.top};
        head.sample_bytes = info.is_heightmap ? sizeof(uint16_t) : sizeof(double);
    }
    return head;
}

static void put_grid(byte_buffer *out, const mesh_head *head) {
    const mesh_file_heights *field = &head->file.heightmap;
    put_unsigned(out, field->grid.columns, COUNT_BYTES);
    put_unsigned(out, field->grid.rows, COUNT_BYTES);
    put_double(out, field->grid.spacing_x);
    put_double(out, field->grid.spacing_z);
    put_unsigned(out, head->sample_bytes, 1);
    if (head->sample_bytes == sizeof(uint16_t)) {
        put_double(out, field->top);
    }
}

static void put_head(byte_buffer *out, const mesh_head *head) {
    const mesh_file *file = &head->file;
    put_unsigned(out, file->skipped_count, 1);
    for (size_t i = 0; i < file->skipped_count; i++) {
        put_text(out, file->skipped[i].what);
        put_text(out, file->skipped[i].why);
        put_unsigned(out, file->skipped[i].count, 8);
    }
    put_unsigned(out, file->vertex_count, COUNT_BYTES);
    put_unsigned(out, file->triangle_count, COUNT_BYTES);
    if (has_no_triangles(file)) {
        put_grid(out, head);
    }
}

static void put_triangles(char *out, const col_mesh *mesh, const mesh_file *file) {
    char *indices = out + size_of_vertices(file);
    col_mesh_geometry(mesh, (void *)out, (void *)indices);
    reorder(out, size_of_vertices(file), sizeof(double));
    reorder(indices, size_of_indices(file), INDEX_BYTES);
}

static void put_samples(char *out, const col_heightfield *field, const mesh_head *head) {
    const col_grid *grid = &head->file.heightmap.grid;
    size_t row_size = grid->columns * head->sample_bytes;
    for (size_t row = 0; row < grid->rows; row++, out += row_size) {
        if (head->sample_bytes == sizeof(uint16_t)) {
            col_heightmap_row(field, row, (void *)out);
        } else {
            col_heightfield_row(field, row, (void *)out);
        }
        reorder(out, row_size, head->sample_bytes);
    }
}

/*
 * The core writes the arrays in place, so what precedes them is put where that leaves them aligned.
 */
encoded_mesh encode_mesh(const stored_mesh *mesh, const mesh_names *names) {
    mesh_head head = head_of(mesh);
    byte_buffer start = {.limit = SIZE_MAX};
    encode_names(&start, names);
    put_head(&start, &head);
    size_t padding = sizeof(double) - start.size % sizeof(double);
    encoded_mesh encoded = {.size = start.size + size_of_vertices(&head.file) +
                                    size_of_indices(&head.file) +
                                    sample_count(&head.file) * head.sample_bytes};
    encoded.memory = start.state == BUFFER_OK ? malloc(padding + encoded.size) : NULL;
    if (encoded.memory) {
        encoded.bytes = memcpy(encoded.memory + padding, start.bytes, start.size);
        char *arrays = encoded.memory + padding + start.size;
        if (mesh->shape.type == COL_MESH) {
            put_triangles(arrays, mesh->shape.as.mesh, &head.file);
        } else {
            put_samples(arrays, mesh->shape.as.heightfield, &head);
        }
    }
    free(start.bytes);
    return encoded;
}

static void take_grid(byte_reader *in, mesh_head *head) {
    mesh_file_heights *field = &head->file.heightmap;
    field->grid.columns = take_unsigned(in, COUNT_BYTES);
    field->grid.rows = take_unsigned(in, COUNT_BYTES);
    field->grid.spacing_x = take_double(in);
    field->grid.spacing_z = take_double(in);
    head->sample_bytes = take_unsigned(in, 1);
    field->top = head->sample_bytes == sizeof(uint16_t) ? take_double(in) : 0;
}

static void take_head(byte_reader *in, mesh_head *head) {
    mesh_file *file = &head->file;
    file->skipped_count = take_unsigned(in, 1);
    for (size_t i = 0; i < file->skipped_count && i < MESH_FILE_MAX_SKIPPED; i++) {
        file->skipped[i].what = take_text(in);
        file->skipped[i].why = take_text(in);
        file->skipped[i].count = take_unsigned(in, 8);
    }
    file->vertex_count = take_unsigned(in, COUNT_BYTES);
    file->triangle_count = take_unsigned(in, COUNT_BYTES);
    if (has_no_triangles(file)) {
        take_grid(in, head);
    }
}

static void find_head(byte_reader *in, void *taken) {
    byte_reader *head = taken;
    *head = *in;
    take_head(in, &(mesh_head){0});
    head->left -= in->left;
}

static bool take_array(item_reader *in, void *numbers, size_t size, size_t number_size) {
    bool taken = item_reader_fill(in, numbers, size);
    reorder(numbers, size, number_size);
    return taken;
}

static col_status take_triangles(item_reader *in, mesh_file *file) {
    size_t vertex_size = size_of_vertices(file);
    size_t index_size = size_of_indices(file);
    if (vertex_size == 0 || index_size == 0 || item_reader_left(in) != vertex_size + index_size) {
        return COL_INVALID;
    }
    file->vertices = malloc(vertex_size);
    file->indices = malloc(index_size);
    if (!file->vertices || !file->indices) {
        return COL_NO_MEMORY;
    }
    bool taken = take_array(in, file->vertices, vertex_size, sizeof(double)) &&
                 take_array(in, file->indices, index_size, INDEX_BYTES);
    return taken ? COL_OK : COL_INVALID;
}

static col_status take_samples(item_reader *in, mesh_head *head) {
    size_t each = head->sample_bytes;
    size_t size = item_reader_left(in);
    if ((each != sizeof(uint16_t) && each != sizeof(double)) || size == 0 || size % each != 0 ||
        size / each != sample_count(&head->file)) {
        return COL_INVALID;
    }
    void *samples = malloc(size);
    if (!samples) {
        return COL_NO_MEMORY;
    }
    if (each == sizeof(uint16_t)) {
        head->file.heightmap.samples = samples;
    } else {
        head->file.heightmap.heights = samples;
    }
    return take_array(in, samples, size, each) ? COL_OK : COL_INVALID;
}

/* The texts of what was skipped point into `bytes`. */
static col_status build_mesh(const char *name, byte_reader bytes, item_reader *in,
                             shared_names *names, stored_mesh **mesh) {
    mesh_head head = {0};
    take_head(&bytes, &head);
    bool is_heightfield = has_no_triangles(&head.file);
    if (head.file.skipped_count > MESH_FILE_MAX_SKIPPED || (is_heightfield && names)) {
        return COL_INVALID;
    }
    col_status status = is_heightfield ? take_samples(in, &head) : take_triangles(in, &head.file);
    if (status == COL_OK) {
        item_reader_close(in); /* building takes the most memory */
        status = stored_mesh_create(name, &head.file, names, NULL, mesh);
    }
    mesh_file_free(&head.file);
    return status;
}

static col_status decode_rest(const char *name, item_reader *in, shared_names *names,
                              stored_mesh **mesh) {
    byte_reader head;
    if (!item_reader_take(in, find_head, &head)) {
        return COL_INVALID;
    }
    char *copy = malloc(head.left);
    head.next = copy ? memcpy(copy, head.next, head.left) : NULL;
    col_status status = copy ? build_mesh(name, head, in, names, mesh) : COL_NO_MEMORY;
    free(copy);
    return status;
}

col_status decode_mesh(const char *name, item_reader *in, stored_mesh **mesh) {
    shared_names *names = NULL;
    col_status status = decode_names(in, &names);
    if (status == COL_OK) {
        status = decode_rest(name, in, names, mesh);
    }
    shared_names_release(names);
    return in->window.state == BUFFER_OK ? status : COL_NO_MEMORY;
}
