/* Polylines: an open chain of segments under a tree. */
#include "core/base/heap.h"
#include "core/shape/composite.h"
#include "core/shape/convex.h"

#include <stdlib.h>
#include <string.h>

struct col_polyline {
    composite whole;
    tree tree;
    uint32_t segment_count;
    uint32_t *numbers; /* of the segment in each leaf; they follow the points */
    col_vec points[];
};

static void visit_segment(const composite *whole, uint32_t leaf, piece_walk *walk) {
    const col_polyline *line = (const col_polyline *)whole;
    uint32_t number = line->numbers[tree_leaf_first(leaf)];
    col_shape shape = col_2d(col_segment(line->points[number], line->points[number + 1]));
    uint16_t joints =
        (number > 0 ? JOINED_AT_START : 0) | (number + 1 < line->segment_count ? JOINED_AT_END : 0);
    walk->visit(walk,
                &(composite_piece){
                    .shape = &shape, .number = number, .order = number, .hidden_sides = joints});
}

static void walk_polyline(const composite *whole, piece_walk *walk) {
    piece_walk_tree(walk, whole, &((const col_polyline *)whole)->tree, visit_segment);
}

static void destroy_polyline(composite *whole) {
    tree_free(&((col_polyline *)whole)->tree);
    free(whole);
}

static const composite_kind POLYLINE = {
    .type = COL_POLYLINE, .walk = walk_polyline, .destroy = destroy_polyline};

static col_status build_tree(col_polyline *line, col_work *work) {
    tree_item *items = malloc(line->segment_count * sizeof *items);
    if (!items) {
        return COL_NO_MEMORY;
    }
    line->tree.origin = line->points[0];
    for (uint32_t i = 0; i < line->segment_count; i++) {
        bounds box = bounds_with((bounds){line->points[i], line->points[i]}, line->points[i + 1]);
        line->whole.box = bounds_union(line->whole.box, box);
        items[i] = (tree_item){float_box_around(&box, line->tree.origin), i};
    }
    col_status status = tree_build(&line->tree, items, line->segment_count, 1, work);
    for (uint32_t i = 0; i < line->segment_count; i++) {
        line->numbers[i] = items[i].id;
    }
    line->whole.bytes += heap_bytes(line->tree.node_count * sizeof(tree_node));
    free(items);
    return status;
}

col_status col_polyline_create(const col_vec *points, size_t count, col_work *work,
                               col_shape *shape) {
    if (count < 2 || !points_are_valid(points, count, 2)) {
        return COL_INVALID;
    }
    if (count > TREE_MAX_ITEMS) {
        return COL_TOO_COMPLEX;
    }
    size_t size = sizeof(col_polyline) + count * (sizeof *points + sizeof(uint32_t));
    col_polyline *line = calloc(1, size);
    if (!line) {
        return COL_NO_MEMORY;
    }
    composite_begin(&line->whole, &POLYLINE, 2);
    line->whole.bytes = heap_bytes(size);
    line->segment_count = (uint32_t)count - 1;
    line->numbers = (uint32_t *)&line->points[count];
    memcpy(line->points, points, count * sizeof *points);
    return composite_finish(&line->whole, build_tree(line, work), shape);
}
