/* The pair queries on shapes of any kind: each gives the answer of the piece that decides it. */
#ifndef CORE_PAIR_QUERIES_H
#define CORE_PAIR_QUERIES_H

#include "core/pair/pieces.h"

/* Checks what every public pair query asks of its shapes. */
static inline col_status pair_check(const col_shape *a, const col_shape *b, bool allows_lines) {
    if (a->dimensions != b->dimensions) {
        return COL_MIXED_DIMENSIONS;
    }
    bool has_line = a->type == COL_LINE || b->type == COL_LINE;
    return has_line && !allows_lines ? COL_UNSUPPORTED : COL_OK;
}

/* Distances this close are equal, among coordinates the size of `point`'s and `length`. */
static inline double tie_margin(col_vec point, double length) {
    return TIE * (vec_magnitude(point) + fabs(length) + 1);
}

/* Whether a value beats the best so far, or ties with it and came first in its shape. */
static inline bool wins(double value, double best, double margin, uint64_t order,
                        uint64_t best_order) {
    return value < best - margin || (value <= best + margin && order < best_order);
}

static inline col_contact_result contact_result_of(const convex_pair *pair, const separation *gap,
                                                   bool overlap, col_piece piece) {
    bool endless = gap->distance == -INFINITY;
    col_vec point_b = vec_add(pair->b->center, gap->on_b);
    return (col_contact_result){
        .overlap = overlap,
        .touching = fabs(gap->distance) <= pair->band,
        .endless = endless,
        .distance = gap->distance,
        .normal = gap->normal,
        .point_a = endless ? point_b : vec_along(point_b, gap->normal, gap->distance),
        .point_b = point_b,
        .piece = piece,
    };
}

static inline col_sweep_hit sweep_hit_of(const convex_pair *pair, const passage *found,
                                         col_piece piece) {
    return (col_sweep_hit){
        .hit = true,
        .started_overlapping = found->started_overlapping,
        .endless = found->touch.distance == -INFINITY,
        .fraction = found->fraction,
        .point = vec_add(pair->b->center, found->touch.on_b),
        .normal = found->touch.normal,
        .piece = piece,
    };
}

col_status shapes_collide(const operand *a, const operand *b, col_work *work,
                          col_collision *result);

/* The distance is INFINITY if they are farther apart than `reach`, and -INFINITY if endless. */
col_status shapes_contact(const operand *a, const operand *b, double reach, col_work *work,
                          col_contact_result *result);

/* With b at rest. It may miss a hit later than `limit`. */
col_status shapes_sweep(const operand *a, const operand *b, col_vec motion, double limit,
                        col_work *work, col_sweep_hit *result);

#endif
