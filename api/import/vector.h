/* The little vector arithmetic that reading a mesh needs. */
#ifndef API_IMPORT_VECTOR_H
#define API_IMPORT_VECTOR_H

#include "collide.h"

static inline col_vec mesh_subtract(col_vec a, col_vec b) {
    return (col_vec){a.x - b.x, a.y - b.y, a.z - b.z};
}

/* a + factor * b */
static inline col_vec mesh_add_scaled(col_vec a, double factor, col_vec b) {
    return (col_vec){a.x + factor * b.x, a.y + factor * b.y, a.z + factor * b.z};
}

static inline col_vec mesh_scaled(double factor, col_vec a) {
    return (col_vec){factor * a.x, factor * a.y, factor * a.z};
}

static inline double mesh_dot(col_vec a, col_vec b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline col_vec mesh_cross(col_vec a, col_vec b) {
    return (col_vec){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

/* Its length is twice the triangle's area. */
static inline col_vec mesh_triangle_normal(col_vec a, col_vec b, col_vec c) {
    return mesh_cross(mesh_subtract(b, a), mesh_subtract(c, a));
}

#endif
