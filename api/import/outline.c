/* Finds what stands in the way of an ear, through a tree of boxes around the corners. */
#include "api/import/outline.h"

#include <math.h>
#include <stdlib.h>

enum { LEAF_SIZE = 8, GRID_BITS = 16, MAX_TREE_DEPTH = 32 };

typedef struct box {
    mesh_point min, max;
    uint32_t unclipped;
} box;

/* Side i runs from point i to the next. Point 1 is the tip, so side 2 is the cut. */
typedef struct ear {
    mesh_point points[3];
    box bounds;
    const mesh_corner *corners;
    const mesh_corner *tip;
    double slack;
} ear;

/* As a part of the outline's width: well above the rounding of six digits, common in files. */
static const double LENIENCE = 1e-4;

static const box EMPTY_BOX = {{INFINITY, INFINITY}, {-INFINITY, -INFINITY}, 0};

static void include_point(box *bounds, mesh_point point) {
    bounds->min.x = point.x < bounds->min.x ? point.x : bounds->min.x;
    bounds->min.y = point.y < bounds->min.y ? point.y : bounds->min.y;
    bounds->max.x = point.x > bounds->max.x ? point.x : bounds->max.x;
    bounds->max.y = point.y > bounds->max.y ? point.y : bounds->max.y;
    bounds->unclipped++;
}

static uint32_t grid_cell(double value, double min, double max) {
    return max > min ? (uint32_t)((value - min) / (max - min) * ((1 << GRID_BITS) - 1)) : 0;
}

/* A point's place along a Z-order curve. */
static uint64_t curve_position(mesh_point point, const box *bounds) {
    uint64_t column = grid_cell(point.x, bounds->min.x, bounds->max.x);
    uint64_t row = grid_cell(point.y, bounds->min.y, bounds->max.y);
    uint64_t position = 0;
    for (int bit = GRID_BITS - 1; bit >= 0; bit--) {
        position = position << 2 | (column >> bit & 1) << 1 | (row >> bit & 1);
    }
    return position;
}

static int compare_keys(const void *first, const void *second) {
    uint64_t a = *(const uint64_t *)first;
    uint64_t b = *(const uint64_t *)second;
    return (a > b) - (a < b);
}

/* Each key has the place on the curve in its high half, and the corner in its low half. */
static void sort_corners(mesh_outline *outline) {
    const mesh_corner *corners = outline->corners.data;
    uint64_t *order = outline->order.data;
    box bounds = EMPTY_BOX;
    for (uint32_t i = 0; i < outline->count; i++) {
        include_point(&bounds, corners[i].point);
    }
    for (uint32_t i = 0; i < outline->count; i++) {
        order[i] = curve_position(corners[i].point, &bounds) << 32 | i;
    }
    qsort(order, outline->count, sizeof *order, compare_keys);
}

static void fill_boxes(mesh_outline *outline) {
    mesh_corner *corners = outline->corners.data;
    const uint64_t *order = outline->order.data;
    box *boxes = outline->boxes.data;
    for (uint32_t i = 1; i < 2 * outline->first_leaf; i++) {
        boxes[i] = EMPTY_BOX;
    }
    for (uint32_t i = 0; i < outline->count; i++) {
        mesh_corner *corner = &corners[(uint32_t)order[i]];
        corner->leaf = outline->first_leaf + i / LEAF_SIZE;
        for (uint32_t node = corner->leaf; node > 0; node /= 2) {
            include_point(&boxes[node], corner->point);
        }
    }
}

bool mesh_outline_build_tree(mesh_builder *builder, mesh_outline *outline) {
    outline->first_leaf = 1;
    while (outline->first_leaf * LEAF_SIZE < outline->count) {
        outline->first_leaf *= 2;
    }
    if (!mesh_block_reserve(builder, &outline->order, outline->count, sizeof(uint64_t)) ||
        !mesh_block_reserve(builder, &outline->boxes, outline->first_leaf, 2 * sizeof(box))) {
        return false;
    }
    sort_corners(outline);
    fill_boxes(outline);
    return true;
}

void mesh_outline_remove(mesh_outline *outline, mesh_corner *corner) {
    mesh_corner *corners = outline->corners.data;
    box *boxes = outline->boxes.data;
    corners[corner->previous].next = corner->next;
    corners[corner->next].previous = corner->previous;
    corner->clipped = true;
    for (uint32_t node = corner->leaf; node > 0; node /= 2) {
        boxes[node].unclipped--;
    }
}

