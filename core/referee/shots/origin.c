/*
 * Searches a shooter's recent places for one from which the origin is in reach and not cut off.
 *
 * A game changes a shape at one moment of a tick, and the client changed it at another, so any
 * recent shape may supply the reach at any recent place. The clear line is stricter: a shape that
 * does not fit may have its centre beyond a wall, so the line starts from one that does.
 */
#include "core/referee/shots/origin.h"

#include "core/pair/queries.h"
#include "core/referee/shots/stance.h"

/* Claims let a corner sink further than `tolerance`, but never a shape's centre. */
#define FITTING_TOLERANCES 2.0
#define FITTING_SHARE_OF_CENTER_DEPTH 0.9

typedef struct origin_search {
    shooter_view *from;
    const col_shot *shot;
    stances recent; /* the present one first */
    stance fitted;  /* the last in which it was clear of things, however long ago */
} origin_search;

/* Where the shooter was, and in what stance. */
typedef struct firing_place {
    const stance *held;
    col_vec position;
    double time; /* when it came to the start of the line; INFINITY for its present place */
} firing_place;

static bool is_in_reach(const origin_search *search, const stance *tried, col_vec position) {
    view *walls = &search->from->walls;
    const col_shot *shot = search->shot;
    double farthest = tried->defined->reach + shot->reach + clearance_at(position);
    if (!tried->defined->endless && vec_distance(position, shot->ray.origin) > farthest) {
        return false;
    }
    double from_center = vec_distance(vec_add(position, tried->center), shot->ray.origin);
    if (tried->defined->is_mover &&
        from_center < tried->defined->inner_radius + shot->reach - clearance_at(position)) {
        return true;
    }
    col_shape point = col_point(shot->ray.origin);
    point.dimensions = walls->world->options.dimensions;
    operand muzzle;
    operand_place(&muzzle, &point, &point.pose);
    operand shape = stance_at(tried, position);
    col_contact_result gap;
    view_fail(walls, shapes_contact(&muzzle, &shape, shot->reach, walls->work, &gap));
    return gap.distance != INFINITY;
}

/* It looks a little past the end, as a ray that starts on a thin wall may leave by either side. */
static bool is_clear(const origin_search *search, col_vec start, col_vec end) {
    col_ray line = {start, vec_sub(end, start), vec_distance(start, end) + clearance_at(end)};
    beam cast = {.ray = &line, .hitboxes = true, .retimed = search->from->carrier};
    return col_vec_normalize(&line.direction) != COL_OK ||
           !beam_is_stopped(&search->from->walls, &cast);
}

static bool sees_origin(const origin_search *search, const stance *tried, col_vec position) {
    return is_clear(search, vec_add(position, tried->center), search->shot->ray.origin);
}

/* How much too deep a stance is in the walls that block it and have not changed since a time. */
static double excess_depth(const origin_search *search, const stance *tried, col_vec position,
                           double unchanged_since) {
    const definition *defined = tried->defined;
    view blocking = search->from->walls;
    blocking.layers &= defined->blocked_by;
    blocking.unchanged_since = unchanged_since;
    operand shape = stance_at(tried, position);
    beam around = {.ray = &(col_ray){shape.convex.center, vec(1, 0, 0), 0},
                   .radius = shape.convex.size + shape.convex.radius,
                   .retimed = search->from->carrier};
    beam_walk walk;
    beam_walk_start(&walk, &blocking, &around);
    double depth = 0;
    sighting found;
    while (beam_walk_next(&walk, 0, &found)) {
        col_shape room;
        operand wall;
        view_place(&blocking, &found, &room, &wall);
        col_contact_result gap;
        view_fail(&blocking, shapes_contact(&shape, &wall, 0, blocking.work, &gap));
        depth = greater(depth, -gap.distance);
    }
    view_fail(&search->from->walls, blocking.status);
    double allowed = lesser(FITTING_TOLERANCES * defined->mover.tolerance,
                            FITTING_SHARE_OF_CENTER_DEPTH * defined->inner_radius);
    return depth - allowed - clearance_at(position);
}

static bool has_one_center(const origin_search *search) {
    for (size_t i = 0; i < search->recent.count; i++) {
        if (!stances_share_center(&search->recent.items[i], &search->fitted)) {
            return false;
        }
    }
    return true;
}

/*
 * The stance that it held, if that fits, or else another. Where none does, the least deep one
 * serves if the mover has been sunk ever since, or if what it was in has moved. Otherwise NULL: the
 * shape that it came in is forgotten, and with it the side of the wall that it was on.
 */
static const stance *best_fit(const origin_search *search, const firing_place *place) {
    const stance *best = place->held;
    if (place->time == INFINITY && has_one_center(search)) {
        return best;
    }
    double least = excess_depth(search, best, place->position, INFINITY);
    for (size_t i = 0; i <= search->recent.count && least > 0; i++) {
        const stance *other = i < search->recent.count ? &search->recent.items[i] : &search->fitted;
        double excess = excess_depth(search, other, place->position, INFINITY);
        if (excess < least) {
            best = other;
            least = excess;
        }
    }
    bool is_still_sunk = search->from->firing->record->now.fitted.time < place->time;
    bool serves = least <= 0 || is_still_sunk ||
                  excess_depth(search, best, place->position, place->time) <= 0;
    return serves ? best : NULL;
}

