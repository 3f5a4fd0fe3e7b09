/* Two convex cores that do not meet are nearest at a corner of one: this tries them all. */
#include "core/planar/nearest.h"

typedef struct nearest_search {
    const figure *round, *other;
    double blur;
    col_vec axis;            /* the round figure's, of unit length */
    double earliest, latest; /* how far along that axis the touches lie */
    nearness found;
} nearest_search;

/* The middle of what both figures cover of the way between two points of their cores. */
static col_vec shared_point(const nearest_search *state, col_vec on_round, col_vec on_other) {
    double distance = vec_distance(on_round, on_other);
    if (state->other->radius == 0 || distance == 0) {
        return on_other;
    }
    double from = greater(distance - state->other->radius, 0);
    double to = lesser(distance, state->round->radius);
    return vec_between(on_round, on_other, (from + to) / 2 / distance);
}

static void note(nearest_search *state, double gap, col_vec on_round, col_vec on_other) {
    col_vec point = shared_point(state, on_round, on_other);
    double along = vec_dot(vec_sub(on_round, state->round->corners[0]), state->axis);
    if (gap < state->found.gap) {
        state->found.gap = gap;
        state->found.point = point;
    }
    if (along < state->earliest) {
        state->earliest = along;
        state->found.first = point;
    }
    if (along > state->latest) {
        state->latest = along;
        state->found.last = point;
    }
}

/* Whether the nearest point of a side's line is one of the side itself. */
static bool is_beside(const figure *shape, size_t side, const border *line, col_vec point) {
    if (figure_is_endless(shape)) {
        return true;
    }
    border start = border_across(line, figure_corner(shape, side));
    border end = border_across(line, figure_corner(shape, side + 1));
    return border_side(&start, point) > 0 && border_side(&end, point) < 0;
}

/* Tries one figure's corners against the other's sides, short of their ends. */
static void try_sides(nearest_search *state, const figure *cornered, const figure *sided) {
    radii reach = {cornered->radius, sided->radius};
    for (size_t side = 0; side < figure_side_count(sided); side++) {
        border line = figure_side(sided, side);
        for (size_t i = 0; i < cornered->count; i++) {
            col_vec corner = cornered->corners[i];
            double gap = is_beside(sided, side, &line, corner)
                             ? clearance_from_border(&line, corner, reach)
                             : INFINITY;
            if (gap <= lesser(state->found.gap, 0) + 2 * state->blur) {
                col_vec foot = border_foot(&line, corner);
                bool foot_is_round = sided == state->round;
                note(state, gap, foot_is_round ? foot : corner, foot_is_round ? corner : foot);
            }
        }
    }
}

static void try_corners(nearest_search *state) {
    const figure *round = state->round;
    const figure *other = state->other;
    radii reach = {round->radius, other->radius};
    for (size_t i = 0; i < round->count; i++) {
        for (size_t j = 0; j < other->count; j++) {
            double gap = clearance_from_point(round->corners[i], other->corners[j], reach);
            if (gap <= state->blur) {
                note(state, gap, round->corners[i], other->corners[j]);
            }
        }
    }
}

nearness find_nearness(const figure *round, const figure *other, double blur) {
    nearest_search state = {
        .round = round,
        .other = other,
        .blur = blur,
        .axis = border_direction(&round->edge),
        .earliest = INFINITY,
        .latest = -INFINITY,
        .found.gap = INFINITY,
    };
    try_corners(&state);
    try_sides(&state, round, other);
    try_sides(&state, other, round);
    if (state.latest - state.earliest <= blur) {
        state.found.first = state.found.point;
        state.found.last = state.found.point;
    }
    return state.found;
}
