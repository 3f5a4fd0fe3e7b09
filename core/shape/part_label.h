/*
 * What col_piece's `part` points into. A piece has no room for more, so the caller's data of a mesh
 * lies just before the name, and reaches every result that the name does.
 */
#ifndef CORE_SHAPE_PART_LABEL_H
#define CORE_SHAPE_PART_LABEL_H

#include "collide.h"

typedef struct part_label {
    void *mesh_data; /* or NULL */
    char name[];
} part_label;

size_t part_label_bytes(const char *name);
/* NULL without memory. Free it with `free`. */
part_label *part_label_create(const char *name, void *mesh_data);

static inline const char *part_label_name(const part_label *label) {
    return label ? label->name : NULL;
}

#endif
