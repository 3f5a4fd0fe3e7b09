/* The stretches of a straight motion over which two shapes of many pieces overlap. */
#ifndef CORE_TRIGGERS_VISITS_H
#define CORE_TRIGGERS_VISITS_H

#include "core/pair/pieces.h"

/* As fractions of the motion. */
typedef struct visit {
    double from, to;
} visit;

typedef struct visits {
    visit *items;
    size_t count, capacity;
} visits;

/* In order, with a gap between each and the next. `motion` is a's. The caller frees `items`. */
col_status visits_find(const operand *a, const operand *b, col_vec motion, col_work *work,
                       visits *found);

#endif
