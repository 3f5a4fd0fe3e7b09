/*
 * Rays against spheres, capsules, boxes, lozenges and halfspaces. Whether and where a ray enters
 * is decided on the shape grown by the touching band; the distance is that of the shape itself.
 */
#include "core/pair/closed_forms.h"
#include "core/base/cpu.h"
#include "core/ray/convex_ray.h"

/* The normal at `point` of a ball about zero. One too small to have a side faces the ray. */
static col_vec ball_normal(col_vec point, double radius, const local_ray *ray, col_vec heading) {
    return vec_unit(radius > ray->band ? point : vec_negate(heading));
}

/* Measures from the point abreast of the centre, which keeps its digits at any range. */
static outcome ray_ball(const local_ray *ray, col_vec center, double radius, strike *result) {
    col_vec origin = vec_sub(ray->origin, center);
    double abreast = -vec_dot(origin, ray->direction);
    col_vec aside = vec_along(origin, ray->direction, abreast);
    if (abreast < 0 || vec_square(aside) > square(radius + ray->band)) {
        return MISSES;
    }
    double early = sqrt(greater(square(radius) - vec_square(aside), 0));
    col_vec point = vec_along(aside, ray->direction, -early);
    *result = (strike){abreast - early, ball_normal(point, radius, ray, ray->direction), false};
    return HITS;
}

outcome ray_sphere(const local_ray *ray, double radius, strike *result) {
    if (vec_square(ray->origin) <= square(radius + ray->band)) {
        return DECLINED;
    }
    return ray_ball(ray, vec_all(0), radius, result);
}

/* Whether the ray's line is well beyond `reach` of an axis's line. It takes no division. */
static bool passes_wide(const local_ray *ray, col_vec axis, double reach) {
    col_vec across = vec_cross(ray->direction, axis);
    double size = vec_square(across);
    bool is_askew = size > WELL_CONDITIONED * vec_square(axis);
    bool is_beyond =
        square(vec_dot(ray->origin, across)) > square(reach + CLEAR_BANDS * ray->band) * size;
    return is_askew & is_beyond;
}

outcome ray_capsule(const local_ray *ray, col_vec half_axis, double radius, strike *result) {
    if (passes_wide(ray, half_axis, radius)) {
        return MISSES;
    }
    double grown = square(radius + ray->band);
    if (vec_square(vec_sub(ray->origin, segment_nearest(half_axis, ray->origin))) <= grown) {
        return DECLINED;
    }
    double half_length = vec_length(half_axis);
    col_vec axis = vec_unit_or(half_axis, vec(0, 1, 0));
    col_vec heading = vec_across(ray->direction, axis);
    double rate = vec_square(heading);
    double along_axis = vec_dot(ray->origin, axis);
    if (rate > square(PARALLEL)) {
        /* Seen along the axis, the side is a circle. */
        col_vec origin = vec_across(ray->origin, axis);
        double abreast = -vec_dot(origin, heading) / rate;
        col_vec aside = vec_along(origin, heading, abreast);
        if (vec_square(aside) > grown) {
            return MISSES;
        }
        if (rate < square(WELL_CONDITIONED)) {
            return DECLINED;
        }
        double entry = abreast - sqrt((grown - vec_square(aside)) / rate);
        along_axis += greater(entry, 0) * vec_dot(ray->direction, axis);
        if (entry > 0 && fabs(along_axis) <= half_length) {
            double early = sqrt(greater(square(radius) - vec_square(aside), 0) / rate);
            col_vec point = vec_along(aside, heading, -early);
            *result = (strike){abreast - early, ball_normal(point, radius, ray, heading), false};
            return HITS;
        }
    }
    return ray_ball(ray, vec_scale(half_axis, copysign(1, along_axis)), radius, result);
}

/* It picks the face by arithmetic, as a branch for each would be a coin toss to the CPU. */
static outcome ray_slabs(const local_ray *ray, const convex *box, col_vec half_extents,
                         strike *result) {
    double entry = -INFINITY;
    double exit = INFINITY;
    double speeds[3];
    double to_faces[3];
    int face = 0;
#pragma GCC unroll 3
    for (int axis = 0; axis < 3; axis++) {
        double origin = vec_dot(box->axes.axis[axis], ray->origin);
        double speed = vec_dot(box->axes.axis[axis], ray->direction);
        double half = vec_coordinate(half_extents, axis);
        double sign = copysign(1, speed);
        speeds[axis] = speed;
        to_faces[axis] = -sign * origin - half;
        if (fabs(speed) <= PARALLEL) {
            exit = fabs(origin) > half + ray->band ? -INFINITY : exit;
            continue;
        }
        double arrival = (to_faces[axis] - ray->band) / fabs(speed);
        exit = lesser(exit, (half - sign * origin + ray->band) / fabs(speed));
        face += (axis - face) * (arrival > entry);
        entry = greater(arrival, entry);
    }
    if (greater(entry, 0) > exit) {
        return MISSES;
    }
    *result = (strike){lesser(to_faces[face] / fabs(speeds[face]), exit),
                       vec_scale(box->axes.axis[face], -copysign(1, speeds[face])), false};
    return entry > 0 ? HITS : DECLINED;
}

outcome ray_box(const local_ray *ray, const convex *box, strike *result) {
    return ray_slabs(ray, box, box->half_extents, result);
}

/* A lozenge is a slab over its rectangle, and a capsule along each side. */
NOT_INLINED outcome ray_lozenge(const local_ray *ray, const convex *lozenge, strike *result) {
    col_vec half = lozenge->half_extents;
    const col_vec spans[2] = {vec_scale(lozenge->axes.axis[0], half.x),
                              vec_scale(lozenge->axes.axis[1], half.y)};
    outcome best = ray_slabs(ray, lozenge, vec(half.x, half.y, lozenge->radius), result);
    for (int side = 0; side < 4 && best != DECLINED; side++) {
        local_ray shifted = *ray;
        shifted.origin = vec_along(ray->origin, spans[side / 2], side % 2 ? -1 : 1);
        strike other;
        outcome found = ray_capsule(&shifted, spans[1 - side / 2], lozenge->radius, &other);
        if (found == DECLINED) {
            return DECLINED;
        }
        if (found == HITS && (best == MISSES || other.distance <= result->distance)) {
            best = HITS;
            *result = other;
        }
    }
    return best;
}

outcome ray_halfspace(const local_ray *ray, col_vec normal, strike *result) {
    double height = vec_dot(normal, ray->origin);
    double closing = -vec_dot(normal, ray->direction);
    if (height <= ray->band) {
        return DECLINED;
    }
    if (closing <= PARALLEL) {
        return MISSES;
    }
    *result = (strike){height / closing, normal, false};
    return HITS;
}
