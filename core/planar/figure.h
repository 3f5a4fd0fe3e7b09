/* A 2D shape as placed in doubles: a straight-edged core, and a radius swept over it. */
#ifndef CORE_PLANAR_FIGURE_H
#define CORE_PLANAR_FIGURE_H

#include "core/planar/border.h"

/* By what the core is, whatever the shape was called: a flat triangle is a segment. */
typedef enum figure_kind {
    FIGURE_POINT,
    FIGURE_SEGMENT,
    FIGURE_POLYGON,
    FIGURE_LINE,
    FIGURE_HALFPLANE
} figure_kind;

typedef struct figure {
    figure_kind kind;
    double radius;          /* only a point or a segment has one */
    const col_vec *corners; /* counter-clockwise, none repeated or collinear */
    size_t count;           /* 0 if it is endless */
    border edge;            /* the line that it lies on, or that bounds it; not for a polygon */
} figure;

/* How many points figure_place needs room for. */
size_t figure_room(const col_shape *shape);

/* For any 2D shape but a composite. The figure borrows `room`. */
figure figure_place(const col_shape *shape, col_vec *room);

/* From corners as polygon_corners gives them, which it borrows. */
figure figure_of_corners(const col_vec *corners, size_t count);

static inline bool figure_is_endless(const figure *shape) {
    return shape->kind >= FIGURE_LINE;
}

/* Counting on past the last corner leads round to the first. */
static inline col_vec figure_corner(const figure *shape, size_t index) {
    return shape->corners[index % shape->count];
}

static inline size_t figure_side_count(const figure *shape) {
    return shape->kind == FIGURE_POLYGON ? shape->count : 1;
}

/* The line of the side that starts at corner `index`. */
static inline border figure_side(const figure *shape, size_t index) {
    if (shape->kind != FIGURE_POLYGON) {
        return shape->edge;
    }
    return border_through(figure_corner(shape, index), figure_corner(shape, index + 1));
}

/* The point of a circle's or capsule's core that is nearest to `point`. */
col_vec figure_axis_point(const figure *round, col_vec point);

#endif
