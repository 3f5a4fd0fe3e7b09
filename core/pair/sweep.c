/*
 * The general sweep: the first touch of a motion that goes on to overlap. Along a straight motion
 * the signed distance is a convex function of time, so Newton's steps never pass its first root,
 * and once it stops falling it never falls again.
 */
#include "core/pair/approach.h"
#include "core/pair/general.h"
#include "core/pair/polish.h"

/* Two normals with a cosine above this differ by no more than a search errs. */
#define SAME_NORMAL_COSINE (1 - 1e-6)

/* Steps `state` on, aiming at the distance `aim`, until it is below `enough`. */
static bool descend(convex_pair *pair, col_vec motion, double aim, double enough, passage *state) {
    double least_closing = PARALLEL * vec_length(motion);
    convex_pair moved = *pair;
    for (int step = 0; step < MAX_ITERATIONS && state->touch.distance >= enough; step++) {
        double closing = -vec_dot(state->touch.normal, motion);
        if (closing <= least_closing || state->fraction >= 1 || !pair_may_go_on(&moved)) {
            break;
        }
        state->fraction = lesser(state->fraction + (state->touch.distance - aim) / closing, 1);
        moved.offset = vec_along(pair->offset, motion, state->fraction);
        pair_separation(&moved, INFINITY, &state->touch);
    }
    pair->effort = moved.effort;
    pair->paid = moved.paid;
    pair->status = moved.status;
    return state->touch.distance < enough;
}

static bool goes_on_to_overlap(convex_pair *pair, col_vec motion, passage touch) {
    return descend(pair, motion, -2 * pair->band, -pair->band, &touch);
}

/* Proves an overlap cheaply: the solid between the touched face and zero is in the difference. */
static bool enters_under_face(const convex_pair *pair, col_vec motion, const approach *state) {
    double closing = -vec_dot(state->normal, motion);
    double step = CLEAR_BANDS * pair->band / closing;
    if (state->hull.count != 3 || closing <= 0 || state->time + step > 1) {
        return false;
    }
    const support_point *face = state->hull.vertices;
    const col_vec corners[4] = {face[0].point, face[1].point, face[2].point, vec_all(0)};
    return tetrahedron_buries(corners, vec_along(state->position, motion, step), 2 * pair->band);
}

/* Goes on from a state in which the shapes touch or, if the radius is negative, the cores do. */
static bool finish_from(convex_pair *pair, col_vec motion, passage *result) {
    if (result->touch.distance > pair->band && !descend(pair, motion, 0, pair->band, result)) {
        return false;
    }
    return goes_on_to_overlap(pair, motion, *result);
}

/* The search leaves only half of a curve's digits in the normal, and may stop a little short. */
static void settle_on_curve(convex_pair *pair, col_vec motion, passage *result) {
    col_vec start = pair->offset;
    separation exact;
    pair->offset = vec_along(start, motion, result->fraction);
    pair_separation(pair, INFINITY, &exact);
    pair->offset = start;
    /* Where the difference is flat or has an edge, the touch has other normals than the way in. */
    if (exact.distance > pair->band ||
        vec_dot(exact.normal, result->touch.normal) > SAME_NORMAL_COSINE) {
        result->touch = exact;
    }
}

bool general_sweep(convex_pair *pair, col_vec motion, double limit, passage *result) {
    approach state;
    arrival found = approach_until_touch(pair, motion, !pair_is_round(pair), limit, &state);
    if (found == NEVER_ARRIVES) {
        return false;
    }
    if (found == STARTS_THERE) {
        result->fraction = 0;
        pair_separation(pair, INFINITY, &result->touch);
        relation start = relation_at(pair, result->touch.distance);
        result->started_overlapping = relation_overlaps(pair, start);
        return result->started_overlapping || finish_from(pair, motion, result);
    }
    result->fraction = lesser(state.time, 1);
    result->started_overlapping = false;
    result->touch = separation_of(pair, greater(pair->radius, 0), state.normal,
                                  simplex_on_b(&state.hull, state.position));
    if (pair_is_curved(pair)) {
        settle_on_curve(pair, motion, result);
        if (result->touch.distance > 2 * pair->band) {
            return finish_from(pair, motion, result);
        }
    }
    if (pair_is_round(pair) ? cuts_ball(pair, result->touch.normal, motion, state.time)
                            : pair->radius >= 0 && enters_under_face(pair, motion, &state)) {
        return true;
    }
    return relation_overlaps(pair, TOUCHING) || finish_from(pair, motion, result);
}
