/*
 * A ray cast against the difference of two cores, after van den Bergen: the distance search, with
 * the target moved up to each plane that is found to separate it. It never passes the surface.
 */
#include "core/pair/approach.h"

#include "core/pair/general.h"

/* The search starts a little outside the spheres, so that its first step finds a normal. */
#define ROOM_TO_STEP 1.01

/* The part of `velocity` that changes the distance to the simplex's point, line or plane. */
static col_vec closing_velocity(const approach *state, col_vec velocity) {
    const support_point *vertices = state->hull.vertices;
    if (state->hull.count == 2) {
        return vec_across(velocity, vec_unit(vec_sub(vertices[1].point, vertices[0].point)));
    }
    if (state->hull.count == 3) {
        return vec_scale(state->normal, vec_dot(velocity, state->normal));
    }
    return velocity;
}

/* How long `away` takes to shrink to the radius, or else to its least. */
static double time_to_surface(const convex_pair *pair, col_vec away, col_vec closing) {
    double radius = greater(pair->radius, 0);
    double abreast = -vec_dot(away, closing) / vec_square(closing);
    double aside = vec_length(vec_along(away, closing, abreast));
    if (radius - aside <= pair_tolerance(pair) + PLACEMENT_ROUNDING * vec_magnitude(pair->offset)) {
        return abreast;
    }
    return abreast - sqrt((radius - aside) * (radius + aside) / vec_square(closing));
}

/* From the edge of the touching band to the surface itself, or to where a graze comes nearest. */
static void cross_band(const convex_pair *pair, col_vec velocity, col_vec away, approach *state) {
    double length = vec_length(away);
    double gap = length - greater(pair->radius, 0);
    col_vec closing = closing_velocity(state, velocity);
    if (gap <= 0 || vec_dot(away, closing) >= 0) {
        return;
    }
    double step = time_to_surface(pair, away, closing);
    col_vec position = vec_along(state->position, velocity, step);
    if (square(step) * vec_square(velocity) > square(CLEAR_BANDS * pair->band)) {
        /* So shallow an approach may leave the feature behind before it comes down to it. */
        simplex feature = state->hull;
        if (vec_square(simplex_reduce(&feature, position)) > square(length)) {
            return;
        }
    }
    state->time += step;
    state->position = position;
    if (pair_is_round(pair)) {
        state->normal = vec_unit(vec_along(away, closing, step));
    }
}

static void settle_normal(const convex_pair *pair, col_vec away, approach *state) {
    bool on_a_face = state->hull.count == (pair->a->planar ? 2 : 3);
    if (pair_is_round(pair) || on_a_face) {
        /* Otherwise `away` is too short to have a direction, and the last plane's serves. */
        col_vec normal = vec_unit_or(away, state->normal);
        state->normal = vec_dot(normal, state->normal) > 0 ? normal : state->normal;
    }
}

/* When the spheres round the cores come well within reach of each other; INFINITY if never. */
static double time_to_come_near(const convex_pair *pair, col_vec velocity, double level) {
    double reach_squared = square(ROOM_TO_STEP * (pair->size + level) + CLEAR_BANDS * pair->band);
    if (vec_square(pair->offset) <= reach_squared) {
        return 0;
    }
    double speed_squared = vec_square(velocity);
    double abreast = -vec_dot(pair->offset, velocity) / speed_squared;
    double spare = reach_squared - vec_square(vec_along(pair->offset, velocity, abreast));
    return abreast > 0 && spare >= 0 ? abreast - sqrt(spare / speed_squared) : INFINITY;
}

arrival approach_until_touch(convex_pair *pair, col_vec velocity, bool grazing, double limit,
                             approach *state) {
    double level = greater(pair->radius, 0) + (grazing ? pair->band : 0);
    double close_enough = square(level + pair_tolerance(pair));
    state->time = time_to_come_near(pair, velocity, level);
    if (state->time > limit || state->time == INFINITY) {
        return NEVER_ARRIVES;
    }
    state->position = vec_along(pair->offset, velocity, state->time);
    state->hull.vertices[0] = pair_support(pair, state->position);
    state->hull.count = 1;
    col_vec away = vec_sub(state->position, state->hull.vertices[0].point);
    bool has_moved = false;
    double least = INFINITY;
    int stalls = 0;
    for (int iteration = 0; iteration < MAX_ITERATIONS && stalls <= MAX_STALLS; iteration++) {
        double length_squared = vec_square(away);
        if (!(length_squared > close_enough)) {
            break;
        }
        stalls += length_squared >= least;
        least = lesser(least, length_squared);
        double length = sqrt(length_squared);
        support_point next = pair_support(pair, away);
        double clear = vec_dot(away, vec_sub(state->position, next.point)) - level * length;
        if (clear > 0) {
            double closing = -vec_dot(away, velocity);
            if (closing <= 0 || clear > (limit - state->time) * closing) {
                return NEVER_ARRIVES;
            }
            double step = clear / closing;
            state->time += step;
            state->position = vec_along(state->position, velocity, step);
            state->normal = vec_scale(away, 1 / length);
            has_moved = true;
            least = INFINITY;
        }
        simplex_add(&state->hull, &next);
        away = simplex_reduce(&state->hull, state->position);
    }
    if (!has_moved) {
        return STARTS_THERE;
    }
    settle_normal(pair, away, state);
    if (grazing) {
        cross_band(pair, velocity, away, state);
    }
    return ARRIVES;
}
