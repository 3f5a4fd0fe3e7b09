/* Rules out, all at once, those triangles of a leaf that a ray passes well clear of. */
#ifndef CORE_RAY_LEAF_CULL_H
#define CORE_RAY_LEAF_CULL_H

#include "core/ray/convex_ray.h"
#include "core/shape/mesh.h"

/* A mask of the triangles that still need their own test. Without AVX2, that is all of them. */
unsigned leaf_cull(const col_mesh *mesh, const mesh_triangle *triangles, uint32_t count,
                   const local_ray *ray);

#endif
