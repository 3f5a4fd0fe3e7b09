/* Adds MessagePack's values to a buffer. */
#ifndef API_WIRE_MSGPACK_OUTPUT_H
#define API_WIRE_MSGPACK_OUTPUT_H

#include "api/wire/buffer.h"

#include <stdint.h>

void msgpack_put_null(byte_buffer *out);
void msgpack_put_bool(byte_buffer *out, bool value);
void msgpack_put_integer(byte_buffer *out, int64_t value);
void msgpack_put_unsigned(byte_buffer *out, uint64_t value);
/* Always in 64 bits. */
void msgpack_put_real(byte_buffer *out, double value);
/* A byte that is not UTF-8 becomes U+FFFD. */
void msgpack_put_text(byte_buffer *out, const char *text, size_t size);
/* For text that is known to be UTF-8. */
void msgpack_put_valid_text(byte_buffer *out, const char *text, size_t size);

/* The same for a key. A short one follows one byte, which holds its size. */
static inline void msgpack_put_key(byte_buffer *out, const char *key) {
    enum { SHORT_TEXT = 0xA0, LONGEST_SHORT_TEXT = 31 };
    size_t size = strlen(key);
    if (size > LONGEST_SHORT_TEXT) {
        msgpack_put_valid_text(out, key, size);
    } else if (buffer_reserve(out, 1 + size)) {
        char *place = buffer_extend(out, 1 + size);
        place[0] = (char)(SHORT_TEXT | size);
        memcpy(place + 1, key, size); /* NOLINT(bugprone-not-null-terminated-result) */
    }
}

/* What comes before the items of an array, or the keys and values of a map. */
void msgpack_put_header(byte_buffer *out, bool is_map, uint32_t count);
/* Gives its true count to the header of one that was put at `start` as empty. */
void msgpack_correct_header(byte_buffer *out, size_t start, bool is_map, uint32_t count);

#endif
