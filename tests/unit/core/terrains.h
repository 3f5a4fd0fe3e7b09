/* Seeded heightfields, each with the mesh that it must answer as. */
#ifndef TESTS_UNIT_CORE_TERRAINS_H
#define TESTS_UNIT_CORE_TERRAINS_H

#include "tests/unit/core/specimens.h"

typedef enum terrain_kind { ROUGH, TERRACED, HOLED, HEIGHTMAP, TERRAIN_KINDS } terrain_kind;

typedef struct terrain {
    col_shape field, mesh;
    col_vec *vertices; /* of the mesh: one for each sample, and at height 0 in a hole */
    size_t vertex_count;
    uint32_t *indices;
    int64_t *numbers; /* for each triangle of the mesh, the field's number for it */
    size_t triangle_count;
} terrain;

terrain terrain_of(terrain_kind kind, col_grid grid);

/* Scales the field, and makes the mesh anew from scaled vertices, with its fronts kept. */
void terrain_scale(terrain *land, col_vec scale);

/* A point of one of its triangles, in its own frame; often on a side or at a corner. */
col_vec terrain_point(const terrain *land);

void terrain_free(terrain *land);

#endif
