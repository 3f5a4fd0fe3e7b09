/* LZ4, since zstd's and zlib's fastest levels would add over a tenth to a tick. */
#include "api/hosting/tape.h"

#include <lz4.h>
#include <stdlib.h>
#include <string.h>

struct tape_block {
    struct tape_block *next;
    int size;
    char bytes[];
};

static size_t least(size_t a, size_t b) {
    return a < b ? a : b;
}

static size_t memory_of_block(int size) {
    return sizeof(tape_block) + (size_t)size;
}

static void unpack(const tape_block *block, char *bytes) {
    LZ4_decompress_safe(block->bytes, bytes, block->size, TAPE_BLOCK_BYTES);
}

static bool seal_tail(tape *self, size_t limit) {
    char packed[LZ4_COMPRESSBOUND(TAPE_BLOCK_BYTES)];
    int size = LZ4_compress_default(self->tail, packed, TAPE_BLOCK_BYTES, sizeof packed);
    size_t memory = memory_of_block(size);
    tape_block *block = self->memory + memory <= limit ? malloc(memory) : NULL;
    if (!block) {
        return false;
    }
    block->next = NULL;
    block->size = size;
    memcpy(block->bytes, packed, (size_t)size);
    *(self->last ? &self->last->next : &self->first) = block;
    self->last = block;
    self->block_count++;
    self->memory += memory;
    self->tail_size = 0;
    return true;
}

bool tape_append(tape *self, const void *bytes, size_t size, size_t limit) {
    for (size_t done = 0; done < size;) {
        if (self->tail_size == TAPE_BLOCK_BYTES && !seal_tail(self, limit)) {
            return false;
        }
        size_t part = least(size - done, TAPE_BLOCK_BYTES - self->tail_size);
        memcpy(self->tail + self->tail_size, (const char *)bytes + done, part);
        self->tail_size += part;
        done += part;
    }
    return true;
}

size_t tape_size(const tape *self) {
    return self->block_count * TAPE_BLOCK_BYTES + self->tail_size;
}

static void free_blocks_from(tape *self, tape_block **link) {
    while (*link) {
        tape_block *block = *link;
        *link = block->next;
        self->memory -= memory_of_block(block->size);
        self->block_count--;
        free(block);
    }
}

void tape_cut(tape *self, size_t size) {
    size_t kept = least(size / TAPE_BLOCK_BYTES, self->block_count);
    tape_block **link = &self->first;
    self->last = NULL;
    for (size_t i = 0; i < kept; i++) {
        self->last = *link;
        link = &self->last->next;
    }
    if (*link) {
        unpack(*link, self->tail);
    }
    free_blocks_from(self, link);
    self->tail_size = size - kept * TAPE_BLOCK_BYTES;
}

void tape_free(tape *self) {
    free_blocks_from(self, &self->first);
}

void tape_reader_open(tape_reader *reader, const tape *source) {
    reader->next = source->first;
    reader->blocks_left = source->block_count;
    reader->at = 0;
    reader->size = 0;
    reader->tail_size = source->tail_size;
    memcpy(reader->tail, source->tail, source->tail_size);
}

/* The last block's `next` is the writer's to change, so it is never read. */
static bool refill(tape_reader *reader) {
    reader->at = 0;
    if (reader->blocks_left > 0) {
        unpack(reader->next, reader->block);
        reader->size = TAPE_BLOCK_BYTES;
        reader->next = --reader->blocks_left > 0 ? reader->next->next : NULL;
    } else {
        memcpy(reader->block, reader->tail, reader->tail_size);
        reader->size = reader->tail_size;
        reader->tail_size = 0;
    }
    return reader->size > 0;
}

bool tape_read(tape_reader *reader, void *bytes, size_t size) {
    for (size_t done = 0; done < size;) {
        if (reader->at == reader->size && !refill(reader)) {
            return false;
        }
        size_t part = least(size - done, reader->size - reader->at);
        memcpy((char *)bytes + done, reader->block + reader->at, part);
        reader->at += part;
        done += part;
    }
    return true;
}
