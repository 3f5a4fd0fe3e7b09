/* What holds for every kind of shape. */
#ifndef CORE_SHAPE_SHAPE_H
#define CORE_SHAPE_SHAPE_H

#include "core/math/bounds.h"

/* A shape where it stands. `pose` takes the place of the shape's own. */
typedef struct placed_shape {
    const col_shape *shape;
    col_pose pose;
} placed_shape;

static inline placed_shape shape_within(const col_shape *shape, const col_pose *outer) {
    return (placed_shape){shape, pose_compose(outer, &shape->pose)};
}

/* The same pose, without a copy where the shape has none of its own. It may be put in `room`. */
static inline const col_pose *shape_pose_within(const col_shape *shape, const col_pose *outer,
                                                col_pose *room) {
    if (pose_is_identity(&shape->pose)) {
        return outer;
    }
    *room = pose_compose(outer, &shape->pose);
    return room;
}

/* Made of pieces: see composite.h. Every other shape is convex. */
static inline bool shape_is_composite(const col_shape *shape) {
    switch (shape->type) {
    case COL_MESH:
    case COL_COMPOUND:
    case COL_CONCAVE_POLYGON:
    case COL_POLYLINE:
    case COL_TILES:
    case COL_HEIGHTFIELD:
        return true;
    default:
        return false;
    }
}

col_shape shape_blank(col_shape_type type, int dimensions);
bool points_are_valid(const col_vec *points, size_t count, int dimensions);

/* Bounds round the shape at `pose`, which takes the place of its own. */
bounds shape_bounds(const col_shape *shape, const col_pose *pose);

#endif
