/* Turns each kind of convex shape into a core and a radius. */
#include "core/shape/convex.h"

#include "core/math/tolerance.h"
#include "core/shape/curved.h"

static void place_segment(convex *placed, const col_vec *ends, const col_pose *pose) {
    col_vec middle = vec_middle(ends[0], ends[1]);
    col_vec half_axis = vec_scale(vec_sub(ends[1], ends[0]), 0.5);
    placed->kind = CORE_SEGMENT;
    placed->center = vec_is_zero(middle) ? pose->position : pose_outward(pose, middle);
    /* Most capsules lie along Y, which takes a third of the work to turn. */
    bool is_upright = fabs(half_axis.x) + fabs(half_axis.z) == 0;
    placed->half_axis = is_upright ? vec_scale(basis_of(pose->rotation).axis[1], half_axis.y)
                                   : quat_rotate(pose->rotation, half_axis);
    placed->size = vec_length_bound(half_axis);
}

/* A line through one point twice is that point. */
static void place_line(convex *placed, const col_vec *points, const col_pose *pose) {
    col_vec normal = vec_right(vec_sub(points[1], points[0]));
    placed->center = pose_outward(pose, points[0]);
    if (col_vec_normalize(&normal) == COL_OK) {
        placed->kind = CORE_LINE;
        placed->normal = quat_rotate(pose->rotation, normal);
    }
}

static void place_box(convex *placed, col_vec half_extents, const col_pose *pose) {
    placed->kind = CORE_BOX;
    placed->axes = basis_of(pose->rotation);
    placed->half_extents = half_extents;
    placed->size = half_extents.x + half_extents.y + half_extents.z;
}

static void place_aabb(convex *placed, bounds corners, const col_pose *pose) {
    place_box(placed, bounds_half(&corners), pose);
    placed->center = pose_outward(pose, bounds_center(&corners));
}

static void place_hull(convex *placed, const col_hull *hull, const col_pose *pose) {
    placed->kind = CORE_HULL;
    placed->axes = basis_of(pose->rotation);
    placed->center = vec_add(pose->position, basis_outward(&placed->axes, hull->center));
    placed->hull = hull;
    placed->size = hull->size;
}

static void place_halfspace(convex *placed, col_vec normal, double offset, const col_pose *pose) {
    col_vec_normalize(&normal);
    placed->kind = CORE_HALFSPACE;
    placed->normal = quat_rotate(pose->rotation, normal);
    placed->center = vec_along(pose->position, placed->normal, offset);
}

static void place_corners(convex *placed, col_vec first, col_vec to_second, col_vec to_third) {
    col_vec to_center = vec_scale(vec_add(to_second, to_third), 1.0 / 3);
    placed->kind = CORE_TRIANGLE;
    placed->type = COL_TRIANGLE;
    placed->planar = false;
    placed->hidden_sides = 0;
    placed->radius = 0;
    placed->size = greater(vec_length_bound(to_second), vec_length_bound(to_third));
    placed->center = vec_add(first, to_center);
    placed->corners[0] = vec_negate(to_center);
    placed->corners[1] = vec_sub(to_second, to_center);
    placed->corners[2] = vec_sub(to_third, to_center);
}

void convex_triangle(convex *placed, const frame *place, col_vec first, col_vec second,
                     col_vec third) {
    place_corners(placed, frame_outward(place, first),
                  basis_outward(&place->basis, vec_sub(second, first)),
                  basis_outward(&place->basis, vec_sub(third, first)));
}

void convex_triangle_at(convex *placed, col_vec position, col_vec first, col_vec second,
                        col_vec third) {
    place_corners(placed, vec_add(position, first), vec_sub(second, first), vec_sub(third, first));
}

static void place_triangle(convex *placed, const col_vec *corners, const col_pose *pose) {
    bool planar = placed->planar;
    frame place = frame_of(pose);
    convex_triangle(placed, &place, corners[0], corners[1], corners[2]);
    placed->planar = planar;
}

