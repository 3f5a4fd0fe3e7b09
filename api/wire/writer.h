/*
 * Writes values straight into a buffer, as JSON or as MessagePack. Each value takes a `key`, which
 * is NULL for an item of an array and needs no escaping otherwise. Check the buffer at the end.
 */
#ifndef API_WIRE_WRITER_H
#define API_WIRE_WRITER_H

#include "api/wire/buffer.h"

typedef enum wire_format { FORMAT_JSON, FORMAT_MSGPACK } wire_format;

/* Deeper than any reply nests. What users nest is written whole, by api/wire/convert.h. */
enum { MAX_OPEN_CONTAINERS = 12 };

/* MessagePack counts an array's or a map's entries before them, so they are filled in at its end.
 */
typedef struct open_container {
    size_t start;
    uint32_t count;
} open_container;

typedef struct value_writer {
    byte_buffer *buffer;
    wire_format format;
    int depth;
    open_container open[MAX_OPEN_CONTAINERS + 1]; /* the first stands for the document */
} value_writer;

static inline value_writer json_writer_to(byte_buffer *buffer) {
    return (value_writer){.buffer = buffer};
}

void begin_object(value_writer *out, const char *key);
void end_object(value_writer *out);
void begin_array(value_writer *out, const char *key);
void end_array(value_writer *out);

void write_null(value_writer *out, const char *key);
void write_bool(value_writer *out, const char *key, bool value);
void write_integer(value_writer *out, const char *key, int64_t value);
/* A number that is not finite becomes null, and minus zero becomes zero. */
void write_number(value_writer *out, const char *key, double value);
/* An array of such numbers. */
void write_numbers(value_writer *out, const char *key, const double *values, size_t count);
/* NULL becomes null, and a byte that is not UTF-8 becomes U+FFFD. */
void write_text(value_writer *out, const char *key, const char *text);
void write_sized_text(value_writer *out, const char *key, const char *text, size_t size);

/* For JSON only: a key that may need escaping. Follow it with a value whose key is NULL. */
void write_key(value_writer *out, const char *key);
/* For MessagePack only: counts a value, which the caller then adds to the buffer. */
void begin_packed_value(value_writer *out, const char *key);

typedef struct writer_mark {
    size_t size;
    int depth;
    uint32_t count;
} writer_mark;

/* The second takes back all since the first. What was open then must not have been ended. */
writer_mark writer_position(const value_writer *out);
void writer_rewind(value_writer *out, writer_mark mark);

#endif
