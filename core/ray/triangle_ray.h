/* A ray against a 3D triangle: the inner loop of every mesh. */
#ifndef CORE_RAY_TRIANGLE_RAY_H
#define CORE_RAY_TRIANGLE_RAY_H

#include "core/math/exact.h"
#include "core/ray/convex_ray.h"

/*
 * Declines a ray that passes near an edge or starts near the plane. The general path then counts
 * whatever comes within the band as a hit, so no ray slips between two triangles.
 */
static inline outcome ray_triangle(const local_ray *ray, col_vec a, col_vec b, col_vec c,
                                   strike *result) {
    col_vec first = vec_sub(b, a);
    col_vec second = vec_sub(c, a);
    col_vec reach = vec_sub(ray->origin, a);
    /* Each is the ray's distance from an edge's line, times at most that edge's length. */
    col_vec moment = vec_cross(reach, ray->direction);
    double past_second = vec_dot(second, moment);
    double past_first = -vec_dot(first, moment);
    double past_third =
        -vec_dot(vec_cross(first, second), ray->direction) - past_first - past_second;
    double least = lesser(past_first, lesser(past_second, past_third));
    double most = greater(past_first, greater(past_second, past_third));
    double margin = 4 * ray->band * (vec_length_bound(first) + vec_length_bound(second));
    if (lesser(-least, most) > margin) {
        return MISSES;
    }
    if (greater(least, -most) <= margin) {
        return DECLINED;
    }
    col_vec normal = triangle_normal(a, b, c);
    double height = vec_dot(normal, reach);
    double length = vec_length(normal);
    if (fabs(height) <= 2 * ray->band * length) {
        return DECLINED;
    }
    double distance = -height / vec_dot(normal, ray->direction);
    *result = (strike){distance, vec_scale(normal, copysign(1 / length, height)), false};
    return distance > 0 ? HITS : MISSES;
}

#endif
