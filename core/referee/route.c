/*
 * Tries the ways that honest players take between two samples: sliding round a corner, going up
 * and over, and passing to one side. It keeps the cheapest, as an overcharged player at full speed
 * would never earn the distance back.
 */
#include "core/referee/route.h"

enum { HEIGHTS_TRIED = 4, SIDESTEPS_TRIED = 6 };

/* A detour within this share of the tolerance is not worth improving on. */
#define GOOD_ENOUGH 0.25

/* The work after which a claim stops looking for a way, and for a cheaper one than it has. */
enum { EFFORT_TO_FIND = 200000, EFFORT_TO_IMPROVE = 20000 };

typedef struct finder {
    const terrain *land;
    const walker *mover;
    const blocked_leg *leg;
    const progress *before;
    double least_detour; /* INFINITY until a way is found */
    progress after;
    route *best;
} finder;

static bool is_over(const finder *search) {
    const view *through = search->mover->through;
    int64_t most_effort = search->least_detour < INFINITY ? EFFORT_TO_IMPROVE : EFFORT_TO_FIND;
    return search->least_detour <= GOOD_ENOUGH * search->mover->sink ||
           through->cast_effort > most_effort || through->status != COL_OK;
}

static bool keeps_within_limit(const finder *search, const route *way, double length,
                               ascent *climb) {
    const rules *rule = &search->mover->rule;
    for (size_t i = 1; i < way->count; i++) {
        col_vec travel = travel_of(rule, vec_sub(way->points[i], way->points[i - 1]));
        double seconds = length > 0 ? search->leg->seconds * vec_length(travel) / length : 0;
        if (ascent_follow(climb, search->land, way->points[i - 1], way->points[i], seconds) < 1) {
            return false;
        }
    }
    return true;
}

static void offer(finder *search, const route *way) {
    const rules *rule = &search->mover->rule;
    detour extra = detour_of(rule, way->points, way->count);
    progress made = *search->before;
    allowance_pay_detour(&made.funds, extra);
    double chord = vec_length(travel_of(rule, vec_sub(search->leg->to, search->leg->from)));
    if (extra.distance < search->least_detour && allowance_excess(&made.funds) == 0 &&
        keeps_within_limit(search, way, chord + extra.distance, &made.climb)) {
        search->least_detour = extra.distance;
        search->after = made;
        *search->best = *way;
    }
}

/* Finishes a route at the leg's end, and offers it both as it is and tightened. */
static bool complete(finder *search, route *way) {
    if (!route_advance(search->mover, way, search->leg->to)) {
        return false;
    }
    offer(search, way);
    if (search->least_detour > GOOD_ENOUGH * search->mover->sink) {
        route_tighten(search->mover, way);
        offer(search, way);
    }
    return true;
}

static route route_at_start(const finder *search) {
    route way;
    way.points[0] = search->leg->from;
    way.count = 1;
    return way;
}

static col_vec at_height(const rules *rule, col_vec point, double height) {
    return vec_along(point, rule->up, height - height_of(rule, point));
}

/* Up, across by way of `waypoint` if there is one, and down. */
static bool try_at_height(finder *search, double height, const col_vec *waypoint) {
    const rules *rule = &search->mover->rule;
    route way = route_at_start(search);
    route_advance(search->mover, &way, at_height(rule, search->leg->from, height));
    if (waypoint) {
        route_advance(search->mover, &way, at_height(rule, *waypoint, height));
    }
    route_advance(search->mover, &way, at_height(rule, search->leg->to, height));
    return complete(search, &way);
}

static double lowest_crossing(const finder *search) {
    const rules *rule = &search->mover->rule;
    return greater(height_of(rule, search->leg->from), height_of(rule, search->leg->to));
}

static double highest_crossing(const finder *search) {
    return ascent_limit(&search->before->climb, search->land) - search->mover->skin;
}

