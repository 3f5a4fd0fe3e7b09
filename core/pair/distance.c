/* The distance between two cores, by Gilbert, Johnson and Keerthi's search (GJK). */
#include "core/pair/general.h"

#include "core/base/cpu.h"
#include "core/pair/polish.h"
#include "core/pair/sides.h"

/* Small enough that the nearest point from there is the boundary point itself, to ten digits. */
#define JUST_OUTSIDE 1e-6

/* A search that converges leaves its two bounds within this many tolerances. */
#define STALLED 64

typedef enum finding { FOUND_NEAREST, FOUND_FARTHER, FOUND_NEARER } finding;

typedef struct search {
    simplex hull;
    col_vec away; /* from the nearest point so far to the target */
} search;

static void start_along(convex_pair *pair, col_vec guess, search *state) {
    state->hull.vertices[0] = pair_support(pair, guess);
    state->hull.count = 1;
}

/* Stops early once `target` is known to be no farther than `near`, or farther than `far`. */
FOR_EACH_CPU __attribute__((flatten)) static finding
find_nearest(convex_pair *pair, col_vec target, double near, double far, search *state) {
    double tolerance = pair_tolerance(pair);
    simplex *hull = &state->hull;
    state->away = simplex_reduce(hull, target);
    double least = INFINITY;
    int stalls = 0;
    for (int iteration = 0; iteration < MAX_ITERATIONS; iteration++) {
        double length_squared = vec_square(state->away);
        if (length_squared <= square(near)) {
            return FOUND_NEARER;
        }
        stalls += length_squared >= least;
        least = lesser(least, length_squared);
        support_point next = pair_support(pair, state->away);
        double clear = vec_dot(state->away, vec_sub(target, next.point));
        if (clear > 0 && square(clear) > square(far) * length_squared) {
            return FOUND_FARTHER;
        }
        double gain = vec_dot(state->away, vec_sub(next.point, hull->vertices[0].point));
        bool converged = gain <= 0 || square(gain) <= square(tolerance) * length_squared;
        if (converged || stalls > MAX_STALLS || !simplex_add(hull, &next)) {
            break;
        }
        state->away = simplex_reduce(hull, target);
    }
    return FOUND_NEAREST;
}

void separation_by_exit(convex_pair *pair, col_vec normal, double depth, separation *result) {
    col_vec outside = vec_along(pair->offset, normal, depth + JUST_OUTSIDE * pair->size);
    search state;
    start_along(pair, normal, &state);
    find_nearest(pair, outside, 0, INFINITY, &state);
    *result = separation_of(pair, -depth, normal, simplex_on_b(&state.hull, outside));
}

static void find_depth(convex_pair *pair, const simplex *start, separation *result) {
    if (pair->a->planar) {
        col_vec normal;
        double gap = planar_widest_gap(pair, INFINITY, &normal);
        separation_by_exit(pair, normal, -gap, result);
    } else {
        polytope_depth(pair, start, result);
    }
}

/* Very near a curve, GJK can stall with a normal too poor to polish. EPA then takes over. */
static void settle_curved(convex_pair *pair, const search *state, separation *result) {
    core_gap gap = polish_gap(pair, vec_unit(state->away));
    double length = vec_length(state->away);
    if (length - gap.width > STALLED * gap_tolerance(pair, length)) {
        polytope_depth(pair, &state->hull, result);
        if (pair->status != COL_OK || result->distance + pair->radius > gap.width) {
            return;
        }
    }
    separation_by_gap(pair, gap, result);
}

bool general_contact_from(convex_pair *pair, const simplex *start, double reach,
                          separation *result) {
    search state;
    state.hull = *start;
    double far = greater(reach + pair->radius, 0) + pair->band;
    finding found = find_nearest(pair, pair->offset, pair_tolerance(pair), far, &state);
    if (found == FOUND_NEARER) {
        find_depth(pair, &state.hull, result);
    } else if (found == FOUND_NEAREST && pair_is_curved(pair)) {
        settle_curved(pair, &state, result);
    } else if (found == FOUND_NEAREST) {
        *result = separation_of(pair, vec_length(state.away), vec_unit(state.away),
                                simplex_on_b(&state.hull, pair->offset));
    }
    return found != FOUND_FARTHER;
}

bool general_contact(convex_pair *pair, double reach, separation *result) {
    search state;
    start_along(pair, pair->offset, &state);
    return general_contact_from(pair, &state.hull, reach, result);
}

static bool simplex_buries(const simplex *hull, col_vec target, double depth) {
    if (hull->count < 4) {
        return false;
    }
    const col_vec corners[4] = {hull->vertices[0].point, hull->vertices[1].point,
                                hull->vertices[2].point, hull->vertices[3].point};
    return tetrahedron_buries(corners, target, depth);
}

relation general_collide(convex_pair *pair) {
    double sunk_within = pair->radius - 2 * pair->band;
    double tolerance = pair_tolerance(pair);
    search state;
    start_along(pair, pair->offset, &state);
    finding found = find_nearest(pair, pair->offset, greater(sunk_within, tolerance),
                                 greater(pair->radius, 0) + 2 * pair->band, &state);
    if (found == FOUND_FARTHER) {
        return APART;
    }
    separation gap;
    if (found == FOUND_NEAREST && pair_is_curved(pair)) {
        settle_curved(pair, &state, &gap);
        return relation_at(pair, gap.distance);
    }
    if (found == FOUND_NEAREST) {
        return relation_at(pair, vec_length(state.away) - pair->radius);
    }
    if (sunk_within >= tolerance || simplex_buries(&state.hull, pair->offset, -sunk_within)) {
        return SUNK;
    }
    find_depth(pair, &state.hull, &gap);
    return relation_at(pair, gap.distance);
}
