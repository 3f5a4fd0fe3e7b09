/* Converts UTF-16 to UTF-8, and repairs broken UTF-8. */
#include "api/import/encoding.h"

#include "api/wire/text.h"

enum {
    /* Past the zero bytes in a binary STL's count of triangles, which break the pattern. */
    SAMPLED_BYTES = 128,
    HIGH_SURROGATE = 0xD800,
    LOW_SURROGATE = 0xDC00,
    SURROGATE_MASK = 0xFC00,
    REPLACEMENT_CHARACTER = 0xFFFD
};

mesh_bytes mesh_without_byte_order_mark(mesh_bytes text) {
    while (mesh_bytes_start_with(text, "\xEF\xBB\xBF")) {
        text = mesh_bytes_after(text, 3);
    }
    return text;
}

static uint32_t unit_at(const char *at, bool big_endian) {
    uint16_t unit = mesh_load_u16(at);
    return big_endian ? __builtin_bswap16(unit) : unit;
}

/* Whether the bytes open with a byte-order mark, or with nothing but Latin text. */
static bool has_byte_order(mesh_bytes bytes, bool big_endian) {
    if (bytes.size < 2) {
        return false;
    }
    if (unit_at(bytes.data, big_endian) == 0xFEFF) {
        return true;
    }
    for (size_t at = 0; at + 1 < bytes.size && at < SAMPLED_BYTES; at += 2) {
        uint32_t unit = unit_at(bytes.data + at, big_endian);
        if (unit < '\t' || unit > 0xFF) {
            return false;
        }
    }
    return true;
}

bool mesh_is_utf16(mesh_bytes bytes) {
    return has_byte_order(bytes, false) || has_byte_order(bytes, true);
}

static uint32_t take_code_point(mesh_bytes *bytes, bool big_endian) {
    uint32_t first = unit_at(bytes->data, big_endian);
    *bytes = mesh_bytes_after(*bytes, 2);
    uint32_t kind = first & SURROGATE_MASK;
    if (kind != HIGH_SURROGATE && kind != LOW_SURROGATE) {
        return first;
    }
    uint32_t second = bytes->size >= 2 ? unit_at(bytes->data, big_endian) : 0;
    if (kind != HIGH_SURROGATE || (second & SURROGATE_MASK) != LOW_SURROGATE) {
        return REPLACEMENT_CHARACTER;
    }
    *bytes = mesh_bytes_after(*bytes, 2);
    return 0x10000 + ((first - HIGH_SURROGATE) << 10) + (second - LOW_SURROGATE);
}

/* Returns the number of bytes written, at most four. */
static size_t put_utf8(uint32_t code_point, uint8_t *out) {
    static const uint8_t lead_marks[] = {0, 0, 0xC0, 0xE0, 0xF0};
    size_t length = 1U + (code_point >= 0x80) + (code_point >= 0x800) + (code_point >= 0x10000);
    for (size_t i = length - 1; i > 0; i--) {
        out[i] = (uint8_t)(0x80 | (code_point & 0x3F));
        code_point >>= 6;
    }
    out[0] = (uint8_t)(lead_marks[length] | code_point);
    return length;
}

bool mesh_decode_utf16(mesh_builder *builder, mesh_bytes bytes, mesh_block *storage,
                       mesh_bytes *text) {
    bool big_endian = !has_byte_order(bytes, false);
    size_t size = 0;
    while (bytes.size >= 2) {
        /* Enough if the rest is ASCII, as it nearly always is. */
        size_t expected = size + bytes.size / 2 + 4;
        if (expected > storage->size && !mesh_block_reserve(builder, storage, expected, 1)) {
            return false;
        }
        size += put_utf8(take_code_point(&bytes, big_endian), (uint8_t *)storage->data + size);
    }
    *text = (mesh_bytes){storage->data, size};
    return mesh_spend(builder, size / 8);
}

void mesh_repair_utf8(char *text) {
    const char *end = text + strlen(text);
    while (text < end) {
        size_t length = utf8_character_size(text, (size_t)(end - text));
        if (length == 0) {
            *text = '?';
        }
        text += length;
    }
}
