/* The triangles and edges of a small 3D hull, which the separating-axis search needs. */
#ifndef CORE_SHAPE_HULL_FACES_H
#define CORE_SHAPE_HULL_FACES_H

#include "core/shape/hull.h"

enum {
    /* That search grows with the square of the points, and soon loses to the general one. */
    MAX_FACED_POINTS = 16,
    MAX_HULL_FACES = 2 * MAX_FACED_POINTS - 4,
    MAX_HULL_EDGES = 3 * MAX_FACED_POINTS - 6
};

/* Outward unit normals, and each face's height along its own from the centre. The last repeats. */
typedef struct face_block {
    hull_block normals;
    double heights[HULL_LANES];
} face_block;

/* Two points, and the faces on either side of the way between them as seen from outside. */
typedef struct hull_edge {
    uint8_t from, to, left, right;
} hull_edge;

struct hull_faces {
    int block_count, edge_count;
    hull_edge edges[MAX_HULL_EDGES];
    uint8_t corners[MAX_HULL_FACES][3];
    face_block blocks[];
};

/* Zero for a hull that keeps no faces. */
size_t hull_faces_bytes(size_t point_count, int dimensions);

/* Fills in that many bytes. False if the hull is flat, or has an edge as sharp as a blade's. */
bool hull_find_faces(const col_hull *hull, hull_faces *faces);

static inline col_vec hull_face_normal(const hull_faces *faces, size_t face) {
    return hull_block_lane(&faces->blocks[face / HULL_LANES].normals, face % HULL_LANES);
}

#endif
