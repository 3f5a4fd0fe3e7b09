/* Traces circles and capsules. A polygon's edges are read from its corners as they are needed. */
#include "core/planar/outline.h"

static const col_vec COMPASS[4] = {{1, 0, 0}, {0, 1, 0}, {-1, 0, 0}, {0, -1, 0}};

/* The first point of the compass that lies counter-clockwise of `direction`. */
static int next_on_compass(col_vec direction) {
    if (direction.x > 0 && direction.y >= 0) {
        return 1;
    }
    if (direction.y > 0) {
        return 2;
    }
    return direction.x < 0 ? 3 : 0;
}

static void add_arc(outline *traced, col_vec center, col_vec from, col_vec to) {
    double radius = traced->shape->radius;
    traced->round_edges[traced->count++] =
        (edge){vec_along(center, from, radius), vec_along(center, to, radius), center, radius};
}

/* The side from `start` to `end` of the axis, which faces `outward`, and the cap after it. */
static void add_half(outline *traced, col_vec start, col_vec end, col_vec outward) {
    double radius = traced->shape->radius;
    if (traced->shape->kind == FIGURE_SEGMENT) {
        traced->round_edges[traced->count++] = (edge){.start = vec_along(start, outward, radius),
                                                      .end = vec_along(end, outward, radius)};
    }
    col_vec from = outward;
    for (int i = next_on_compass(outward); vec_cross(outward, COMPASS[i]).z > 0; i = (i + 1) % 4) {
        add_arc(traced, end, from, COMPASS[i]);
        from = COMPASS[i];
    }
    add_arc(traced, end, from, vec_negate(outward));
}

void outline_trace(outline *traced, const figure *shape, col_vec origin) {
    traced->shape = shape;
    traced->origin = origin;
    traced->count = shape->radius > 0 ? 0 : figure_side_count(shape);
    if (shape->radius > 0) {
        col_vec start = vec_sub(shape->corners[0], origin);
        col_vec end = vec_sub(figure_corner(shape, 1), origin);
        col_vec outward = vec_right(border_direction(&shape->edge));
        add_half(traced, start, end, outward);
        add_half(traced, end, start, vec_negate(outward));
    }
}

edge outline_edge(const outline *traced, size_t index) {
    if (traced->shape->radius > 0) {
        return traced->round_edges[index];
    }
    return (edge){.start = vec_sub(figure_corner(traced->shape, index), traced->origin),
                  .end = vec_sub(figure_corner(traced->shape, index + 1), traced->origin)};
}
