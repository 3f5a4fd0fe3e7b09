/* Settles, all at once, those triangles of a leaf that a ray clearly misses or clearly crosses. */
#ifndef CORE_RAY_LEAF_SIEVE_H
#define CORE_RAY_LEAF_SIEVE_H

#include "core/ray/convex_ray.h"
#include "core/shape/mesh.h"

/* Its margin: well past both the band and the rounding of a product of three coordinates. */
#define SIEVE_MARGIN_BANDS 64

/* Masks of the leaf's triangles. Without AVX2 all are possible, and none is certain. */
typedef struct sieved {
    unsigned possible, certain;
} sieved;

/* For the stretch of the ray up to `limit`. */
sieved leaf_sieve(const col_mesh *mesh, uint32_t leaf, const local_ray *ray, double limit);

#endif
