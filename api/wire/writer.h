/*
 * Writes JSON straight into a growing buffer, and places the commas itself. Each value takes a
 * `key`, which is NULL for an item of an array and needs no escaping otherwise. After a failure
 * writes do nothing, so check `state` once at the end.
 */
#ifndef API_WIRE_WRITER_H
#define API_WIRE_WRITER_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef enum writer_state { WRITER_OK, WRITER_OVER_LIMIT, WRITER_NO_MEMORY } writer_state;

/* Start one as {.limit = bytes}, and free `bytes` at the end. Lower `size` to take text back. */
typedef struct json_writer {
    char *bytes;
    size_t size, capacity, limit;
    writer_state state;
} json_writer;

void begin_object(json_writer *out, const char *key);
void end_object(json_writer *out);
void begin_array(json_writer *out, const char *key);
void end_array(json_writer *out);

void write_null(json_writer *out, const char *key);
void write_bool(json_writer *out, const char *key, bool value);
void write_integer(json_writer *out, const char *key, int64_t value);
/* A number that is not finite becomes null. */
void write_number(json_writer *out, const char *key, double value);
/* NULL becomes null, and a byte that is not UTF-8 becomes U+FFFD. */
void write_text(json_writer *out, const char *key, const char *text);
void write_sized_text(json_writer *out, const char *key, const char *text, size_t size);
/* A value that is JSON already. */
void write_json(json_writer *out, const char *key, const char *json, size_t size);
/* A key that may need escaping. Follow it with a value whose key is NULL. */
void write_key(json_writer *out, const char *key);
/* Bare bytes. What follows a NUL starts a new document. */
void write_bytes(json_writer *out, const char *bytes, size_t size);

#endif
