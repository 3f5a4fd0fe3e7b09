/* Rays against shapes of any kind. */
#ifndef CORE_RAY_RAY_H
#define CORE_RAY_RAY_H

#include "core/pair/pieces.h"

typedef struct ray_cast {
    const col_ray *ray;
    double limit; /* the greatest distance of interest */
    bool any;     /* the first hit found will do */
    col_work *work;
} ray_cast;

bool ray_is_valid(const col_ray *ray, int dimensions);

/* The query that finds what a ray may meet in a tree. */
tree_query ray_query(col_vec origin, col_vec direction);

/* `pose` takes the place of the target's own. A hit past the cast's limit may be missed. */
col_status shape_raycast(const col_shape *target, const col_pose *pose, const ray_cast *cast,
                         col_ray_hit *result);

col_status shape_raycast_any(const col_shape *target, const col_pose *pose, const col_ray *ray,
                             col_work *work, bool *hit);

/* Raises `exit` to where the endless ray last leaves the target: INFINITY if it never does. */
col_status shape_ray_exit(const col_shape *target, const col_pose *pose, const col_ray *ray,
                          col_work *work, double *exit);

#endif
