/*
 * Writes values straight into a buffer, as JSON or as MessagePack. Each value takes a `key`, which
 * is NULL for an item of an array and needs no escaping otherwise. Check the buffer at the end.
 */
#ifndef API_WIRE_WRITER_H
#define API_WIRE_WRITER_H

#include "api/wire/json_output.h"
#include "api/wire/msgpack_output.h"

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

/* These write a value alone. Use the functions after them, which write its key first. */
void encode_beginning(value_writer *out, bool is_object);
void encode_null(value_writer *out);
void encode_bool(value_writer *out, bool value);
void encode_integer(value_writer *out, int64_t value);
void encode_number(value_writer *out, double value);
void encode_numbers(value_writer *out, const double *values, size_t count);
void encode_text(value_writer *out, const char *text, size_t size);

/* Keys are half of a reply. Where this is inlined, a literal one takes a store or two, so the
 * writers of the commonest results are flattened. */
static inline void begin_value(value_writer *out, const char *key) {
    out->open[out->depth].count++;
    if (key && out->format == FORMAT_JSON) {
        json_put_key(out->buffer, key);
    } else if (key) {
        msgpack_put_key(out->buffer, key);
    }
}

static inline void begin_object(value_writer *out, const char *key) {
    begin_value(out, key);
    encode_beginning(out, true);
}

static inline void begin_array(value_writer *out, const char *key) {
    begin_value(out, key);
    encode_beginning(out, false);
}

void end_object(value_writer *out);
void end_array(value_writer *out);

static inline void write_null(value_writer *out, const char *key) {
    begin_value(out, key);
    encode_null(out);
}

static inline void write_bool(value_writer *out, const char *key, bool value) {
    begin_value(out, key);
    encode_bool(out, value);
}

static inline void write_integer(value_writer *out, const char *key, int64_t value) {
    begin_value(out, key);
    encode_integer(out, value);
}

/* A number that is not finite becomes null, and minus zero becomes zero. */
static inline void write_number(value_writer *out, const char *key, double value) {
    begin_value(out, key);
    encode_number(out, value);
}

/* An array of such numbers. */
static inline void write_numbers(value_writer *out, const char *key, const double *values,
                                 size_t count) {
    begin_value(out, key);
    encode_numbers(out, values, count);
}

/* A byte that is not UTF-8 becomes U+FFFD. */
static inline void write_sized_text(value_writer *out, const char *key, const char *text,
                                    size_t size) {
    begin_value(out, key);
    encode_text(out, text, size);
}

/* The same, and NULL becomes null. */
static inline void write_text(value_writer *out, const char *key, const char *text) {
    begin_value(out, key);
    if (text) {
        encode_text(out, text, strlen(text));
    } else {
        encode_null(out);
    }
}

/* For JSON only: a key that may need escaping. Follow it with a value whose key is NULL. */
void write_key(value_writer *out, const char *key);

typedef struct writer_mark {
    size_t size;
    int depth;
    uint32_t count;
} writer_mark;

/* The second takes back all since the first. What was open then must not have been ended. */
writer_mark writer_position(const value_writer *out);
void writer_rewind(value_writer *out, writer_mark mark);

#endif
