/* Directed lines in the 2D plane, and exact answers about them, for coordinates below 2^64. */
#ifndef CORE_PLANAR_BORDER_H
#define CORE_PLANAR_BORDER_H

#include "core/math/vec.h"

/*
 * The edge of the halfplane where (head - tail) x (point - anchor) + shift >= 0: its inside is on
 * its left. The direction is kept as two points, since their difference would be rounded.
 */
typedef struct border {
    col_vec tail, head;
    col_vec anchor;
    double shift;
} border;

static inline border border_through(col_vec from, col_vec to) {
    return (border){from, to, from, 0};
}

static inline border border_reversed(const border *line) {
    return (border){line->head, line->tail, line->anchor, -line->shift};
}

/* At right angles to `line`, through `point`. What lies ahead on `line` is inside. */
static inline border border_across(const border *line, col_vec point) {
    return (border){vec_right(line->tail), vec_right(line->head), point, 0};
}

/* Of unit length. */
col_vec border_direction(const border *line);

/* These give 1 for left, -1 for right, and 0 for neither. */
int border_side(const border *line, col_vec point);
int border_turn(const border *from, const border *to);
/* The side of `line` on which two others cross. They must not be parallel. */
int border_side_of_crossing(const border *line, const border *first, const border *second);

/* Where two that are not parallel cross, rounded once. */
col_vec border_crossing(const border *first, const border *second);

/* The point of `line` nearest to `point`, rounded once. */
col_vec border_foot(const border *line, col_vec point);

/* Two radii, kept apart because their sum would be rounded. */
typedef struct radii {
    double first, second;
} radii;

/* A distance less both radii. Its sign is exact. */
double clearance_from_border(const border *line, col_vec point, radii reach);
double clearance_from_point(col_vec other, col_vec point, radii reach);

#endif
