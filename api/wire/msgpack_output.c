/*
 * msgpack-c's packer is all inline, and so several times as fast as libmpack's. Its reader is not
 * used, as it allocates whatever a length declares.
 */
#include "api/wire/msgpack_output.h"

#include "api/wire/text.h"

#include <msgpack/pack.h>
#include <string.h>

/* A short header is one byte, whose low four bits are its count. */
enum { LONGEST_HEADER = 5, MOST_IN_SHORT_HEADER = 15 };

static const char REPLACEMENT_CHARACTER[] = "\xEF\xBF\xBD";

static inline int append(void *buffer, const char *bytes, size_t size) {
    buffer_append(buffer, bytes, size);
    return 0;
}

__attribute__((flatten)) void msgpack_put_null(byte_buffer *out) {
    msgpack_pack_nil(&(msgpack_packer){out, append});
}

__attribute__((flatten)) void msgpack_put_bool(byte_buffer *out, bool value) {
    if (value) {
        msgpack_pack_true(&(msgpack_packer){out, append});
    } else {
        msgpack_pack_false(&(msgpack_packer){out, append});
    }
}

__attribute__((flatten)) void msgpack_put_integer(byte_buffer *out, int64_t value) {
    msgpack_pack_int64(&(msgpack_packer){out, append}, value);
}

void msgpack_put_unsigned(byte_buffer *out, uint64_t value) {
    msgpack_pack_uint64(&(msgpack_packer){out, append}, value);
}

__attribute__((flatten)) void msgpack_put_real(byte_buffer *out, double value) {
    msgpack_pack_double(&(msgpack_packer){out, append}, value);
}

__attribute__((flatten)) void msgpack_put_valid_text(byte_buffer *out, const char *text,
                                                     size_t size) {
    msgpack_pack_str(&(msgpack_packer){out, append}, size);
    append(out, text, size);
}

void msgpack_put_text(byte_buffer *out, const char *text, size_t size) {
    size_t faults = 0;
    for (size_t at = utf8_valid_size(text, size); at < size; faults++) {
        at += 1 + utf8_valid_size(text + at + 1, size - at - 1);
    }
    msgpack_pack_str(&(msgpack_packer){out, append},
                     size + faults * (strlen(REPLACEMENT_CHARACTER) - 1));
    for (; faults > 0; faults--) {
        size_t valid = utf8_valid_size(text, size);
        buffer_append(out, text, valid);
        buffer_append(out, REPLACEMENT_CHARACTER, strlen(REPLACEMENT_CHARACTER));
        text += valid + 1;
        size -= valid + 1;
    }
    buffer_append(out, text, size);
}

__attribute__((flatten)) void msgpack_put_header(byte_buffer *out, bool is_map, uint32_t count) {
    if (is_map) {
        msgpack_pack_map(&(msgpack_packer){out, append}, count);
    } else {
        msgpack_pack_array(&(msgpack_packer){out, append}, count);
    }
}

void msgpack_correct_header(byte_buffer *out, size_t start, bool is_map, uint32_t count) {
    if (count <= MOST_IN_SHORT_HEADER && out->state == BUFFER_OK) {
        out->bytes[start] = (char)(out->bytes[start] + (char)count);
        return;
    }
    char bytes[LONGEST_HEADER] = {0};
    byte_buffer header = {bytes, .capacity = sizeof bytes, .limit = sizeof bytes};
    msgpack_put_header(&header, is_map, count);
    size_t growth = header.size - 1;
    if (!buffer_reserve(out, growth)) {
        return;
    }
    out->bytes[start] = bytes[0];
    if (growth > 0) {
        memmove(out->bytes + start + growth, out->bytes + start, out->size - start);
        memcpy(out->bytes + start, bytes, header.size);
        out->size += growth;
    }
}
