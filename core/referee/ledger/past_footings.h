/*
 * Where and when a mover had the footing that its arcs come from. No verdict depends on these: they
 * are kept only to say why a claim was too high.
 */
#ifndef CORE_REFEREE_LEDGER_PAST_FOOTINGS_H
#define CORE_REFEREE_LEDGER_PAST_FOOTINGS_H

#include "core/referee/rules.h"

enum { MAX_PAST_FOOTINGS = 4 };

typedef struct past_footing {
    col_vec place; /* at which the mover would stand */
    double time;
} past_footing;

/* Oldest first, and each lower than the one before when it was added, since later footing that is
 * as high is better.
 */
typedef struct past_footings {
    int count;
    past_footing items[MAX_PAST_FOOTINGS];
} past_footings;

static inline void past_footings_copy(past_footings *copy, const past_footings *footings) {
    copy->count = footings->count;
    copy->items[0] = footings->items[0];
    if (footings->count > 1) {
        *copy = *footings;
    }
}

/* The latest is still under the mover, and has moved by `carry`. */
static inline void past_footings_renew(past_footings *footings, col_vec carry, double time) {
    if (footings->count > 0) {
        past_footing *latest = &footings->items[footings->count - 1];
        *latest = (past_footing){vec_add(latest->place, carry), time};
    }
}

static inline void past_footings_keep_latest(past_footings *footings) {
    if (footings->count > 1) {
        footings->items[0] = footings->items[footings->count - 1];
        footings->count = 1;
    }
}

void past_footings_add(past_footings *footings, const rules *rule, col_vec place, double time);

/* The one from which a jump can be highest at `position` by now. There must be one. */
past_footing past_footings_best(const past_footings *footings, const rules *rule, col_vec position);

#endif
