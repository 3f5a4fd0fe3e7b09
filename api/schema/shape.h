/* Reads shapes of every type, in the reader's dimensions. */
#ifndef API_SCHEMA_SHAPE_H
#define API_SCHEMA_SHAPE_H

#include "api/schema/field.h"

/* What a shape is for. All zero suits most queries. */
typedef struct shape_rules {
    bool allow_line;
    bool is_part;           /* of a compound */
    struct mesh_uses *uses; /* of the world that will keep the shape, or NULL */
} shape_rules;

/* 2 or 3 if the shape's type or members tell; otherwise 0. It never fails. */
int shape_dimensions(const value_node *node);

/* The reader holds the shape until reader_release_shapes. The field is always needed. */
bool read_shape(field value, shape_rules rules, col_shape *shape);

#endif
