/* The numbers and texts that stored items are made of: little-endian, whatever the machine. */
#ifndef API_STORING_BYTES_H
#define API_STORING_BYTES_H

#include "api/wire/buffer.h"
#include "collide.h"

void put_unsigned(byte_buffer *out, uint64_t value, size_t size);
void put_double(byte_buffer *out, double value);
void put_vector(byte_buffer *out, col_vec vector);
void put_rotation(byte_buffer *out, col_quat rotation);
/* With its NUL. */
void put_text(byte_buffer *out, const char *text);

/* Past the end, each `take` gives zero or an empty text, and sets `overrun`. */
typedef struct byte_reader {
    const char *next;
    size_t left;
    bool overrun;
} byte_reader;

uint64_t take_unsigned(byte_reader *in, size_t size);
double take_double(byte_reader *in);
col_vec take_vector(byte_reader *in);
col_quat take_rotation(byte_reader *in);
/* These two point into the reader's bytes. Past the end, the second gives NULL. */
const char *take_text(byte_reader *in);
const char *take_bytes(byte_reader *in, size_t size);

#endif
