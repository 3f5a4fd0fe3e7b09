/* A convex hull, held as its points: most queries need only the farthest one in a direction. */
#ifndef CORE_SHAPE_HULL_H
#define CORE_SHAPE_HULL_H

#include "core/math/bounds.h"

#include <stdatomic.h>

enum { HULL_LANES = 4 };

/* Points relative to the centre, laid out for vector instructions. The last may repeat. */
typedef struct hull_block {
    double x[HULL_LANES], y[HULL_LANES], z[HULL_LANES];
} hull_block;

/* The outward normals of a counter-clockwise 2D outline, on the two sides of one of its points. */
typedef struct outline_turn {
    col_vec before, after;
} outline_turn;

typedef struct hull_faces hull_faces;

struct col_hull {
    atomic_size_t holders;
    int dimensions;
    bool solid;     /* it has volume; in 2D, area */
    col_vec center; /* the mean of the points, which lies inside */
    double size;    /* no point is farther from the centre */
    bounds box;
    const outline_turn *turns; /* in a concave polygon's piece, the whole outline's at each point */
    bool avx2;
    size_t block_count;
    hull_block *blocks;      /* they follow the points */
    const hull_faces *faces; /* they follow the blocks, if it keeps any: see hull_faces.h */
    size_t count;
    /* In 2D only the corners, counter-clockwise: two if it is a segment, one if a point. */
    col_vec points[];
};

static inline size_t hull_block_count(size_t point_count) {
    return (point_count + HULL_LANES - 1) / HULL_LANES;
}

static inline col_vec hull_block_lane(const hull_block *block, size_t lane) {
    return vec(block->x[lane], block->y[lane], block->z[lane]);
}

static inline void hull_block_set(hull_block *block, size_t lane, col_vec value) {
    block->x[lane] = value.x;
    block->y[lane] = value.y;
    block->z[lane] = value.z;
}

/* A point, relative to the centre. */
static inline col_vec hull_offset(const col_hull *hull, size_t point) {
    return hull_block_lane(&hull->blocks[point / HULL_LANES], point % HULL_LANES);
}

size_t hull_bytes(size_t point_count, int dimensions);

col_status hull_create(const col_vec *points, size_t count, int dimensions, col_shape *shape);

/* The first of the points farthest along (x, y, z). Unlike a struct, those go in registers. */
size_t hull_farthest(const col_hull *hull, double x, double y, double z);

/* That point, relative to the centre. */
static inline col_vec hull_support(const col_hull *hull, col_vec direction) {
    return hull_offset(hull, hull_farthest(hull, direction.x, direction.y, direction.z));
}

/* Whether the points span all of `dimensions`, by more than counts as flat. */
bool points_are_solid(const col_vec *points, size_t count, int dimensions);

#endif
