/*
 * The convex pieces near one move, gathered from the world's trees once. Every cast, contact and
 * ray of that move then scans this short list. A question that reaches beyond the region, or a
 * region with too many pieces, goes to the trees instead, and gets the same answer.
 */
#ifndef CORE_REFEREE_GEOMETRY_SURROUNDINGS_H
#define CORE_REFEREE_GEOMETRY_SURROUNDINGS_H

#include "core/referee/geometry/obstacle.h"
#include "core/referee/geometry/sieve.h"
#include "core/referee/geometry/triangle_list.h"

enum { MAX_GATHERED_PIECES = 128 };

typedef struct surroundings {
    sieve sieves[MAX_GATHERED_PIECES / SIEVE_LANES];
    four_floats half_extents; /* of the region that is gathered */
    col_vec origin;           /* the middle of that region, and the origin of the sieves */
    float margin;             /* covers the touching band of any obstacle */
    bool is_gathered;
    view *through;
    int64_t effort;    /* all the work done among them so far, whatever the allowance */
    double changed_at; /* the latest change of any body that is gathered */
    size_t count;
    /* Most triangles never get through a sieve, so those of one mesh wait to become obstacles. */
    level_mesh level;
    const mesh_triangle *waiting[MAX_GATHERED_PIECES]; /* NULL once the obstacle is ready */
    obstacle obstacles[MAX_GATHERED_PIECES];
} surroundings;

/* A search begins a larger struct of the caller's, to which its visitor casts it back. */
typedef struct obstacle_search {
    col_vec motion;
    double limit; /* the greatest fraction of the motion that matters; a visit may lower it */
    const convex *shape; /* what it cannot touch is left out */
    double within;       /* by which the shape is grown for that, if above zero */
    bool by_bounds;      /* only what its bounds cannot touch is left out */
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
    near->origin = vec_all(0);
    near->margin = 0;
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

/* For any shape but a sphere or a capsule, before its motion and `within`. */
sieve_query surroundings_query_by_bounds(const surroundings *near, const obstacle_search *search);

/* For as much of the search's motion as still matters. */
static inline sieve_query surroundings_query(const surroundings *near,
                                             const obstacle_search *search) {
    const convex *shape = search->shape;
    sieve_query query;
    if (shape->kind > CORE_SEGMENT || search->by_bounds) {
        query = surroundings_query_by_bounds(near, search);
    } else {
        query.middle = floats_of(vec_sub(shape->center, near->origin));
        query.half_axis = shape->kind == CORE_SEGMENT ? floats_of(shape->half_axis) : floats_all(0);
        query.radius = (float)greater(shape->radius, 0);
        query.half_extents = floats_abs(query.half_axis) + query.radius;
    }
    query.half_motion = floats_of(search->motion) * (float)(search->limit / 2);
    query.middle += query.half_motion;
    query.half_extents += floats_abs(query.half_motion);
    sieve_query_widen(&query, near->margin + (float)greater(search->within, 0));
    return query;
}

/* Whether all that the query can meet is gathered. */
static inline bool surroundings_hold(const surroundings *near, const sieve_query *query) {
    return floats_are_ordered(floats_abs(query->middle) + query->half_extents, near->half_extents);
}

/* Makes it first, if it is a triangle that has waited. */
static inline const obstacle *surroundings_obstacle(surroundings *near, size_t index) {
    if (near->waiting[index]) {
        obstacle_of_triangle(&near->obstacles[index], &near->level, near->waiting[index]);
        near->waiting[index] = NULL;
    }
    return &near->obstacles[index];
}

/* Visits the gathered obstacles that get through the sieves. */
__attribute__((always_inline)) static inline void surroundings_scan(surroundings *near,
                                                                    sieve_query *query,
                                                                    obstacle_search *search,
                                                                    obstacle_visitor visit) {
    for (size_t first = 0; first < near->count; first += SIEVE_LANES) {
        const sieve *block = &near->sieves[first / SIEVE_LANES];
        size_t lanes = near->count - first < SIEVE_LANES ? near->count - first : SIEVE_LANES;
        unsigned left = sieve_sift(block, query) & ((1U << lanes) - 1);
        while (left) {
            size_t index = first + (size_t)__builtin_ctz(left);
            left &= left - 1;
            double limit = search->limit;
            visit(search, surroundings_obstacle(near, index));
            if (search->limit < limit && (left || first + lanes < near->count)) {
                *query = surroundings_query(near, search);
                left = left ? left & sieve_sift(block, query) : 0;
            }
        }
    }
    search->effort += 1 + (int64_t)near->count / SIEVE_LANES;
}

/* For a search that may reach beyond what is gathered. */
void surroundings_search_far(surroundings *near, obstacle_search *search, obstacle_visitor visit);

/*
 * Visits the obstacles that the search's shape may meet on its motion, in no fixed order. It is
 * always inlined, so that each caller gets a loop with its own visitor built in.
 */
__attribute__((always_inline)) static inline void
surroundings_search(surroundings *near, obstacle_search *search, obstacle_visitor visit) {
    if (near->through->status != COL_OK) {
        return;
    }
    search->work = near->through->work;
    sieve_query query = surroundings_query(near, search);
    if (near->is_gathered && surroundings_hold(near, &query)) {
        surroundings_scan(near, &query, search, visit);
    } else {
        surroundings_search_far(near, search, visit);
    }
    surroundings_spend(near, search->effort, search->status);
}

#endif
