/* Free flight: one stretch of a trajectory, between two bounces. */
#ifndef CORE_TRAJECTORY_PARABOLA_H
#define CORE_TRAJECTORY_PARABOLA_H

#include "core/math/vec.h"

typedef struct parabola {
    col_vec origin, velocity, gravity;
    double seconds;
} parabola;

/* From the origin. */
static inline col_vec parabola_travel(const parabola *path, double time) {
    return vec_scale(vec_along(path->velocity, path->gravity, time / 2), time);
}

static inline col_vec parabola_position(const parabola *path, double time) {
    return vec_add(path->origin, parabola_travel(path, time));
}

static inline col_vec parabola_velocity(const parabola *path, double time) {
    return vec_along(path->velocity, path->gravity, time);
}

#endif
