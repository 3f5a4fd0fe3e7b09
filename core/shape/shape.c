/* Constructing, checking and counting the holders of shapes. */
#include "core/shape/shape.h"

#include "core/shape/composite.h"
#include "core/shape/convex.h"

#include <stdlib.h>

col_shape shape_blank(col_shape_type type, int dimensions) {
    return (col_shape){
        .type = type, .dimensions = dimensions, .pose = pose_at(vec_all(0)), .as.reserved = {0}};
}

static col_shape with_extents(col_shape_type type, col_vec half_extents, double radius) {
    col_shape shape = shape_blank(type, 3);
    shape.as.half_extents = half_extents;
    shape.radius = radius;
    return shape;
}

static col_shape with_ends(col_shape_type type, col_vec start, col_vec end, double radius) {
    col_shape shape = shape_blank(type, 3);
    shape.as.points[0] = start;
    shape.as.points[1] = end;
    shape.radius = radius;
    return shape;
}

col_shape col_point(col_vec position) {
    col_shape shape = shape_blank(COL_POINT, 3);
    shape.pose.position = position;
    return shape;
}

col_shape col_sphere(double radius) {
    return with_extents(COL_SPHERE, vec_all(0), radius);
}

col_shape col_box(col_vec half_extents) {
    return with_extents(COL_BOX, half_extents, 0);
}

col_shape col_obb(col_vec half_extents) {
    return with_extents(COL_OBB, half_extents, 0);
}

col_shape col_lozenge(double half_width, double half_height, double radius) {
    return with_extents(COL_LOZENGE, vec(half_width, half_height, 0), radius);
}

static col_shape with_rim(col_shape_type type, double radius, double height) {
    col_shape shape = shape_blank(type, 3);
    shape.as.round.radius = radius;
    shape.as.round.height = height;
    return shape;
}

col_shape col_cylinder(double radius, double height) {
    return with_rim(COL_CYLINDER, radius, height);
}

col_shape col_cone(double radius, double height) {
    return with_rim(COL_CONE, radius, height);
}

col_shape col_aabb(col_vec min, col_vec max) {
    col_shape shape = shape_blank(COL_AABB, 3);
    shape.as.corners.min = min;
    shape.as.corners.max = max;
    return shape;
}

col_shape col_capsule(col_vec start, col_vec end, double radius) {
    return with_ends(COL_CAPSULE, start, end, radius);
}

col_shape col_segment(col_vec start, col_vec end) {
    return with_ends(COL_SEGMENT, start, end, 0);
}

col_shape col_line(col_vec first, col_vec second) {
    return col_2d(with_ends(COL_LINE, first, second, 0));
}

col_shape col_triangle(col_vec first, col_vec second, col_vec third) {
    col_shape shape = with_ends(COL_TRIANGLE, first, second, 0);
    shape.as.points[2] = third;
    return shape;
}

col_shape col_halfspace(col_vec normal, double offset) {
    col_shape shape = shape_blank(COL_HALFSPACE, 3);
    shape.as.plane.normal = normal;
    shape.as.plane.offset = offset;
    return shape;
}

col_shape col_2d(col_shape shape) {
    shape.dimensions = 2;
    return shape;
}

static atomic_size_t *holders_of(const col_shape *shape) {
    if (shape_is_composite(shape)) {
        return &composite_of(shape)->holders;
    }
    return shape->type == COL_HULL ? &shape->as.hull->holders : NULL;
}

void col_shape_retain(const col_shape *shape) {
    atomic_size_t *holders = holders_of(shape);
    if (holders) {
        atomic_fetch_add(holders, 1);
    }
}

void col_shape_release(const col_shape *shape) {
    atomic_size_t *holders = holders_of(shape);
    if (!holders || atomic_fetch_sub(holders, 1) > 1) {
        return;
    }
    if (shape_is_composite(shape)) {
        composite_of(shape)->kind->destroy(composite_of(shape));
    } else {
        free(shape->as.hull);
    }
}

bool points_are_valid(const col_vec *points, size_t count, int dimensions) {
    for (size_t i = 0; i < count; i++) {
        if (!vec_is_valid(points[i], dimensions)) {
            return false;
        }
    }
    return true;
}

static bool box_is_valid(col_vec min, col_vec max, int dimensions) {
    return vec_is_valid(min, dimensions) && vec_is_valid(max, dimensions) &&
           vec_equal(vec_min(min, max), min);
}

static bool plane_is_valid(col_vec normal, double offset, int dimensions) {
    return col_vec_normalize(&normal) == COL_OK && vec_is_valid(normal, dimensions) &&
           length_is_valid(fabs(offset));
}

static bool members_are_valid(const col_shape *shape, int dimensions) {
    const col_vec *points = shape->as.points;
    switch (shape->type) {
    case COL_POINT:
    case COL_SPHERE:
        return true;
    case COL_BOX:
    case COL_OBB:
        return box_is_valid(vec_all(0), shape->as.half_extents, dimensions);
    case COL_LOZENGE:
        return dimensions == 3 && box_is_valid(vec_all(0), shape->as.half_extents, 2);
    case COL_CYLINDER:
    case COL_CONE:
        return dimensions == 3 && length_is_valid(shape->as.round.radius) &&
               length_is_valid(shape->as.round.height);
    case COL_AABB:
        return box_is_valid(shape->as.corners.min, shape->as.corners.max, dimensions);
    case COL_CAPSULE:
    case COL_SEGMENT:
        return points_are_valid(points, 2, dimensions);
    case COL_LINE:
        return dimensions == 2 && points_are_valid(points, 2, dimensions);
    case COL_TRIANGLE:
        return points_are_valid(points, 3, dimensions);
    case COL_HALFSPACE:
        return plane_is_valid(shape->as.plane.normal, shape->as.plane.offset, dimensions);
    case COL_HULL:
        return shape->as.hull && shape->as.hull->dimensions == dimensions;
    default:
        return shape_is_composite(shape) && composite_is_valid(shape);
    }
}

col_status col_shape_check(const col_shape *shape) {
    int dimensions = shape->dimensions;
    bool round =
        shape->type == COL_SPHERE || shape->type == COL_CAPSULE || shape->type == COL_LOZENGE;
    bool valid = (dimensions == 2 || dimensions == 3) && pose_is_valid(&shape->pose, dimensions) &&
                 (round ? length_is_valid(shape->radius) : shape->radius == 0) &&
                 members_are_valid(shape, dimensions);
    return valid ? COL_OK : COL_INVALID;
}

FOR_EACH_CPU __attribute__((flatten)) static bounds bounds_of_convex(const col_shape *shape,
                                                                     const col_pose *pose) {
    convex placed;
    convex_place(&placed, shape, pose);
    return convex_bounds(&placed);
}

bounds shape_bounds(const col_shape *shape, const col_pose *pose) {
    if (shape_is_composite(shape)) {
        bounds box = composite_box(shape);
        return bounds_placed(&box, pose);
    }
    return bounds_of_convex(shape, pose);
}
