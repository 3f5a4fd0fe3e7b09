/*
 * Tries the ways that honest players take between two samples: sliding round a corner, going up
 * and over, and passing to one side. It keeps the cheapest, as an overcharged player at full speed
 * would never earn the distance back.
 */
#include "core/referee/claims/route.h"

enum { HEIGHTS_TRIED = 4, SIDESTEPS_TRIED = 6 };

/* A detour within this share of the tolerance is not worth improving on. */
#define GOOD_ENOUGH 0.25

/* The work after which a claim stops looking for a way, and for a cheaper one than it has. */
enum { EFFORT_TO_FIND = 200000, EFFORT_TO_IMPROVE = 20000 };

typedef struct finder {
    const verifier *judge;
    const character *mover;
    const blocked_leg *leg;
    const progress *before;
    double least_detour; /* INFINITY until a way is found */
    progress after;
    route *best;
} finder;

static bool is_over(const finder *search) {
    int64_t most_effort = search->least_detour < INFINITY ? EFFORT_TO_IMPROVE : EFFORT_TO_FIND;
    return search->least_detour <= GOOD_ENOUGH * search->mover->form.sink ||
           search->mover->near->effort > most_effort || character_has_failed(search->mover);
}

static void offer(finder *search, const route *way) {
    double extra = detour_of(&search->mover->rule, way->points, way->count).distance;
    if (extra >= search->least_detour) {
        return;
    }
    progress book = *search->before;
    if (verify_way_round(search->judge, &book, way->points, way->count)) {
        search->least_detour = extra;
        search->after = book;
        *search->best = *way;
    }
}

/* Finishes a route at the leg's end, and offers it both as it is and tightened. */
static bool complete(finder *search, route *way) {
    if (!route_advance(search->mover, way, search->leg->to)) {
        return false;
    }
    offer(search, way);
    if (search->least_detour > GOOD_ENOUGH * search->mover->form.sink) {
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

/* Whether a route has come any farther across gravity than the straight line did. */
static bool gets_past(const finder *search, const route *way) {
    const blocked_leg *leg = search->leg;
    const rules *rule = &search->mover->rule;
    double left = vec_length(travel_of(rule, vec_sub(leg->to, way->points[way->count - 1])));
    double whole = vec_length(travel_of(rule, vec_sub(leg->to, leg->from)));
    return left < (1 - leg->fraction) * whole - search->mover->form.skin;
}

/* Up, across by way of `waypoint` if there is one, and down. */
static bool try_at_height(finder *search, double height, const col_vec *waypoint) {
    const rules *rule = &search->mover->rule;
    route way = route_at_start(search);
    route_advance(search->mover, &way, at_height(rule, search->leg->from, height));
    if (waypoint) {
        route_advance(search->mover, &way, at_height(rule, *waypoint, height));
    }
    col_vec over_end = at_height(rule, search->leg->to, height);
    return (route_advance(search->mover, &way, over_end) || gets_past(search, &way)) &&
           complete(search, &way);
}

static double lowest_crossing(const finder *search) {
    const rules *rule = &search->mover->rule;
    return greater(height_of(rule, search->leg->from), height_of(rule, search->leg->to));
}

static double highest_crossing(const finder *search) {
    return altitude_path_limit(&search->before->air, &search->mover->rule) -
           search->mover->form.skin;
}

static void try_over(finder *search) {
    double low = lowest_crossing(search);
    double step = low + search->mover->rule.settings->step_height;
    double high = lesser(highest_crossing(search), low + search->before->funds.rise);
    double climb = climb_of(&search->mover->rule, vec_sub(search->leg->to, search->leg->from));
    if (fabs(climb) > search->mover->form.skin) { /* a level leg has been tried at this height */
        try_at_height(search, low, NULL);
    }
    for (int i = 0; i < HEIGHTS_TRIED && !is_over(search); i++) {
        double height = step + (high - step) * i / (HEIGHTS_TRIED - 1);
        if (i == 0 || high > step) {
            try_at_height(search, height, NULL);
        }
    }
}

/* A `one_way` platform is entered by its side, which a round shape meets only with its middle. */
static void try_under(finder *search) {
    const character *mover = search->mover;
    const rules *rule = &mover->rule;
    double low = lesser(height_of(rule, search->leg->from), height_of(rule, search->leg->to));
    for (int i = 0; i < HEIGHTS_TRIED && !is_over(search); i++) {
        try_at_height(search, low - mover->form.inner_radius * i / 2, NULL);
    }
}

/* How far to the side a waypoint can lie before the way by it is longer than `detour` allows. */
static double widest_sidestep(double chord, double detour_length) {
    return sqrt(detour_length * (2 * chord + detour_length)) / 2;
}

/* Among dense triangles, the second half of the effort is kept for the likelier level ways. */
static bool can_afford_heights(const finder *search) {
    return search->mover->near->effort <= EFFORT_TO_FIND / 2;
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
    double past = leg->fraction + search->mover->form.inner_radius / chord;
    col_vec abreast = vec_between(leg->from, leg->to, lesser(past, (1 + leg->fraction) / 2));
    double affordable = lesser(search->before->funds.distance, search->least_detour);
    double widest = widest_sidestep(chord, greater(affordable, 0)) + search->mover->form.sink;
    double nearest = lesser(search->mover->form.inner_radius / 2, widest);
    for (int i = 0; i < SIDESTEPS_TRIED && !is_over(search); i++) {
        double offset = nearest + (widest - nearest) * square((double)i / (SIDESTEPS_TRIED - 1));
        if (try_by(search, vec_along(abreast, side, offset)) || widest == nearest) {
            return;
        }
    }
}

static void try_sides(finder *search) {
    const character *mover = search->mover;
    col_vec heading = vec_sub(search->leg->to, search->leg->from);
    col_vec side = vec_perpendicular(heading);
    if (!mover->form.whole.planar) {
        side = vec_unit_or(vec_cross(mover->rule.up, heading), side);
    }
    try_side(search, side);
    try_side(search, vec_negate(side));
    bool is_upright = vec_length(travel_of(&mover->rule, heading)) < vec_length(heading) / 2;
    if (!mover->form.whole.planar && (!mover->rule.falls || is_upright)) {
        side = vec_unit_or(vec_cross(side, heading), side);
        try_side(search, side);
        try_side(search, vec_negate(side));
    }
}

NOT_INLINED bool route_find(const verifier *judge, const blocked_leg *leg, progress *book,
                            route *found) {
    const character *mover = &judge->next->self;
    if (!mover->sunk && character_is_sunk(mover, mover->form.sink, leg->to)) {
        return false;
    }
    finder search = {judge, mover, leg, book, INFINITY, .best = found};
    route way = route_at_start(&search);
    complete(&search, &way);
    if (mover->rule.gravity > 0 && leg->by_one_way) {
        try_under(&search);
    }
    if (mover->rule.falls && !is_over(&search)) {
        try_over(&search);
    }
    try_sides(&search);
    if (search.least_detour == INFINITY) {
        return false;
    }
    *book = search.after;
    return true;
}
