/*
 * Rules out, eight at a time, the obstacles that a moving shape cannot touch. It is a separating
 * axis test in floats: along x, y and z, and for a triangle along its normal and outward from each
 * edge. It only culls, with a margin for its rounding, so no answer depends on it.
 */
#ifndef CORE_REFEREE_GEOMETRY_SIEVE_H
#define CORE_REFEREE_GEOMETRY_SIEVE_H

#include "core/shape/convex.h"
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
    _Alignas(32) float min[3][SIEVE_LANES];
    float max[3][SIEVE_LANES];
    sieve_plane planes[SIEVE_PLANES]; /* the face, and then the edges */
    float back[SIEVE_LANES];          /* the least offset along the face's normal */
} sieve;

/* What a sieve is made of: a triangle for each obstacle, with each corner in a list of its own. */
typedef union sieve_input {
    four_floats corners[3][SIEVE_LANES];
    float coordinates[3][SIEVE_LANES][4];
} sieve_input;

/* A shape on its way, held both by a box and by a swept capsule. Both have the same middle. */
typedef struct sieve_query {
    four_floats middle;
    four_floats half_extents;
    four_floats half_axis, half_motion;
    float radius;
} sieve_query;

static inline void sieve_set_triangle(sieve_input *input, size_t lane,
                                      const four_floats corners[3]) {
    input->corners[0][lane] = corners[0];
    input->corners[1][lane] = corners[1];
    input->corners[2][lane] = corners[2];
}

/* Any shape but a triangle is known only by its bounds, which may be endless. */
void sieve_set_convex(sieve_input *input, size_t lane, const convex *shape, col_vec origin);

/* Of the first `count` lanes, or of all if there are fewer. The rest are overwritten. */
void sieve_make(sieve *block, sieve_input *input, size_t count);

/* Adds a margin all round, and a little more for rounding. */
static inline void sieve_query_widen(sieve_query *query, float margin) {
    four_floats size = floats_abs(query->middle) + query->half_extents + margin;
    margin += SIEVE_SLACK * (size[0] + size[1] + size[2]);
    query->half_extents += margin;
    query->radius += margin;
}

/* A bit for each lane that the shape may touch. Those that were never set mean nothing. */
unsigned sieve_sift(const sieve *block, const sieve_query *query);

#endif
