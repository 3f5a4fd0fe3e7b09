/* Brings one convex shape up to another along a straight line: what sweeps and rays share. */
#ifndef CORE_PAIR_APPROACH_H
#define CORE_PAIR_APPROACH_H

#include "core/pair/simplex.h"

typedef enum arrival { NEVER_ARRIVES, ARRIVES, STARTS_THERE } arrival;

typedef struct approach {
    double time;
    col_vec position; /* the pair's offset then */
    col_vec normal;
    simplex hull; /* the feature of the difference that was reached */
} approach;

/*
 * Finds when the shapes first touch, by `limit`; with a negative radius, when the cores do. With
 * `grazing`, passing within the touching band is enough. A pair that is not round needs it, as
 * the band is all that gives its touch a direction.
 */
arrival approach_until_touch(convex_pair *pair, col_vec velocity, bool grazing, double limit,
                             approach *state);

static inline bool pair_is_round(const convex_pair *pair) {
    return pair->radius > CLEAR_BANDS * pair->band;
}

/* Proves from its touching points that a round pair, touching at `time`, goes on to overlap. */
static inline bool cuts_ball(const convex_pair *pair, col_vec normal, col_vec motion, double time) {
    col_vec away = vec_scale(normal, pair->radius);
    double nearest = clamp(-vec_dot(away, motion) / vec_square(motion), 0, 1 - time);
    return vec_square(vec_along(away, motion, nearest)) < square(pair->radius - 2 * pair->band);
}

#endif
