/* The readers of each type's own members. read_shape does the rest: type, pose and checks. */
#ifndef API_SCHEMA_SHAPE_TYPES_H
#define API_SCHEMA_SHAPE_TYPES_H

#include "api/schema/shape.h"

typedef bool shape_reader(field value, shape_rules rules, col_shape *shape);

typedef struct shape_type {
    const char *name;
    int dimensions; /* or 0 for both */
    shape_reader *read;
    const char *members[5];
} shape_type;

/* Ends with a row whose name is NULL. */
extern const shape_type shape_types[];

/* In any letter case. NULL if there is none, or if `name` is NULL. */
const shape_type *find_shape_type(const char *name);

shape_reader read_mesh_shape;
shape_reader read_polygon;
shape_reader read_polyline;
shape_reader read_tiles;
shape_reader read_heightfield_shape;
shape_reader read_compound;

#endif
