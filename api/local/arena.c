/* The part of api/wire/arena.h that readers use, with no thread, no limit and no jansson. */
#include "api/wire/arena.h"

#include <stdalign.h>
#include <stdint.h>
#include <stdlib.h>

enum { BLOCK_SIZE = 64 << 10, ALIGNMENT = 8 };

typedef struct block {
    struct block *older;
    alignas(ALIGNMENT) char bytes[];
} block;

/* Most calls need no more than this. */
static alignas(ALIGNMENT) char first_bytes[BLOCK_SIZE];
static block *newest;
static char *next = first_bytes;
static size_t room = BLOCK_SIZE;

static char *add_block(size_t size) {
    block *added = malloc(sizeof *added + size);
    if (!added) {
        return NULL;
    }
    added->older = newest;
    newest = added;
    return added->bytes;
}

void *arena_allocate(size_t size) {
    if (size > BLOCK_SIZE / 8) {
        return size < SIZE_MAX / 2 ? add_block(size) : NULL;
    }
    size_t padded = (size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    if (padded > room) {
        next = add_block(BLOCK_SIZE);
        room = next ? BLOCK_SIZE : 0;
    }
    char *piece = next;
    if (piece) {
        next += padded;
        room -= padded;
    }
    return piece;
}

void *arena_array(size_t count, size_t item_size) {
    return count > SIZE_MAX / item_size ? NULL : arena_allocate(count * item_size);
}

arena_state arena_check(void) {
    return ARENA_OK;
}

void arena_close(void) {
    while (newest) {
        block *older = newest->older;
        free(newest);
        newest = older;
    }
    next = first_bytes;
    room = BLOCK_SIZE;
}
