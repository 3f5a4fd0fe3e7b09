/*
 * Quick answers for particular pairs of cores; `a` is never of a later kind than `b`. Those for
 * bounded cores may decline, and do so wherever rounding or the touching rules could matter, which
 * leaves those cases to the general path alone.
 */
#ifndef CORE_PAIR_CLOSED_FORMS_H
#define CORE_PAIR_CLOSED_FORMS_H

#include "core/pair/general.h"

/* A verdict for a distance that is clear of the touching band. */
static inline relation clear_relation(const convex_pair *pair, double distance) {
    if (fabs(distance) <= CLEAR_BANDS * pair->band) {
        return UNDECIDED;
    }
    return distance > 0 ? APART : SUNK;
}

/* The same from the cores' squared distance, against the squared sum of the radii. */
static inline relation relation_by_square(const convex_pair *pair, double distance_squared) {
    double margin = CLEAR_BANDS * pair->band;
    bool apart = distance_squared > square(pair->radius + margin);
    bool sunk = distance_squared < square(pair->radius - margin);
    if (pair->radius < 0 || !(apart || (sunk && pair->radius > margin))) {
        return UNDECIDED;
    }
    return apart ? APART : SUNK;
}

/* `away` runs from b's nearest core point to a's. Declines if too short to give a sure normal. */
static inline outcome contact_by_nearest(const convex_pair *pair, col_vec away, col_vec on_core,
                                         separation *result) {
    double length_squared = vec_square(away);
    if (length_squared <= square(WELL_CONDITIONED * pair->size + NEGLIGIBLE_LENGTH)) {
        return DECLINED;
    }
    double length = sqrt(length_squared);
    *result = separation_of(pair, length, vec_scale(away, 1 / length), on_core);
    return HITS;
}

/* The point of a segment core nearest `offset`, both relative to its centre. */
static inline col_vec segment_nearest(col_vec half_axis, col_vec offset) {
    double length_squared = vec_square(half_axis);
    double share = length_squared > 0 ? vec_dot(offset, half_axis) / length_squared : 0;
    return vec_scale(half_axis, clamp(share, -1, 1));
}

relation collide_point_point(convex_pair *pair);
outcome contact_point_point(convex_pair *pair, separation *result);
outcome sweep_point_point(convex_pair *pair, col_vec motion, passage *result);
outcome contact_point_segment(convex_pair *pair, separation *result);
outcome contact_point_triangle(convex_pair *pair, separation *result);
relation collide_point_box(convex_pair *pair);
outcome contact_point_box(convex_pair *pair, separation *result);

relation collide_segment_segment(convex_pair *pair);
outcome contact_segment_segment(convex_pair *pair, separation *result);

relation collide_box_box(convex_pair *pair);

/* With an endless core there is no general path, and these never decline. */
outcome contact_with_halfspace(convex_pair *pair, separation *result);
outcome sweep_with_halfspace(convex_pair *pair, col_vec motion, passage *result);
relation collide_with_line(convex_pair *pair);

#endif