/* Positive on the ear's side of the line. */
static double side_of(const ear *triangle, int side, mesh_point point) {
    mesh_point from = triangle->points[side];
    mesh_point to = triangle->points[(side + 1) % 3];
    double turn = mesh_turn(from, to, point);
    return fabs(turn) <= triangle->slack * (fabs(to.x - from.x) + fabs(to.y - from.y)) ? 0 : turn;
}

static bool may_touch(const ear *triangle, const box *bounds) {
    const box *own = &triangle->bounds;
    if (bounds->unclipped == 0 || bounds->min.x > own->max.x || bounds->max.x < own->min.x ||
        bounds->min.y > own->max.y || bounds->max.y < own->min.y) {
        return false;
    }
    for (int side = 0; side < 3; side++) {
        mesh_point from = triangle->points[side];
        mesh_point to = triangle->points[(side + 1) % 3];
        mesh_point innermost = {to.y > from.y ? bounds->min.x : bounds->max.x,
                                to.x > from.x ? bounds->max.y : bounds->min.y};
        if (mesh_turn(from, to, innermost) < 0) {
            return false;
        }
    }
    return true;
}

/* For an edge that starts on the ear's rim: positive if it heads in, zero if along the rim. */
static double heading(const ear *triangle, const double start_sides[3], uint32_t end) {
    double least = INFINITY;
    for (int side = 0; side < 3; side++) {
        if (start_sides[side] == 0) {
            least = fmin(least, side_of(triangle, side, triangle->corners[end].point));
        }
    }
    return least;
}

/* Keyhole cuts and pinches put corners on an ear's rim. There, their edges decide. */
static bool corner_blocks(const ear *triangle, const mesh_corner *corner) {
    double sides[3];
    for (int side = 0; side < 3; side++) {
        sides[side] = side_of(triangle, side, corner->point);
        if (sides[side] < 0) {
            return false;
        }
    }
    if (sides[0] > 0 && sides[1] > 0) {
        return true;
    }
    double back = heading(triangle, sides, corner->previous);
    double forward = heading(triangle, sides, corner->next);
    /* Where the outline doubles back round the tip, the ear may be empty space. */
    bool retraces_tip = sides[0] == 0 && sides[1] == 0 && back == 0 && forward == 0;
    return back > 0 || forward > 0 || retraces_tip;
}

static bool leaf_blocks(mesh_outline *outline, const ear *triangle, uint32_t leaf) {
    const uint64_t *order = outline->order.data;
    uint32_t start = (leaf - outline->first_leaf) * LEAF_SIZE;
    for (uint32_t i = start; i < start + LEAF_SIZE && i < outline->count; i++) {
        uint32_t index = (uint32_t)order[i];
        const mesh_corner *corner = &triangle->corners[index];
        const mesh_corner *tip = triangle->tip;
        bool is_own = corner == tip || index == tip->previous || index == tip->next;
        outline->steps++;
        if (!corner->clipped && !is_own && corner_blocks(triangle, corner)) {
            return true;
        }
    }
    return false;
}

static ear ear_at(const mesh_outline *outline, const mesh_corner *tip) {
    const mesh_corner *corners = outline->corners.data;
    const box *root = (const box *)outline->boxes.data + 1;
    double width = fmax(root->max.x - root->min.x, root->max.y - root->min.y);
    ear triangle = {.points = {corners[tip->previous].point, tip->point, corners[tip->next].point},
                    .bounds = EMPTY_BOX,
                    .corners = corners,
                    .tip = tip,
                    .slack = outline->lenient ? LENIENCE * width : 0};
    for (int i = 0; i < 3; i++) {
        include_point(&triangle.bounds, triangle.points[i]);
    }
    return triangle;
}

bool mesh_outline_blocks(mesh_outline *outline, const mesh_corner *tip) {
    const box *boxes = outline->boxes.data;
    ear triangle = ear_at(outline, tip);
    uint32_t pending[MAX_TREE_DEPTH] = {1};
    size_t pending_count = 1;
    while (pending_count > 0) {
        uint32_t node = pending[--pending_count];
        outline->steps++;
        if (!may_touch(&triangle, &boxes[node])) {
            continue;
        }
        if (node < outline->first_leaf) {
            pending[pending_count++] = 2 * node;
            pending[pending_count++] = 2 * node + 1;
        } else if (leaf_blocks(outline, &triangle, node)) {
            return true;
        }
    }
    return false;
}
