/*
 * Queries on two convex shapes.
 *
 * They work on the difference of the cores: every offset of b less every offset of a. The cores
 * meet when the offset of a's centre from b's lies in that set, so each query is one about a point
 * and a convex set. The radii are added at the end.
 */
#ifndef CORE_PAIR_PAIR_H
#define CORE_PAIR_PAIR_H

#include "core/base/work.h"
#include "core/math/tolerance.h"
#include "core/shape/convex.h"

typedef struct convex_pair {
    const convex *a, *b;
    col_vec offset;    /* a's centre less b's */
    double radius;     /* of both */
    double size;       /* of both cores */
    double band;       /* the touching band here */
    int64_t effort;    /* units of work done so far */
    int64_t paid;      /* the part of that which a long search has already taken from `work` */
    col_work *work;    /* or NULL */
    col_status status; /* unless it is COL_OK, the answer is not to be trusted */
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

static inline convex_pair pair_within(const convex *a, const convex *b, col_work *work) {
    return (convex_pair){
        .a = a,
        .b = b,
        .offset = vec_sub(a->center, b->center),
        .radius = a->radius + b->radius,
        .size = a->size + b->size,
        .band = touching_band(greater(convex_magnitude(a), convex_magnitude(b))),
        .effort = 1,
        .work = work,
    };
}

/* With no limit on its work. */
static inline convex_pair pair_of(const convex *a, const convex *b) {
    return pair_within(a, b, NULL);
}

/* For searches that can be long: pays as it goes. False once the pair has failed. */
static inline bool pair_may_go_on(convex_pair *pair) {
    const int64_t instalment = 4096;
    if (pair->status == COL_OK && pair->effort - pair->paid >= instalment) {
        pair->status = work_spend(pair->work, pair->effort - pair->paid) ? COL_OK : COL_TOO_COMPLEX;
        pair->paid = pair->effort;
    }
    return pair->status == COL_OK;
}

/* Pays for the rest, once the pair has been answered. */
static inline col_status pair_finish(const convex_pair *pair) {
    if (pair->status != COL_OK) {
        return pair->status;
    }
    return work_spend(pair->work, pair->effort - pair->paid) ? COL_OK : COL_TOO_COMPLEX;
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
/* The same for the two pieces alone, whatever seams they have: see seams.h. */
bool pair_separation(convex_pair *pair, double reach, separation *result);

/* `motion` is a's, relative to b. It may miss a hit later than `limit`. */
bool pair_sweep(convex_pair *pair, col_vec motion, double limit, passage *result);

#endif
