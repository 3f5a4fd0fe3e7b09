/* Whether a ray hits a mesh anywhere, by the sieve alone and in no order. */
#ifndef CORE_RAY_MESH_SIGHT_H
#define CORE_RAY_MESH_SIGHT_H

#include "core/ray/leaf_sieve.h"

/* Declines without AVX2, and if it meets only triangles that the sieve is in doubt about. */
outcome mesh_sight(const col_mesh *mesh, const col_pose *pose, const col_ray *ray, int64_t *effort);

#endif
