/*
 * Adds JSON's values to a buffer, each after a comma if one is due, and after its `key` unless that
 * is NULL. What follows a NUL starts a new document.
 */
#ifndef API_WIRE_JSON_OUTPUT_H
#define API_WIRE_JSON_OUTPUT_H

#include "api/wire/buffer.h"

/* Text that is JSON already. */
void json_put_raw(byte_buffer *out, const char *key, const char *json, size_t size);
void json_put_integer(byte_buffer *out, const char *key, int64_t value);
/* `value` is finite. */
void json_put_number(byte_buffer *out, const char *key, double value);
/* A byte that is not UTF-8 becomes U+FFFD. */
void json_put_text(byte_buffer *out, const char *key, const char *text, size_t size);

/* Empties the buffer but for its last byte, which tells whether a comma is due. */
void json_keep_last_byte(byte_buffer *out);

#endif
