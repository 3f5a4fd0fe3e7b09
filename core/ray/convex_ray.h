/* An endless ray against one convex shape. */
#ifndef CORE_RAY_CONVEX_RAY_H
#define CORE_RAY_CONVEX_RAY_H

#include "core/pair/pair.h"

/* Where a ray hits, measured from its origin. */
typedef struct strike {
    double distance;
    col_vec normal;
    bool inside;
} strike;

/* A ray as its target sees it. */
typedef struct local_ray {
    col_vec origin; /* relative to the target's centre */
    col_vec direction;
    double band;
} local_ray;

/* `extent` is the size of the target's own coordinates. */
static inline local_ray ray_within(const col_ray *ray, const col_pose *pose, double extent) {
    local_ray local = {vec_sub(ray->origin, pose->position), ray->direction, 0};
    if (!quat_is_identity(pose->rotation)) {
        local.origin = quat_rotate(quat_inverse(pose->rotation), local.origin);
        local.direction = quat_rotate(quat_inverse(pose->rotation), local.direction);
    }
    local.band =
        touching_band(greater(vec_magnitude(ray->origin), vec_magnitude(pose->position) + extent));
    return local;
}

/* `pair` is the ray's origin, as a point, and the target. */
bool convex_raycast(convex_pair *pair, col_vec direction, strike *result);

/* Closed forms. Each declines a ray that starts inside or within the band of the surface. */
outcome ray_sphere(const local_ray *ray, double radius, strike *result);
outcome ray_capsule(const local_ray *ray, col_vec half_axis, double radius, strike *result);
outcome ray_box(const local_ray *ray, const convex *box, strike *result);
outcome ray_lozenge(const local_ray *ray, const convex *lozenge, strike *result);
outcome ray_curved(const local_ray *ray, const convex *target, strike *result);
outcome ray_halfspace(const local_ray *ray, col_vec normal, strike *result);

#endif
