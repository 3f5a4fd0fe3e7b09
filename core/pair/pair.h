/*
 * Queries on two convex shapes.
 *
 * They work on the difference of the cores: every offset of b less every offset of a. The cores
 * meet when the offset of a's centre from b's lies in that set, so each query is one about a point
 * and a convex set. The radii are added at the end.
 */
#ifndef CORE_PAIR_PAIR_H
#define CORE_PAIR_PAIR_H

#include "core/math/tolerance.h"
#include "core/shape/convex.h"

typedef struct convex_pair {
    const convex *a, *b;
    col_vec offset;     /* a's centre less b's */
    double radius;      /* of both */
    double size;        /* of both cores */
    double band;        /* the touching band here */
    int64_t effort;     /* units of work done so far */
    bool out_of_memory; /* the answer is not to be trusted */
} convex_pair;

typedef struct separation {
    double distance; /* -INFINITY if the overlap has no end */
    col_vec normal;
    col_vec on_b; /* relative to b's centre */
} separation;

typedef struct passage {
    double fraction;
    bool started_overlapping;
    separation touch; /* at that fraction, with b at rest */
} passage;

typedef enum relation {
    APART,
    TOUCHING,
    SUNK,     /* deeper than the touching band */
    UNDECIDED /* a closed form leaves it to the general path */
} relation;

typedef enum outcome { MISSES, HITS, DECLINED } outcome;

static inline convex_pair pair_of(const convex *a, const convex *b) {
    return (convex_pair){
        .a = a,
        .b = b,
        .offset = vec_sub(a->center, b->center),
        .radius = a->radius + b->radius,
        .size = a->size + b->size,
        .band = touching_band(greater(convex_magnitude(a), convex_magnitude(b))),
        .effort = 1,
    };
}

static inline double pair_tolerance(const convex_pair *pair) {
    return CONVERGED * (pair->size + fabs(pair->radius)) + NEGLIGIBLE_LENGTH;
}

static inline relation relation_at(const convex_pair *pair, double distance) {
    return (relation)((distance <= pair->band) + (distance < -pair->band));
}

/* Touching counts as overlap when neither shape has volume. */
static inline bool relation_overlaps(const convex_pair *pair, relation found) {
    if (found != TOUCHING) {
        return found == SUNK;
    }
    return pair->radius >= 0 && !convex_is_solid(pair->a) && !convex_is_solid(pair->b);
}

relation pair_collide(convex_pair *pair);

/* False, with no result, only if they are farther apart than `reach`. */
bool pair_contact(convex_pair *pair, double reach, separation *result);

/* `motion` is a's, relative to b. It may miss a hit later than `limit`. */
bool pair_sweep(convex_pair *pair, col_vec motion, double limit, passage *result);

#endif
