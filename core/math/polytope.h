/*
 * A convex polytope that grows by one point at a time. Its points lie on a grid of 52 bits, so
 * which side of a face a point is on can be decided exactly, and it is always truly convex,
 * however many of its points share a plane.
 */
#ifndef CORE_MATH_POLYTOPE_H
#define CORE_MATH_POLYTOPE_H

#include "core/math/vec.h"

typedef struct polytope_face {
    col_vec normal;   /* unit, outward */
    int corners[3];   /* counter-clockwise from outside */
    int neighbors[3]; /* across the edge from corner i to the next */
} polytope_face;

/* An edge between a face that a new point sees and one that stays. */
typedef struct polytope_edge {
    int from, to;
    int outer_face;
} polytope_edge;

/* The caller supplies the arrays: for n vertices, n of each of the first three, 2n of the rest. */
typedef struct polytope {
    col_vec *vertices;
    int *face_from;
    polytope_edge *horizon;
    polytope_face *faces;
    double *depths; /* of the target under each face; INFINITY while a face is being replaced */
    int *seen;
    int capacity;
    int vertex_count, face_count;
    col_vec target;
    double size;    /* bounds every coordinate */
    double snapper; /* adding and removing it rounds to the grid */
    double per_cell;
} polytope;

enum { POLYTOPE_ROOM = 128 };

/* Those arrays, at a size that suits the stack. */
typedef struct polytope_room {
    col_vec vertices[POLYTOPE_ROOM];
    int face_from[POLYTOPE_ROOM];
    polytope_edge horizon[POLYTOPE_ROOM];
    polytope_face faces[2 * POLYTOPE_ROOM];
    double depths[2 * POLYTOPE_ROOM];
    int seen[2 * POLYTOPE_ROOM];
} polytope_room;

static inline polytope polytope_in(polytope_room *room) {
    return (polytope){
        room->vertices, room->face_from,          room->horizon, room->faces, room->depths,
        room->seen,     .capacity = POLYTOPE_ROOM};
}

/* From four points that are not flat. */
void polytope_start(polytope *shape, const col_vec *tetrahedron, col_vec target, double size);

int polytope_nearest_face(const polytope *shape);

/* Adds a point, if it is above `face`. There must be room for it. */
bool polytope_add(polytope *shape, int face, col_vec vertex);

#endif
