/* Places each kind of 2D shape. One that is neither turned nor moved keeps every bit. */
#include "core/planar/figure.h"

#include "core/shape/hull.h"
#include "core/shape/polygon.h"

#include <string.h>

enum { RECTANGLE_CORNERS = 4 };

static size_t most_points(const col_shape *shape) {
    return shape->type == COL_HULL ? shape->as.hull->count : RECTANGLE_CORNERS;
}

size_t figure_room(const col_shape *shape) {
    return 2 * most_points(shape) + 1;
}

static size_t rectangle_points(col_vec min, col_vec max, col_vec *points) {
    points[0] = min;
    points[1] = vec(max.x, min.y, 0);
    points[2] = max;
    points[3] = vec(min.x, max.y, 0);
    return RECTANGLE_CORNERS;
}

static size_t copy_points(const col_vec *given, size_t count, col_vec *points) {
    memcpy(points, given, count * sizeof *points);
    return count;
}

/* Points, in the shape's own frame, whose hull is its core. */
static size_t own_points(const col_shape *shape, col_vec *points) {
    switch (shape->type) {
    case COL_BOX:
    case COL_OBB:
        return rectangle_points(vec_negate(shape->as.half_extents), shape->as.half_extents, points);
    case COL_AABB:
        return rectangle_points(shape->as.corners.min, shape->as.corners.max, points);
    case COL_CAPSULE:
    case COL_SEGMENT:
    case COL_LINE:
        return copy_points(shape->as.points, 2, points);
    case COL_TRIANGLE:
        return copy_points(shape->as.points, 3, points);
    case COL_HULL:
        return copy_points(shape->as.hull->points, shape->as.hull->count, points);
    default:
        points[0] = vec_all(0);
        return 1;
    }
}

/* The normal is scaled by a power of two, not to unit length, which would bend it. */
static figure place_halfplane(const col_shape *shape) {
    col_vec given = shape->as.plane.normal;
    int exponent;
    frexp(vec_magnitude(given), &exponent);
    col_vec normal = vec(ldexp(given.x, 1 - exponent), ldexp(given.y, 1 - exponent), 0);
    border edge = {
        .tail = vec_right(quat_rotate(shape->pose.rotation, normal)),
        .anchor = shape->pose.position,
        .shift = shape->as.plane.offset * vec_length(normal),
    };
    return (figure){.kind = FIGURE_HALFPLANE, .edge = edge};
}

figure figure_of_corners(const col_vec *corners, size_t count) {
    figure shape = {.kind = FIGURE_POLYGON, .corners = corners, .count = count};
    if (count == 1) {
        shape.kind = FIGURE_POINT;
        shape.edge = (border){.head = vec(1, 0, 0), .anchor = corners[0]};
    } else if (count == 2) {
        shape.kind = FIGURE_SEGMENT;
        shape.edge = border_through(corners[0], corners[1]);
    }
    return shape;
}

figure figure_place(const col_shape *shape, col_vec *room) {
    if (shape->type == COL_HALFSPACE) {
        return place_halfplane(shape);
    }
    size_t count = own_points(shape, room);
    for (size_t i = 0; i < count; i++) {
        room[i] = pose_outward(&shape->pose, room[i]);
    }
    /* Rounding may have dented or flattened the outline, so its hull is taken afresh. */
    col_vec *corners = room + count;
    figure placed = figure_of_corners(corners, polygon_corners(room, count, corners));
    if (shape->type == COL_LINE && placed.kind == FIGURE_SEGMENT) {
        return (figure){.kind = FIGURE_LINE, .edge = placed.edge};
    }
    placed.radius = shape->radius;
    return placed;
}

col_vec figure_axis_point(const figure *round, col_vec point) {
    col_vec start = round->corners[0];
    col_vec axis = vec_sub(figure_corner(round, 1), start);
    double length_squared = vec_square(axis);
    double share = length_squared > 0 ? vec_dot(vec_sub(point, start), axis) / length_squared : 0;
    return vec_along(start, axis, clamp(share, 0, 1));
}
