/* Makes a hull of each piece of an outline's partition, and one to bridge each cut. */
#include "core/shape/concave_polygon.h"

#include "core/base/heap.h"
#include "core/base/work.h"
#include "core/partition/partition.h"
#include "core/shape/composite.h"
#include "core/shape/hull.h"

#include <stdlib.h>

enum { BRIDGE_CORNERS = 4, WORK_PER_CORNER = 10 };

typedef struct polygon_piece {
    col_hull *hull;
    uint32_t number; /* in the order of their making, which has the bridges last */
    bool is_bridge;
} polygon_piece;

struct col_concave_polygon {
    composite whole;
    tree tree;
    outline_turn *turns; /* for the points of all the hulls */
    size_t count;
    polygon_piece pieces[]; /* in the order of the tree's leaves, one to each */
};

static void visit_piece(const composite *whole, uint32_t leaf, piece_walk *walk) {
    const polygon_piece *piece =
        &((const col_concave_polygon *)whole)->pieces[tree_leaf_first(leaf)];
    if (piece->is_bridge && walk->bridge_reach == 0) {
        return;
    }
    col_shape shape = shape_blank(COL_HULL, 2);
    shape.as.hull = piece->hull;
    walk->visit(walk, &(composite_piece){.shape = &shape,
                                         .number = -1,
                                         .order = piece->number,
                                         .hidden_sides = piece->hull->turns != NULL});
}

static void walk_polygon(const composite *whole, piece_walk *walk) {
    piece_walk_tree(walk, whole, &((const col_concave_polygon *)whole)->tree, visit_piece);
}

static void destroy_polygon(composite *whole) {
    col_concave_polygon *polygon = (col_concave_polygon *)whole;
    for (size_t i = 0; i < polygon->count; i++) {
        free(polygon->pieces[i].hull);
    }
    tree_free(&polygon->tree);
    free(polygon->turns);
    free(polygon);
}

static const composite_kind CONCAVE_POLYGON = {
    .type = COL_CONCAVE_POLYGON, .walk = walk_polygon, .destroy = destroy_polygon};

/* The corners of the piece that is being made are those from `first` to just before `end`. */
typedef struct assembly {
    col_concave_polygon *polygon;
    col_vec *corners;
    size_t first, end;
    col_work *work;
} assembly;

static col_vec outward_between(const col_vec *start, const col_vec *end) {
    return vec_unit_or(vec_right(vec_sub(*end, *start)), vec_all(0));
}

static void add_corner(assembly *state, col_vec point, outline_turn turn) {
    state->corners[state->end] = point;
    state->polygon->turns[state->end++] = turn;
}

static void add_start_of(assembly *state, const piece_side *side) {
    add_corner(state, *side->start,
               (outline_turn){outward_between(side->before, side->start),
                              outward_between(side->start, side->after)});
}

static col_status close_piece(assembly *state, bool is_bridge) {
    col_concave_polygon *polygon = state->polygon;
    size_t count = state->end - state->first;
    if (!work_spend(state->work, (int64_t)count * WORK_PER_CORNER)) {
        return COL_TOO_COMPLEX;
    }
    col_shape made;
    col_status status = hull_create(&state->corners[state->first], count, 2, &made);
    if (status != COL_OK) {
        return status;
    }
    col_hull *hull = made.as.hull;
    hull->solid = count > 2; /* a sliver is part of a solid all the same */
    hull->turns = hull->solid ? &polygon->turns[state->first] : NULL;
    polygon->pieces[polygon->count] = (polygon_piece){hull, (uint32_t)polygon->count, is_bridge};
    polygon->count++;
    polygon->whole.box = bounds_union(polygon->whole.box, hull->box);
    polygon->whole.bytes += col_shape_memory(&made);
    state->first = state->end;
    return COL_OK;
}

static col_status add_piece(assembly *state, const piece_side *first) {
    const piece_side *side = first;
    do {
        add_start_of(state, side);
        side = side->next;
    } while (side != first);
    return close_piece(state, false);
}

static col_status add_spike(assembly *state, const swept_edge *spike) {
    add_corner(state, *spike->left, (outline_turn){0});
    add_corner(state, *spike->right, (outline_turn){0});
    return close_piece(state, false);
}

