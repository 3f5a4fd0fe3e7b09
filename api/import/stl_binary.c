/* Reads binary STL: an 80-byte title, a count, and 50 bytes for each triangle. */
#include "api/import/readers.h"
#include "api/import/weld.h"

#include <math.h>

enum { COUNT_OFFSET = 80, HEADER_SIZE = 84, RECORD_SIZE = 50, VECTOR_SIZE = 12 };

/* A file may be padded to a whole disk block. Much more than that, and it is something else. */
enum { MAX_PADDING = 4096 };

/* Other data passes for a record now and then, but not for this many in a row. */
enum { CONVINCING_RECORDS = 8, SAMPLED_RECORDS = 64 };

static size_t declared_count(mesh_bytes bytes) {
    return mesh_load_u32(bytes.data + COUNT_OFFSET);
}

static size_t stored_count(uint64_t size) {
    return (size - HEADER_SIZE) / RECORD_SIZE;
}

static bool has_whole_records(uint64_t size) {
    return size >= HEADER_SIZE && (size - HEADER_SIZE) % RECORD_SIZE == 0;
}

/* A program that streams its output may not fill in the count. */
static size_t record_count(mesh_bytes start, uint64_t size) {
    size_t count = declared_count(start);
    return count == 0 && has_whole_records(size) ? stored_count(size) : count;
}

static bool fills_enough(size_t count, uint64_t size) {
    size_t trailing = size - HEADER_SIZE - count * RECORD_SIZE;
    return trailing <= (count == 0 ? 0 : count * RECORD_SIZE + MAX_PADDING);
}

/* Text and packed data, taken as floats, soon give one that is absurdly small or large. */
static bool has_likely_corners(mesh_bytes start, size_t count) {
    bool has_extent = false;
    for (size_t i = 0; i < count && i < SAMPLED_RECORDS && i < stored_count(start.size); i++) {
        const char *corners = start.data + HEADER_SIZE + i * RECORD_SIZE + VECTOR_SIZE;
        for (size_t at = 0; at < (size_t)3 * VECTOR_SIZE; at += sizeof(float)) {
            float value = mesh_load_float(corners + at);
            if (value != 0 && !(isnormal(value) && fabsf(value) < 1e12F)) {
                return false;
            }
            has_extent |= value != 0;
        }
    }
    return has_extent;
}

static bool is_filler(mesh_bytes start, size_t from) {
    static const char fillers[] = " \r\n\x1A\xFF"; /* and its NUL */
    for (size_t at = from; at < start.size; at++) {
        if (memchr(fillers, start.data[at], sizeof fillers) == NULL) {
            return false;
        }
    }
    return true;
}

bool mesh_is_surely_binary_stl(mesh_bytes start, uint64_t size) {
    if (start.size < HEADER_SIZE || size < start.size) {
        return false;
    }
    if (has_whole_records(size) && declared_count(start) == stored_count(size)) {
        return true;
    }
    size_t count = record_count(start, size);
    return count <= stored_count(size) && fills_enough(count, size) &&
           has_likely_corners(start, count) &&
           (count >= CONVINCING_RECORDS || is_filler(start, HEADER_SIZE + count * RECORD_SIZE));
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
    size_t count = record_count(bytes, bytes.size);
    if (count > stored_count(bytes.size)) {
        return mesh_fail(builder, MESH_FILE_INVALID,
                         "If this is binary STL, it is cut short: it declares %zu triangles and "
                         "holds %zu. Copy or export it again. Otherwise its format is not "
                         "supported: export it as GLB, OBJ or STL.",
                         count, stored_count(bytes.size));
    }
    if (!fills_enough(count, bytes.size)) {
        return mesh_fail_unrecognised(builder, bytes);
    }
    mesh_skip(builder, "trailing bytes", "They follow the last triangle that the file declares.",
              bytes.size - HEADER_SIZE - count * RECORD_SIZE);
    return read_records(builder, bytes.data + HEADER_SIZE, count);
}
