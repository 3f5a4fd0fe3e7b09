/* Reads binary STL: an 80-byte title, a count, and 50 bytes for each triangle. */
#include "api/import/readers.h"
#include "api/import/weld.h"

enum { COUNT_OFFSET = 80, HEADER_SIZE = 84, RECORD_SIZE = 50, VECTOR_SIZE = 12 };

/* A file may be padded to a whole disk block. Much more than that, and it is something else. */
enum { MAX_PADDING = 4096 };

static size_t declared_count(mesh_bytes bytes) {
    return mesh_load_u32(bytes.data + COUNT_OFFSET);
}

static size_t stored_count(mesh_bytes bytes) {
    return (bytes.size - HEADER_SIZE) / RECORD_SIZE;
}

static bool has_whole_records(mesh_bytes bytes) {
    return bytes.size >= HEADER_SIZE && (bytes.size - HEADER_SIZE) % RECORD_SIZE == 0;
}

bool mesh_is_surely_binary_stl(mesh_bytes bytes) {
    return has_whole_records(bytes) && declared_count(bytes) == stored_count(bytes);
}

/* The title may start with "solid" and so tells nothing. But no text has a byte this low. */
bool mesh_may_be_binary_stl(mesh_bytes bytes) {
    return bytes.size >= HEADER_SIZE && (unsigned char)bytes.data[HEADER_SIZE - 1] < '\t';
}

static bool read_record(mesh_builder *builder, mesh_welder *welder, const char *record) {
    uint32_t corners[3];
    for (size_t i = 0; i < 3; i++) {
        const char *at = record + VECTOR_SIZE * (i + 1); /* the first vector is the normal */
        col_vec point = {mesh_load_float(at), mesh_load_float(at + 4), mesh_load_float(at + 8)};
        if (!mesh_weld(builder, welder, point, &corners[i])) {
            return false;
        }
    }
    return mesh_add_triangle(builder, corners[0], corners[1], corners[2]);
}

static bool read_records(mesh_builder *builder, const char *records, size_t count) {
    mesh_welder welder = {0};
    bool read = mesh_allows_triangles(builder, count);
    builder->unit = "Binary STL, triangle";
    for (size_t i = 0; read && i < count; i++) {
        builder->position = i;
        read = read_record(builder, &welder, records + i * RECORD_SIZE);
    }
    mesh_block_free(builder, &welder.slots);
    return read;
}

bool mesh_read_binary_stl(mesh_builder *builder, mesh_bytes bytes) {
    size_t count = declared_count(bytes);
    if (count > stored_count(bytes)) {
        return mesh_fail(builder, MESH_FILE_INVALID,
                         "If this is binary STL, it is cut short: it declares %zu triangles and "
                         "holds %zu. Copy or export it again. Otherwise its format is not "
                         "supported: export it as GLB, OBJ or STL.",
                         count, stored_count(bytes));
    }
    if (count == 0 && has_whole_records(bytes)) {
        count = stored_count(bytes); /* a program that streams its output may not fill it in */
    }
    size_t trailing = bytes.size - HEADER_SIZE - count * RECORD_SIZE;
    if (trailing > (count == 0 ? 0 : count * RECORD_SIZE + MAX_PADDING)) {
        return mesh_fail_unrecognised(builder, bytes);
    }
    mesh_skip(builder, "trailing bytes", "They follow the last triangle that the file declares.",
              trailing);
    return read_records(builder, bytes.data + HEADER_SIZE, count);
}
