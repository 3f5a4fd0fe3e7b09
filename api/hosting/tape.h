/* Bytes that are only ever added to, kept compressed. A reader needs no lock once it has begun. */
#ifndef API_HOSTING_TAPE_H
#define API_HOSTING_TAPE_H

#include "api/wire/buffer.h"

/* Small enough that to compress one takes a fraction of a tick. */
enum { TAPE_BLOCK_BYTES = 32 * 1024 };

typedef struct tape_block tape_block;

/* Start one zeroed. */
typedef struct tape {
    tape_block *first, *last;
    size_t block_count;
    size_t memory; /* of the blocks */
    size_t tail_size;
    char tail[TAPE_BLOCK_BYTES];
} tape;

/* False, with some of the bytes added, if it has no memory or `memory` would pass `limit`. */
bool tape_append(tape *self, const void *bytes, size_t size, size_t limit);
size_t tape_size(const tape *self);
/* Takes back all after the first `size` bytes, which no reader may have been given. */
void tape_cut(tape *self, size_t size);
void tape_free(tape *self);

typedef struct tape_reader {
    const tape_block *next;
    size_t blocks_left;
    size_t at, size; /* in `block` */
    char block[TAPE_BLOCK_BYTES];
    size_t tail_size;
    char tail[TAPE_BLOCK_BYTES];
} tape_reader;

/* It will give what the tape holds now. The tape must stand still for this call, and outlast it. */
void tape_reader_open(tape_reader *reader, const tape *source);
/* False if fewer bytes are left. */
bool tape_read(tape_reader *reader, void *bytes, size_t size);

#endif
