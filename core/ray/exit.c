/* Where a ray last leaves a shape: where the same ray, run back from beyond it, first strikes. */
#include "core/ray/ray.h"

#include "core/shape/composite.h"

static double halfspace_exit(const col_shape *target, const col_pose *pose, const col_ray *ray) {
    convex halfspace;
    convex_place(&halfspace, target, pose);
    convex origin;
    convex_sphere(&origin, ray->origin, 0, halfspace.planar);
    convex_pair pair = pair_of(&origin, &halfspace);
    double height = vec_dot(halfspace.normal, pair.offset);
    double leaving = vec_dot(halfspace.normal, ray->direction);
    if (leaving > PARALLEL) {
        return -height / leaving;
    }
    return leaving < -PARALLEL || height <= pair.band ? INFINITY : 0;
}

static col_status bounded_exit(const col_shape *target, const col_pose *pose, const col_ray *ray,
                               col_work *work, double *exit) {
    bounds box = shape_bounds(target, pose);
    double clearance = CLEAR_BANDS * touching_band(bounds_magnitude(&box));
    double beyond = vec_dot(vec_sub(bounds_center(&box), ray->origin), ray->direction) +
                    2 * vec_length(bounds_half(&box)) + clearance;
    col_ray back = {vec_along(ray->origin, ray->direction, beyond), vec_negate(ray->direction),
                    INFINITY};
    col_ray_hit last;
    col_status status =
        shape_raycast(target, pose, &(ray_cast){&back, INFINITY, false, work}, &last);
    if (last.hit) {
        *exit = greater(*exit, beyond - last.distance);
    }
    return status;
}

/* An endless composite has no far side to come back from, so each of its parts is asked. */
typedef struct exit_walk {
    piece_walk walk;
    const col_pose *pose;
    const col_ray *ray;
    col_work *work;
    double exit;
    col_status status;
} exit_walk;

static void leave_part(piece_walk *walk, const composite_piece *piece) {
    exit_walk *state = (exit_walk *)walk;
    placed_shape part = shape_within(piece->shape, state->pose);
    state->status = shape_ray_exit(part.shape, &part.pose, state->ray, state->work, &state->exit);
    walk->finished = state->status != COL_OK;
}

static col_status endless_composite_exit(const col_shape *target, const col_pose *pose,
                                         const col_ray *ray, col_work *work, double *exit) {
    piece_walk everywhere = {.visit = leave_part, .query = {TREE_NEAR, .box = bounds_endless()}};
    exit_walk state = {everywhere, pose, ray, work, *exit, COL_OK};
    composite_walk(target, &state.walk);
    *exit = state.exit;
    return state.status;
}

col_status shape_ray_exit(const col_shape *target, const col_pose *pose, const col_ray *ray,
                          col_work *work, double *exit) {
    if (target->type == COL_HALFSPACE) {
        *exit = greater(*exit, halfspace_exit(target, pose, ray));
        return COL_OK;
    }
    if (shape_is_composite(target) && bounds_are_endless(&composite_of(target)->box)) {
        return endless_composite_exit(target, pose, ray, work, exit);
    }
    return bounded_exit(target, pose, ray, work, exit);
}
