/* One convex piece of a body, placed in the world, as a mover meets it. */
#ifndef CORE_REFEREE_GEOMETRY_OBSTACLE_H
#define CORE_REFEREE_GEOMETRY_OBSTACLE_H

#include "core/world/view.h"

typedef struct obstacle {
    convex shape;
    bool is_flat; /* a 3D triangle or a 2D segment, and no sliver */
    bool is_one_way;
    col_vec face; /* its unit normal if so; otherwise zero */
    col_piece piece;
    const body *owner;
    uint64_t order; /* among the pieces of its body */
} obstacle;

/* A mesh that is neither turned nor scaled, as most levels are. */
typedef struct level_mesh {
    const col_mesh *mesh;
    const body *owner;
    bool is_one_way;
    col_vec position;
} level_mesh;

void obstacle_of_piece(obstacle *made, const operand *piece, const sighting *owner);
void obstacle_of_triangle(obstacle *made, const level_mesh *level, const mesh_triangle *triangle);

/* The order that settles ties: by id, and then as the pieces were given. */
bool obstacle_precedes(const obstacle *first, const obstacle *second);

#endif
