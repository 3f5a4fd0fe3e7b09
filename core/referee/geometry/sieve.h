/*
 * Rules out, eight at a time, the obstacles that a moving shape cannot touch. It is a separating
 * axis test in floats: along x, y and z, and for a triangle along its normal and outward from each
 * edge. It only culls, with a margin for its rounding, so no answer depends on it.
 */
#ifndef CORE_REFEREE_GEOMETRY_SIEVE_H
#define CORE_REFEREE_GEOMETRY_SIEVE_H

#include <string.h>

#include "core/tree/float_box.h"

enum { SIEVE_LANES = 8, SIEVE_PLANES = 4 };

/* More than the rounding of a few sums of floats, as a share of their size. */
#define SIEVE_SLACK 0x1p-18F

typedef struct sieve_plane {
    float normal[3][SIEVE_LANES]; /* no longer than a unit; zero if there is no such plane */
    float front[SIEVE_LANES];     /* all of the obstacle lies behind this offset */
} sieve_plane;

/* Coordinates are relative to an origin near the shapes. */
typedef struct sieve {
    _Alignas(32) float corners[3][3][SIEVE_LANES];
    /* The rest follows from those. */
    float min[3][SIEVE_LANES], max[3][SIEVE_LANES];
    sieve_plane planes[SIEVE_PLANES]; /* the face, and then the edges */
    float back[SIEVE_LANES];          /* the least offset along the face's normal */
} sieve;

/* A shape on its way, held both by a box and by a swept capsule. Both have the same middle. */
typedef struct sieve_query {
    four_floats middle;
    four_floats half_extents;
    four_floats half_axis, half_motion;
    float radius;
} sieve_query;

static inline void sieve_set_triangle(sieve *block, size_t lane, const four_floats corners[3]) {
    for (int corner = 0; corner < 3; corner++) {
        for (int axis = 0; axis < 3; axis++) {
            block->corners[corner][axis][lane] = corners[corner][axis];
        }
    }
}

/* For any other obstacle. The box may be endless. */
void sieve_set_box(sieve *block, size_t lane, const bounds *box, col_vec origin);

/* Call it before the first lane is set, and sieve_prepare after the last. */
static inline void sieve_clear(sieve *block) {
    for (int corner = 0; corner < 3; corner++) {
        memset(block->corners[corner], 0, sizeof block->corners[corner]);
    }
}

void sieve_prepare(sieve *block);

/*
 * For a shape whose bounds are `box`. `half_axis` and `radius` give a capsule that holds it too,
 * round the middle of that box; the radius may be INFINITY. `margin` is for the touching band.
 */
static inline sieve_query sieve_query_of(const bounds *box, col_vec half_axis, double radius,
                                         col_vec motion, float margin) {
    four_floats half_motion = floats_of(motion) * 0.5F;
    four_floats middle = floats_of(bounds_center(box)) + half_motion;
    four_floats half = floats_of(bounds_half(box)) + floats_abs(half_motion);
    four_floats size = floats_abs(middle) + half;
    margin += SIEVE_SLACK * (size[0] + size[1] + size[2]);
    return (sieve_query){middle, half + margin, floats_of(half_axis), half_motion,
                         (float)radius + margin};
}

/* A bit for each lane that the shape may touch. Those that were never set mean nothing. */
unsigned sieve_sift(const sieve *block, const sieve_query *query);

#endif
