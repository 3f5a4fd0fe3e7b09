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

col_status shapes_collide(const operand *a, const operand *b, col_work *work,
                          col_collision *result);

/* The distance is INFINITY if they are farther apart than `reach`, and -INFINITY if endless. */
col_status shapes_contact(const operand *a, const operand *b, double reach, col_work *work,
                          col_contact_result *result);

/* With b at rest. It may miss a hit later than `limit`. */
col_status shapes_sweep(const operand *a, const operand *b, col_vec motion, double limit,
                        col_work *work, col_sweep_hit *result);

#endif