/* A second stance must fit on the same side of every wall as the first. */
static bool sees_origin_in_another_stance(const origin_search *search, const stance *first,
                                          col_vec position) {
    for (size_t i = 0; i < search->recent.count; i++) {
        const stance *other = &search->recent.items[i];
        if (!stances_share_center(other, first) && sees_origin(search, other, position) &&
            is_clear(search, vec_add(position, first->center), vec_add(position, other->center)) &&
            excess_depth(search, other, position, INFINITY) <= 0) {
            return true;
        }
    }
    return false;
}

static bool can_fire_from(const origin_search *search, const firing_place *place) {
    bool reaches = false;
    for (size_t i = 0; i < search->recent.count && !reaches; i++) {
        reaches = is_in_reach(search, &search->recent.items[i], place->position);
    }
    if (!reaches && !is_in_reach(search, place->held, place->position)) {
        return false;
    }
    const stance *fitting = best_fit(search, place);
    return fitting && (sees_origin(search, fitting, place->position) ||
                       sees_origin_in_another_stance(search, fitting, place->position));
}

enum { MAX_PLACES_ON_A_LINE = 3 };

/* Where a line passes the origin as seen from above, where it passes nearest, and its start. */
static size_t places_to_try(const origin_search *search, const stance *held, col_vec start,
                            col_vec end, col_vec *positions) {
    col_vec offset = vec_sub(search->shot->ray.origin, vec_add(start, held->center));
    col_vec whole = vec_sub(end, start);
    col_vec level = vec_across(whole, search->from->walls.world->up);
    const double shares[] = {vec_dot(offset, level) / vec_square(level),
                             vec_dot(offset, whole) / vec_square(whole)};
    size_t count = 0;
    for (size_t i = 0; i < 2; i++) {
        if (shares[i] > 0 && shares[i] < 1 && (i == 0 || shares[i] != shares[0])) {
            positions[count++] = vec_along(start, whole, shares[i]);
        }
    }
    positions[count++] = start;
    return count;
}

static bool can_fire_along(const origin_search *search, const trail_line *line) {
    stance held = stance_of(line->from->defined, line->from->pose.rotation);
    col_vec positions[MAX_PLACES_ON_A_LINE];
    size_t count =
        places_to_try(search, &held, line->from->pose.position, line->to->pose.position, positions);
    for (size_t i = 0; i < count; i++) {
        if (can_fire_from(search, &(firing_place){&held, positions[i], line->from->time})) {
            return true;
        }
    }
    return false;
}

static origin_finding search_lines(const origin_search *search, trail_lines kind) {
    trail_reader reader = shooter_trail(search->from, kind);
    trail_line line;
    while (search->from->walls.status == COL_OK && trail_previous_line(&reader, &line)) {
        if (can_fire_along(search, &line)) {
            return line.shown ? ORIGIN_SHOWN : ORIGIN_UNSHOWN;
        }
    }
    return ORIGIN_IMPOSSIBLE;
}

static bool can_fire_as_it_is(const origin_search *search, col_vec position) {
    const stance *present = &search->recent.items[0];
    return is_in_reach(search, present, position) && sees_origin(search, present, position);
}

static origin_finding search_mover(origin_search *search) {
    const body *mover = search->from->firing;
    const fit *fitted = &mover->record->now.fitted;
    firing_place present = {&search->recent.items[0], mover->now.pose.position, INFINITY};
    bool is_known_to_fit =
        fitted->defined == mover->now.defined && pose_equal(&fitted->pose, &mover->now.pose);
    if (is_known_to_fit && can_fire_as_it_is(search, present.position)) {
        return ORIGIN_SHOWN;
    }
    search->fitted = stance_of(fitted->defined, fitted->pose.rotation);
    stances_add_recent(&search->recent, search->from);
    if (can_fire_from(search, &present)) {
        return ORIGIN_SHOWN;
    }
    origin_finding walked = search_lines(search, WALKED_LINES);
    bool is_also_shown =
        walked == ORIGIN_UNSHOWN && search_lines(search, SHOWN_LINES) == ORIGIN_SHOWN;
    return is_also_shown ? ORIGIN_SHOWN : walked;
}

/* A body that is no mover has no trail, only its move in the open tick. */
static bool could_fire_in_this_tick(const origin_search *search) {
    const body *firing = search->from->firing;
    col_vec end = firing->now.pose.position;
    if (can_fire_as_it_is(search, end)) {
        return true;
    }
    const change *changes = search->from->walls.world->open.changes;
    if (firing->change == TREE_NONE || !changes[firing->change].before.defined) {
        return false;
    }
    const change *moved = &changes[firing->change];
    col_vec start = moved->before.pose.position;
    col_vec positions[MAX_PLACES_ON_A_LINE];
    size_t count = places_to_try(search, &search->recent.items[0], start,
                                 moved->jumped ? start : end, positions);
    for (size_t i = 0; i < count; i++) {
        if (can_fire_as_it_is(search, positions[i])) {
            return true;
        }
    }
    return false;
}

origin_finding shot_origin_find(shooter_view *from, const col_shot *shot) {
    const body_state *now = &from->firing->now;
    origin_search search; /* large, and seldom needed whole */
    search.from = from;
    search.shot = shot;
    search.recent.items[0] = stance_of(now->defined, now->pose.rotation);
    search.recent.count = 1;
    if (now->defined->is_mover) {
        return search_mover(&search);
    }
    return could_fire_in_this_tick(&search) ? ORIGIN_SHOWN : ORIGIN_IMPOSSIBLE;
}
