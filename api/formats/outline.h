/* A face flattened into a counter-clockwise ring of corners, as it is cut into triangles. */
#ifndef API_FORMATS_OUTLINE_H
#define API_FORMATS_OUTLINE_H

#include "api/formats/builder.h"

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
    size_t steps; /* boxes and corners looked at */
} mesh_outline;

/* Twice the area of abc: positive if it turns left. */
static inline double mesh_turn(mesh_point a, mesh_point b, mesh_point c) {
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

/* Adds the triangles of the first `count` corners, whose `point` and `vertex` alone are set. */
bool mesh_clip_ears(mesh_builder *builder, mesh_outline *outline, uint32_t count);

/* A tree of the corners, so that testing an ear need not look at them all. */
bool mesh_outline_build_tree(mesh_builder *builder, mesh_outline *outline);
void mesh_outline_remove(mesh_outline *outline, mesh_corner *corner);
/* Whether the rest of the outline enters the triangle of a corner and its two neighbours. */
bool mesh_outline_blocks(mesh_outline *outline, const mesh_corner *tip);

#endif
