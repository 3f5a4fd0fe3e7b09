/*
 * The convex pieces near one move, gathered from the world's trees once. Every cast, contact and
 * ray of that move then scans this short list. A question that reaches beyond the region, or a
 * region with too many pieces, goes to the trees instead, and gets the same answer.
 */
#ifndef CORE_REFEREE_GEOMETRY_SURROUNDINGS_H
#define CORE_REFEREE_GEOMETRY_SURROUNDINGS_H

#include "core/referee/geometry/triangle_list.h"
#include "core/world/view.h"

enum {
    MAX_GATHERED_PIECES = 64, /* one for each bit of a mask */
    BOXES_PER_UNIT = 8        /* scanning this many is about one unit of work */
};

typedef struct obstacle {
    convex shape;
    bool is_flat; /* a 3D triangle or a 2D segment, and no sliver */
    bool is_one_way;
    col_vec face; /* its unit normal if so; otherwise zero */
    col_piece piece;
    const body *owner;
    uint64_t order; /* among the pieces of its body */
} obstacle;

typedef struct surroundings {
    view *through;
    int64_t effort; /* all the work done among them so far, whatever the allowance */
    bool is_gathered;
    col_vec origin;    /* the boxes are relative to it */
    float_box region;  /* within which all is gathered */
    double changed_at; /* the latest change of any body that is gathered */
    size_t count;
    float_box boxes[MAX_GATHERED_PIECES];
    obstacle obstacles[MAX_GATHERED_PIECES];
} surroundings;

/* A search begins a larger struct of the caller's, to which its visitor casts it back. */
typedef struct obstacle_search {
    col_vec motion;
    double limit; /* the greatest fraction of the motion that matters; a visit may lower it */
    const convex *shape; /* if given, it culls the trees better than a box round it does */
    bool wants_first;    /* it lowers `limit` to what it meets, and may visit an obstacle twice */
    int64_t effort;
    col_work *work; /* for a pair that takes long */
    col_status status;
} obstacle_search;

typedef void (*obstacle_visitor)(obstacle_search *search, const obstacle *met);

/* With nothing gathered yet. */
static inline void surroundings_open(surroundings *near, view *through) {
    near->through = through;
    near->effort = 0;
    near->is_gathered = false;
}

/* `known` is read and brought up to date, for a mover that goes along `heading`. */
void surroundings_gather(surroundings *near, const bounds *region, triangle_list *known,
                         col_vec heading);

/* Counts work against the view's allowance. */
void surroundings_spend(surroundings *near, int64_t effort, col_status status);

/* The same for a query on one pair, which was made by a search or else outside of any. */
static inline void search_count(obstacle_search *search, const convex_pair *pair) {
    search->effort += pair->effort;
    search->status = pair->status != COL_OK ? pair->status : search->status;
}

static inline void surroundings_count(surroundings *near, const convex_pair *pair) {
    surroundings_spend(near, pair->effort, pair->status);
}

/* Whether all that can meet `box` is gathered. If so, sets `near_box` to match the list's boxes. */
static inline bool surroundings_hold(const surroundings *near, const bounds *box,
                                     float_box *near_box) {
    if (!near->is_gathered) {
        return false;
    }
    *near_box = float_box_around(box, near->origin);
    return floats_are_ordered(near->region.min, near_box->min) &&
           floats_are_ordered(near_box->max, near->region.max);
}

/* Visits the gathered obstacles that meet `near_box`. */
__attribute__((always_inline)) static inline void surroundings_scan(const surroundings *near,
                                                                    const float_box *near_box,
                                                                    obstacle_search *search,
                                                                    obstacle_visitor visit) {
    /* A mask, since a branch for each box would be a coin toss to the CPU. */
    uint64_t met = 0;
    for (size_t i = 0; i < near->count; i++) {
        met |= (uint64_t)float_boxes_meet(&near->boxes[i], near_box) << i;
    }
    for (; met; met &= met - 1) {
        visit(search, &near->obstacles[__builtin_ctzll(met)]);
    }
    search->effort += 1 + (int64_t)near->count / BOXES_PER_UNIT;
}

/* For a search that may reach beyond what is gathered. */
void surroundings_search_far(surroundings *near, const bounds *box, obstacle_search *search,
                             obstacle_visitor visit);

/*
 * Visits the obstacles that a shape within `box` may meet on its motion, in no fixed order. It is
 * always inlined, so that each caller gets a loop with its own visitor built in.
 */
__attribute__((always_inline)) static inline void surroundings_search(surroundings *near,
                                                                      bounds box,
                                                                      obstacle_search *search,
                                                                      obstacle_visitor visit) {
    if (near->through->status != COL_OK) {
        return;
    }
    search->work = near->through->work;
    bounds reach = bounds_swept(box, vec_scale(search->motion, search->limit));
    float_box near_box;
    if (surroundings_hold(near, &reach, &near_box)) {
        surroundings_scan(near, &near_box, search, visit);
    } else {
        surroundings_search_far(near, &box, search, visit);
    }
    surroundings_spend(near, search->effort, search->status);
}

/* The order that settles ties: by id, and then as the pieces were given. */
bool obstacle_precedes(const obstacle *first, const obstacle *second);

#endif