void convex_place(convex *placed, const col_shape *shape, const col_pose *pose) {
    convex_sphere(placed, pose->position, shape->radius, shape->dimensions == 2);
    placed->type = (uint8_t)shape->type;
    switch (shape->type) {
    case COL_BOX:
    case COL_OBB:
    case COL_LOZENGE:
        place_box(placed, shape->as.half_extents, pose);
        break;
    case COL_AABB:
        place_aabb(placed, (bounds){shape->as.corners.min, shape->as.corners.max}, pose);
        break;
    case COL_CAPSULE:
    case COL_SEGMENT:
        place_segment(placed, shape->as.points, pose);
        break;
    case COL_LINE:
        place_line(placed, shape->as.points, pose);
        break;
    case COL_TRIANGLE:
        place_triangle(placed, shape->as.points, pose);
        break;
    case COL_HULL:
        place_hull(placed, shape->as.hull, pose);
        break;
    case COL_CYLINDER:
    case COL_CONE:
        curved_place(placed, shape, pose);
        break;
    case COL_HALFSPACE:
        place_halfspace(placed, shape->as.plane.normal, shape->as.plane.offset, pose);
        break;
    default:
        break;
    }
}

static bool box_is_solid(const convex *box) {
    col_vec half = box->half_extents;
    double thinnest = lesser(lesser(half.x, half.y), box->planar ? INFINITY : half.z);
    return thinnest > PARALLEL * box->size;
}

bool convex_is_solid(const convex *shape) {
    if (shape->radius > PARALLEL * shape->size) {
        return true;
    }
    switch (shape->kind) {
    case CORE_TRIANGLE:
        return shape->planar && points_are_solid(shape->corners, 3, 2);
    case CORE_BOX:
        return box_is_solid(shape);
    case CORE_HULL:
        return shape->hull->solid;
    case CORE_CYLINDER:
    case CORE_CONE:
        return lesser(shape->rim_radius, shape->half_height) > PARALLEL * shape->size;
    default:
        return shape->kind == CORE_HALFSPACE;
    }
}

/* Bounds round the core's offsets. */
static bounds core_bounds(const convex *shape) {
    const col_vec *corners = shape->corners;
    switch (shape->kind) {
    case CORE_SEGMENT:
        return bounds_around(vec_all(0), vec_abs(shape->half_axis));
    case CORE_TRIANGLE:
        return bounds_of_triangle(corners[0], corners[1], corners[2]);
    case CORE_BOX:
        return bounds_around(vec_all(0), basis_extents(&shape->axes, shape->half_extents));
    case CORE_HULL: {
        col_vec middle = vec_sub(bounds_center(&shape->hull->box), shape->hull->center);
        return bounds_around(basis_outward(&shape->axes, middle),
                             basis_extents(&shape->axes, bounds_half(&shape->hull->box)));
    }
    case CORE_CYLINDER:
    case CORE_CONE:
        return curved_bounds(shape);
    default:
        return bounds_around(vec_all(0), vec_all(0));
    }
}

bounds convex_bounds(const convex *shape) {
    if (convex_is_endless(shape)) {
        return bounds_endless();
    }
    /* A negative radius shrinks the bounds, but a 2D shape has no thickness to lose. */
    double growth = shape->planar ? greater(shape->radius, 0) : shape->radius;
    bounds box = bounds_grown(core_bounds(shape), growth);
    return (bounds){vec_add(shape->center, box.min), vec_add(shape->center, box.max)};
}

bounds convex_bounds_in(const convex *shape, const frame *place) {
    convex seen = *shape;
    seen.center = frame_inward(place, shape->center);
    if (shape->kind == CORE_SEGMENT) {
        seen.half_axis = basis_inward(&place->basis, shape->half_axis);
    }
    for (int i = 0; i < 3; i++) {
        if (shape->kind == CORE_TRIANGLE) {
            seen.corners[i] = basis_inward(&place->basis, shape->corners[i]);
        } else if (convex_has_axes(shape)) {
            seen.axes.axis[i] = basis_inward(&place->basis, shape->axes.axis[i]);
        }
    }
    return convex_bounds(&seen);
}
