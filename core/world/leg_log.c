/* A list of blocks, of which only the newest is written to. */
#include "core/world/leg_log.h"

#include "core/base/cpu.h"
#include "core/base/heap.h"
#include "core/base/pages.h"

#include <stdlib.h>

enum { FEWEST_LEGS = 16, MOST_LEGS = (HUGE_PAGE - sizeof(leg_block)) / sizeof(past_leg) };

/* The largest fills a huge page, which spares a crowd a page fault for every fifty legs. */
static size_t block_size(size_t capacity) {
    return capacity == MOST_LEGS ? HUGE_PAGE : sizeof(leg_block) + capacity * sizeof(past_leg);
}

NOT_INLINED bool leg_log_add_block(leg_log *log, size_t wanted) {
    size_t capacity = wanted < MOST_LEGS - FEWEST_LEGS ? wanted + FEWEST_LEGS : MOST_LEGS;
    leg_block *made = pages_allocate(_Alignof(leg_block), block_size(capacity));
    if (!made) {
        return false;
    }
    *made = (leg_block){.older = log->newest, .capacity = capacity};
    *(log->newest ? &log->newest->newer : &log->oldest) = made;
    log->newest = made;
    log->bytes += heap_bytes(block_size(capacity));
    return true;
}

static void free_block(leg_log *log, leg_block *freed) {
    log->bytes -= heap_bytes(block_size(freed->capacity));
    free(freed);
}

void leg_log_drop_newest(leg_log *log, size_t count) {
    while (log->newest && log->newest->count <= count) {
        leg_block *freed = log->newest;
        count -= freed->count;
        log->newest = freed->older;
        *(log->newest ? &log->newest->newer : &log->oldest) = NULL;
        free_block(log, freed);
    }
    if (log->newest) {
        log->newest->count -= count;
    }
}

static bool block_holds(const leg_block *block, const past_leg *sought) {
    return (uintptr_t)sought - (uintptr_t)block->legs < block->count * sizeof(past_leg);
}

void leg_log_drop_before(leg_log *log, const past_leg *kept) {
    while (log->oldest && !block_holds(log->oldest, kept)) {
        leg_block *freed = log->oldest;
        log->oldest = freed->newer;
        *(log->oldest ? &log->oldest->older : &log->newest) = NULL;
        free_block(log, freed);
    }
}