/* Straight in from the middle of a side, half way through the triangle that it had. */
static col_vec point_within(const piece_side *side) {
    col_vec middle = vec_middle(*side->start, *side->next->start);
    col_vec half = vec_sub(middle, *side->start);
    col_vec to_apex = vec_sub(*side->apex, middle);
    double share = vec_cross(half, to_apex).z / (vec_square(half) + fabs(vec_dot(half, to_apex)));
    return vec_along(middle, vec_right(half), isfinite(share) ? -share / 2 : 0);
}

/* A kite, with the cut as its diagonal. */
static col_status add_bridge(assembly *state, const piece_side *cut) {
    add_start_of(state, cut);
    add_corner(state, point_within(cut->twin), (outline_turn){0});
    add_start_of(state, cut->twin);
    add_corner(state, point_within(cut), (outline_turn){0});
    return close_piece(state, true);
}

static bool leads_cut(const piece_side *side) {
    return side->twin && side < side->twin;
}

static col_status add_pieces(assembly *state, const boundary *solid, const partition *cut_up) {
    const piece_side *sides = cut_up->sides;
    col_status status = COL_OK;
    for (size_t i = 0; i < cut_up->count && status == COL_OK; i++) {
        status = sides[i].leads_piece ? add_piece(state, &sides[i]) : COL_OK;
    }
    for (size_t i = 0; i < solid->spike_count && status == COL_OK; i++) {
        status = add_spike(state, &solid->spikes[i]);
    }
    for (size_t i = 0; i < cut_up->count && status == COL_OK; i++) {
        status = leads_cut(&sides[i]) ? add_bridge(state, &sides[i]) : COL_OK;
    }
    return status;
}

static col_status build_tree(col_concave_polygon *polygon, col_work *work) {
    size_t count = polygon->count;
    tree_item *items = malloc(count * sizeof *items);
    polygon_piece *made = malloc(count * sizeof *made);
    col_status status = COL_NO_MEMORY;
    if (items && made) {
        polygon->tree.origin = bounds_center(&polygon->whole.box);
        for (uint32_t i = 0; i < count; i++) {
            made[i] = polygon->pieces[i];
            items[i] = (tree_item){float_box_around(&made[i].hull->box, polygon->tree.origin), i};
        }
        status = tree_build(&polygon->tree, items, count, 1, work);
    }
    for (size_t i = 0; i < count && status == COL_OK; i++) {
        polygon->pieces[i] = made[items[i].id];
    }
    polygon->whole.bytes += heap_bytes(polygon->tree.node_count * sizeof(tree_node));
    free(items);
    free(made);
    return status;
}

typedef struct tally {
    size_t pieces, corners;
} tally;

static tally count_pieces(const boundary *solid, const partition *cut_up) {
    tally total = {solid->spike_count, 2 * solid->spike_count};
    for (size_t i = 0; i < cut_up->count; i++) {
        const piece_side *side = &cut_up->sides[i];
        total.pieces += (size_t)side->leads_piece + leads_cut(side);
        total.corners += (side->next ? 1U : 0) + (leads_cut(side) ? BRIDGE_CORNERS : 0);
    }
    return total;
}

static col_status assemble(const boundary *solid, const partition *cut_up, col_work *work,
                           col_shape *shape) {
    tally total = count_pieces(solid, cut_up);
    size_t size = sizeof(col_concave_polygon) + total.pieces * sizeof(polygon_piece);
    col_concave_polygon *polygon = calloc(1, size);
    if (!polygon) {
        return COL_NO_MEMORY;
    }
    composite_begin(&polygon->whole, &CONCAVE_POLYGON, 2);
    polygon->whole.bytes = heap_bytes(size) + heap_bytes(total.corners * sizeof(outline_turn));
    polygon->turns = malloc(total.corners * sizeof(outline_turn));
    assembly state = {polygon, malloc(total.corners * sizeof(col_vec)), .work = work};
    col_status status =
        polygon->turns && state.corners ? add_pieces(&state, solid, cut_up) : COL_NO_MEMORY;
    free(state.corners);
    return composite_finish(&polygon->whole, status == COL_OK ? build_tree(polygon, work) : status,
                            shape);
}

col_status concave_polygon_create(const col_vec *outline, size_t count, col_work *work,
                                  col_shape *shape) {
    boundary solid;
    partition cut_up = {0};
    col_status status = boundary_find(&solid, outline, count, work);
    if (status == COL_OK) {
        status = partition_make(&cut_up, &solid, work);
    }
    if (status == COL_OK) {
        status = assemble(&solid, &cut_up, work, shape);
    }
    free(cut_up.sides);
    boundary_free(&solid);
    return status;
}
