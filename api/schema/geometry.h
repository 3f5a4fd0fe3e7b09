/* Reads vectors, rotations and rays, in the reader's dimensions. */
#ifndef API_SCHEMA_GEOMETRY_H
#define API_SCHEMA_GEOMETRY_H

#include "api/schema/field.h"

#define RAY_MEMBERS "origin", "direction", "max_distance", "to"
#define TIMING_MEMBERS "dt", "max_backtrack"

/* 2 or 3 if `node` looks like a vector of that many numbers; otherwise 0. */
int vector_dimensions(const value_node *node);

bool read_vector(field value, col_vec *result);
/* Half-extents: `count` numbers, whatever the dimensions, and none negative. */
bool read_extents(field value, int count, col_vec *result);
/* Any length but zero, and left as it is. */
bool read_direction(field value, col_vec *result);
/* The result is of unit length. */
bool read_rotation(field value, col_quat *result);
/* An array of at most `limit` vectors, in the arena. */
bool read_vectors(field value, size_t limit, col_vec **vectors, size_t *count);

/* RAY_MEMBERS of `object`. */
bool read_ray(field object, col_ray *ray);
/* TIMING_MEMBERS of `object`, which only 3D has. */
bool read_timing(field object, col_approach *approach);
/* Refuses a field that is given in 2D. */
bool check_3d_only(field value);

#endif
