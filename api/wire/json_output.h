/* Adds JSON's values to a buffer, each after a comma if one is due. A NUL starts a new document. */
#ifndef API_WIRE_JSON_OUTPUT_H
#define API_WIRE_JSON_OUTPUT_H

#include "api/wire/buffer.h"

#include <stdint.h>

/* There is no stack: the last byte tells whether a comma is due. Leaves room for `size` bytes. */
static inline bool json_begin_item(byte_buffer *out, size_t size) {
    if (!buffer_reserve(out, size + 1)) {
        return false;
    }
    const char *last = out->size > 0 ? &out->bytes[out->size - 1] : "";
    if (*last != ':' && *last != '{' && *last != '[' && *last != '\0') {
        buffer_fill(out, ",", 1);
    }
    return true;
}

/* For one that needs no escaping. */
static inline void json_put_key(byte_buffer *out, const char *key) {
    size_t size = strlen(key);
    if (json_begin_item(out, size + strlen("\"\":"))) {
        buffer_fill(out, "\"", 1);
        buffer_fill(out, key, size);
        buffer_fill(out, "\":", 2);
    }
}

/* Text that is JSON already. */
static inline void json_put_raw(byte_buffer *out, const char *json, size_t size) {
    if (json_begin_item(out, size)) {
        buffer_fill(out, json, size);
    }
}

void json_put_integer(byte_buffer *out, int64_t value);
/* `value` is finite. */
void json_put_number(byte_buffer *out, double value);
/* A byte that is not UTF-8 becomes U+FFFD. */
void json_put_text(byte_buffer *out, const char *text, size_t size);

/* Empties the buffer but for its last byte, which tells whether a comma is due. */
void json_keep_last_byte(byte_buffer *out);

#endif
