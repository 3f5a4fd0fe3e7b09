/* Counts each definition and each shape once, however many hold it. */
#include "core/world/footprint.h"

#include "core/base/heap.h"
#include "core/shape/memory.h"

#include <stdlib.h>

struct shape_tally {
    chain_link link;
    const void *storage;
    size_t bytes;
    size_t holders, users; /* definitions: all, and those of present bodies */
};

static shape_tally *find_tally(const footprint *total, const void *storage, uint64_t hash) {
    chain_link *link = chains_first(&total->shapes, hash);
    while (link && ((shape_tally *)link)->storage != storage) {
        link = link->next;
    }
    return (shape_tally *)link;
}

static shape_tally *add_tally(footprint *total, const col_shape *shape, uint64_t hash) {
    shape_tally *made = malloc(sizeof *made);
    if (!made) {
        return NULL;
    }
    size_t bytes = shape_unshared_memory(shape) + heap_bytes(sizeof *made) + CHAINS_BYTES_PER_LINK;
    *made = (shape_tally){.link.hash = hash, .storage = shape_storage(shape), .bytes = bytes};
    if (!chains_add(&total->shapes, &made->link)) {
        free(made);
        return NULL;
    }
    total->held += bytes;
    return made;
}

static bool hold_tally(footprint *total, const col_shape *shape, shape_tally **held) {
    const void *storage = shape_storage(shape);
    if (!storage) {
        return true;
    }
    uint64_t hash = hash_word(HASH_START, (uintptr_t)storage);
    shape_tally *found = find_tally(total, storage, hash);
    *held = found ? found : add_tally(total, shape, hash);
    if (*held) {
        (*held)->holders++;
    }
    return *held != NULL;
}

static void release_tally(footprint *total, shape_tally *held) {
    if (held && --held->holders == 0) {
        total->held -= held->bytes;
        chains_remove(&total->shapes, &held->link);
        free(held);
    }
}

bool footprint_add(footprint *total, footprint_entry *entry, const col_shape *shape,
                   const col_shape *hitboxes) {
    total->held += entry->bytes;
    if (hold_tally(total, shape, &entry->shapes[0]) &&
        hold_tally(total, hitboxes, &entry->shapes[1])) {
        return true;
    }
    footprint_remove(total, entry);
    return false;
}

void footprint_remove(footprint *total, footprint_entry *entry) {
    total->held -= entry->bytes;
    release_tally(total, entry->shapes[0]);
    release_tally(total, entry->shapes[1]);
}

void footprint_begin_use(footprint *total, footprint_entry *entry) {
    if (entry->users++ > 0) {
        total->promised += entry->is_mover ? entry->bytes : 0;
        return;
    }
    total->in_use += entry->bytes;
    for (int i = 0; i < 2; i++) {
        if (entry->shapes[i] && entry->shapes[i]->users++ == 0) {
            total->in_use += entry->shapes[i]->bytes;
        }
    }
}

void footprint_end_use(footprint *total, footprint_entry *entry) {
    if (--entry->users > 0) {
        total->promised -= entry->is_mover ? entry->bytes : 0;
        return;
    }
    total->in_use -= entry->bytes;
    for (int i = 0; i < 2; i++) {
        if (entry->shapes[i] && --entry->shapes[i]->users == 0) {
            total->in_use -= entry->shapes[i]->bytes;
        }
    }
}
