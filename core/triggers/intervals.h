/* The intervals of a straight motion over which two shapes of many pieces overlap. */
#ifndef CORE_TRIGGERS_INTERVALS_H
#define CORE_TRIGGERS_INTERVALS_H

#include "core/pair/pieces.h"

/* As fractions of the motion. */
typedef struct interval {
    double from, to;
} interval;

typedef struct intervals {
    interval *items;
    size_t count, capacity;
} intervals;

/* In order, with a gap between each and the next. `motion` is a's. The caller frees `items`. */
col_status intervals_find(const operand *a, const operand *b, col_vec motion, col_work *work,
                          intervals *found);

#endif
