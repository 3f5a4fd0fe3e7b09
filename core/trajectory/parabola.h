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

/* The length of a rise and the fall that undoes it. Later positions are rounded at this size. */
static inline double parabola_detour(const parabola *path) {
    double rising = -vec_dot(path->velocity, path->gravity);
    if (rising <= 0) {
        return 0;
    }
    double flight = lesser(2 * rising / vec_dot(path->gravity, path->gravity), path->seconds);
    return flight * vec_length(path->velocity);
}

#endif
