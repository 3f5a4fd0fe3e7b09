/* A face flattened into a counter-clockwise ring of corners, as it is cut into triangles. */
#ifndef API_IMPORT_OUTLINE_H
#define API_IMPORT_OUTLINE_H

#include "api/import/builder.h"

#include <math.h>

enum { MESH_OUTLINE_MAX_CORNERS = 1 << 30 };

typedef struct mesh_point {
    double x, y;
} mesh_point;

typedef struct mesh_corner {
    mesh_point point;
    uint32_t vertex;
    uint32_t previous;
    uint32_t next;
    uint32_t leaf; /* its box in the tree */
    bool clipped;
    bool queued;
    bool postponed;
} mesh_corner;

typedef struct mesh_outline {
    mesh_block corners;
    mesh_block queue;
    mesh_block order; /* the corners, sorted so that those near each other are together */
    mesh_block boxes; /* a binary tree over `order`: box n has children 2n and 2n + 1 */
    uint32_t count;
    uint32_t first_leaf;
    bool lenient; /* a corner very near an ear's side counts as on it */
    size_t steps; /* boxes and corners looked at */
} mesh_outline;

/*
 * Twice the area of abc: positive if it turns left. The sign is exact if the differences are.
 * Rounding never reorders the two products, and where it makes them equal, their errors decide.
 */
static inline double mesh_turn(mesh_point a, mesh_point b, mesh_point c) {
    mesh_point u = {b.x - a.x, b.y - a.y};
    mesh_point v = {c.x - a.x, c.y - a.y};
    double left = u.x * v.y;
    double right = u.y * v.x;
    return left != right ? left - right : fma(u.x, v.y, -left) - fma(u.y, v.x, -right);
}

/* Adds the triangles of the first `count` corners, whose `point` and `vertex` alone are set. */
bool mesh_clip_ears(mesh_builder *builder, mesh_outline *outline, uint32_t count);

/* A tree of the corners, so that testing an ear need not look at them all. */
bool mesh_outline_build_tree(mesh_builder *builder, mesh_outline *outline);
void mesh_outline_remove(mesh_outline *outline, mesh_corner *corner);
/* Whether the rest of the outline enters the triangle of a corner and its two neighbours. */
bool mesh_outline_blocks(mesh_outline *outline, const mesh_corner *tip);

#endif
