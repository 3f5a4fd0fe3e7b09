/* The memory that a world's definitions and their shapes take, in all and for present bodies. */
#ifndef CORE_WORLD_FOOTPRINT_H
#define CORE_WORLD_FOOTPRINT_H

#include "core/base/chains.h"

#include "collide.h"

typedef struct shape_tally shape_tally;

/* Start from zero, and free `shapes.buckets` at the end. */
typedef struct footprint {
    chains shapes; /* a tally for each hull, mesh and compound, however many definitions hold it */
    size_t held;   /* by all definitions, and all posings of hitboxes */
    size_t in_use; /* the part of that which present bodies use */
    size_t promised;    /* to movers that share a definition, as each may come to need one */
    size_t long_trails; /* what trails take beyond USUAL_TRAIL_CAPACITY */
} footprint;

/* One definition's part in it. */
typedef struct footprint_entry {
    size_t bytes;           /* without its shapes */
    shape_tally *shapes[2]; /* or NULL */
    size_t users;           /* present bodies */
    bool is_mover;
} footprint_entry;

/* For an entry that is zero but for `bytes` and `is_mover`. False if memory ran out. */
bool footprint_add(footprint *total, footprint_entry *entry, const col_shape *shape,
                   const col_shape *hitboxes);
void footprint_remove(footprint *total, footprint_entry *entry);

/* When a present body takes the definition, and when it gives it up. */
void footprint_begin_use(footprint *total, footprint_entry *entry);
void footprint_end_use(footprint *total, footprint_entry *entry);

#endif
