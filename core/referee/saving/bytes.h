/* Writes and reads the values of a saved mover. Whatever is written can be read. */
#ifndef CORE_REFEREE_SAVING_BYTES_H
#define CORE_REFEREE_SAVING_BYTES_H

#include "collide.h"

typedef struct byte_writer {
    uint8_t *bytes;
    size_t room;
    size_t size; /* it goes on counting past the room */
} byte_writer;

/* After a failure, every value reads as zero. */
typedef struct byte_reader {
    const uint8_t *bytes;
    size_t left;
    bool has_failed;
} byte_reader;

/* A number is finite. An amount, and each part of a vector, is also of a size to multiply. */
void put_byte(byte_writer *out, unsigned value);
void put_integer(byte_writer *out, uint64_t value);
void put_number(byte_writer *out, double value);
void put_amount(byte_writer *out, double value);
void put_vector(byte_writer *out, col_vec value);

unsigned take_byte(byte_reader *in, unsigned most);
uint64_t take_integer(byte_reader *in);
double take_number(byte_reader *in);
double take_amount(byte_reader *in);
col_vec take_vector(byte_reader *in, int dimensions);

/* Fails the reader unless this holds. Returns whether all has gone well so far. */
bool reader_require(byte_reader *in, bool holds);

#endif
