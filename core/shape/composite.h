/*
 * Shapes that are made of pieces. Queries know them only through this file: they walk the pieces
 * that may matter, and answer for each as for a shape of its own.
 *
 * To add a kind:
 * 1. Begin its struct with a `composite`, which composite_begin prepares. Fill in the box and the
 *    bytes, and end with composite_finish.
 * 2. Give it a composite_kind: a walk, and a way to free it. piece_walk_tree does most of the
 *    walk for pieces under a tree, and piece_walk_reach tells a grid where to look.
 * 3. Add its type to shape_is_composite in shape.h.
 */
#ifndef CORE_SHAPE_COMPOSITE_H
#define CORE_SHAPE_COMPOSITE_H

#include "core/shape/shape.h"
#include "core/tree/walk.h"

#include <stdatomic.h>

/* In the frame of its composite. What it points to need last only through the visit. */
typedef struct composite_piece {
    const col_shape *shape; /* at its own pose; or NULL for a 3D triangle */
    col_vec corners[3];     /* of that triangle */
    const char *name;       /* for col_piece's `part`; or NULL */
    int64_t number;         /* for col_piece's `triangle`; or -1 */
    uint64_t order;         /* the lower wins a tie. Below 2^32, except for parts */
    uint16_t hidden_sides;  /* see `convex` */
} composite_piece;

/* What a hit on the piece reports, given what one on its composite would. */
static inline col_piece piece_label(col_piece whole, const composite_piece *piece) {
    return (col_piece){whole.body, piece->name ? piece->name : whole.part, piece->number};
}

/* A walk begins a larger struct of the caller's, to which `visit` casts it back. */
typedef struct piece_walk {
    void (*visit)(struct piece_walk *walk, const composite_piece *piece);
    tree_query query; /* in the composite's frame, with its margins. A ray is the cast of a point */
    double limit;     /* the greatest distance or time of interest; a visit may lower it */
    bool finished;    /* a visit may set it, and no other follows */
    int64_t steps;    /* units of work, which the caller counts off, at a visit or after */
    /*
     * A ray, point or segment on a seam of a 2D solid only touches the pieces on both sides. If
     * this length is not zero, the walk adds bridges: pieces inside the solid that cover each seam,
     * by about this much or more.
     */
    double bridge_reach;
    bool joins_buried; /* pieces that lie deep within a solid may come as fewer, larger ones */
} piece_walk;

typedef struct composite composite;

typedef struct composite_kind {
    col_shape_type type;
    bool has_parts;  /* its pieces may be composites or endless, and it is no piece itself */
    bool is_surface; /* its pieces are all triangles, and so it can be scaled */
    bool is_solid;   /* its pieces all have area or volume, so none fits in a seam */
    /* Visits once each piece that the query may meet within the limit, roughly nearest first. */
    void (*walk)(const composite *whole, piece_walk *walk);
    void (*destroy)(composite *whole);
} composite_kind;

struct composite {
    atomic_size_t holders;
    const composite_kind *kind;
    int dimensions;
    bool is_shared; /* its memory is the caller's to count */
    bounds box;     /* before any scale */
    double extent;  /* the size of that box's coordinates; 0 if it is endless */
    size_t bytes;   /* with its parts, but for shared ones */
};

/* With one holder, an empty box and no bytes. */
void composite_begin(composite *whole, const composite_kind *kind, int dimensions);
/* Hands out its shape if `status` is COL_OK, and otherwise destroys it. Gives the status back. */
col_status composite_finish(composite *whole, col_status status, col_shape *shape);

static inline composite *composite_of(const col_shape *shape) {
    return shape->as.scaled.geometry;
}

static inline bool shape_has_parts(const col_shape *shape) {
    return shape_is_composite(shape) && composite_of(shape)->kind->has_parts;
}

static inline bool composite_is_scaled(const col_shape *shape) {
    return shape->as.scaled.scale.x != 0;
}

bool scale_is_valid(col_vec scale);
bool composite_is_valid(const col_shape *shape);

/* These apply the shape's scale or posing, so that neither kinds nor queries know of it. */
bounds composite_box(const col_shape *shape);
double composite_extent(const col_shape *shape);
void composite_walk(const col_shape *shape, piece_walk *walk);

/* Holds all that the walk may still meet. It may be endless. */
static inline bounds piece_walk_reach(const piece_walk *walk) {
    const tree_query *query = &walk->query;
    double limit = greater(walk->limit, 0) * (1 + KEY_SLACK);
    switch (query->kind) {
    case TREE_CAST:
        return bounds_swept(query->box, vec_scale(query->direction, limit));
    case TREE_NEAR:
        return bounds_grown(query->box, limit);
    case TREE_NEAR_SCALED: {
        col_vec factors = query->direction;
        col_vec growth = vec(limit / factors.x, limit / factors.y, limit / factors.z);
        return (bounds){vec_sub(query->box.min, growth), vec_add(query->box.max, growth)};
    }
    default:
        return bounds_endless();
    }
}

static inline void piece_walk_visit_triangle(piece_walk *walk, uint32_t number, col_vec first,
                                             col_vec second, col_vec third) {
    walk->visit(walk, &(composite_piece){NULL, {first, second, third}, NULL, number, number, 0});
}

typedef void (*leaf_visitor)(const composite *whole, uint32_t leaf, piece_walk *walk);

/* Hands each leaf in the walk's way to `visit_leaf`, which visits its pieces. */
static inline void piece_walk_tree(piece_walk *walk, const composite *whole, const tree *within,
                                   leaf_visitor visit_leaf) {
    tree_walk leaves;
    tree_walk_start(&leaves, within, &walk->query);
    uint32_t leaf;
    while (!walk->finished && tree_walk_next(&leaves, walk->limit, &leaf)) {
        visit_leaf(whole, leaf, walk);
    }
    walk->steps += leaves.steps;
}

#endif