static void try_over(finder *search) {
    double low = lowest_crossing(search);
    double step = low + search->mover->rule.settings->step_height;
    double high = lesser(highest_crossing(search), low + search->before->funds.rise);
    try_at_height(search, low, NULL);
    for (int i = 0; i < HEIGHTS_TRIED && !is_over(search); i++) {
        double height = step + (high - step) * i / (HEIGHTS_TRIED - 1);
        if (i == 0 || high > step) {
            try_at_height(search, height, NULL);
        }
    }
}

/* How far to the side a waypoint can lie before the way by it is longer than `detour` allows. */
static double widest_sidestep(double chord, double detour_length) {
    return sqrt(detour_length * (2 * chord + detour_length)) / 2;
}

/* Among dense triangles, the second half of the effort is kept for the likelier level ways. */
static bool can_afford_heights(const finder *search) {
    return search->mover->through->cast_effort <= EFFORT_TO_FIND / 2;
}

static bool try_by(finder *search, col_vec waypoint) {
    route way = route_at_start(search);
    route_advance(search->mover, &way, waypoint);
    if (complete(search, &way) && search->least_detour < INFINITY) {
        return true;
    }
    if (!search->mover->rule.falls || search->least_detour < INFINITY ||
        !can_afford_heights(search)) {
        return false;
    }
    double step = lowest_crossing(search) + search->mover->rule.settings->step_height;
    try_at_height(search, step, &waypoint);
    if (search->least_detour == INFINITY && highest_crossing(search) > step) {
        try_at_height(search, highest_crossing(search), &waypoint);
    }
    return search->least_detour < INFINITY;
}

/* Waypoints ever farther to one side of the obstacle. */
static void try_side(finder *search, col_vec side) {
    const blocked_leg *leg = search->leg;
    double chord = vec_distance(leg->from, leg->to);
    double past = leg->obstacle.fraction + search->mover->inner_radius / chord;
    col_vec abreast =
        vec_between(leg->from, leg->to, lesser(past, (1 + leg->obstacle.fraction) / 2));
    double affordable = lesser(search->before->funds.distance, search->least_detour);
    double widest = widest_sidestep(chord, greater(affordable, 0)) + search->mover->sink;
    double nearest = lesser(search->mover->inner_radius / 2, widest);
    for (int i = 0; i < SIDESTEPS_TRIED && !is_over(search); i++) {
        double offset = nearest + (widest - nearest) * square((double)i / (SIDESTEPS_TRIED - 1));
        if (try_by(search, vec_along(abreast, side, offset)) || widest == nearest) {
            return;
        }
    }
}

static void try_sides(finder *search) {
    const walker *mover = search->mover;
    col_vec heading = vec_sub(search->leg->to, search->leg->from);
    col_vec side = vec_perpendicular(heading);
    if (!mover->shape.planar) {
        side = vec_unit_or(vec_cross(mover->rule.up, heading), side);
    }
    try_side(search, side);
    try_side(search, vec_negate(side));
    bool is_upright = vec_length(travel_of(&mover->rule, heading)) < vec_length(heading) / 2;
    if (!mover->shape.planar && (!mover->rule.falls || is_upright)) {
        side = vec_unit_or(vec_cross(side, heading), side);
        try_side(search, side);
        try_side(search, vec_negate(side));
    }
}

bool route_find(const terrain *land, const blocked_leg *leg, progress *made, route *found) {
    const walker *mover = land->mover;
    if (!leg->obstacle.started_sunk &&
        walker_cast(mover, mover->sink, leg->to, vec_all(0)).started_sunk) {
        return false;
    }
    finder search = {land, mover, leg, made, INFINITY, .best = found};
    route way = route_at_start(&search);
    complete(&search, &way);
    if (mover->rule.falls && !is_over(&search)) {
        try_over(&search);
    }
    try_sides(&search);
    if (search.least_detour == INFINITY) {
        return false;
    }
    *made = search.after;
    return true;
}
