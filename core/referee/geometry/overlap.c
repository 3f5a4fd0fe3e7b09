/* The rule by which a sunk mover moves. escapes.c finds what it needs. */
#include "core/referee/geometry/overlap.h"

#include "core/referee/geometry/cast.h"
#include "core/referee/geometry/contacts.h"

/* A way out leaves the shape within this many skins of the face that it clears. */
#define FLUSH_SKINS 3

NOT_INLINED bool character_is_sunk(const character *self, double margin, col_vec position) {
    convex shape = mover_shape_at(&self->form, margin, position);
    return contacts_depth(self->near, &shape, self->form.skin) > 0;
}

/* A shape that starts in an obstacle by more than rounding is stopped at once. */
static bool stops(const overlap *sunk, const obstacle *met, const convex *shape,
                  obstacle_search *search, passage *found) {
    return obstacle_sweep(met, shape, search->motion, 1, search, found) &&
           !runs_along(found, search->motion, sunk->self->form.skin);
}

/* How far an obstacle reaches along a way out, past the face that the mover is sunk in. */
static double jut_of(const overlap *sunk, const escape *way, const obstacle *met) {
    convex freed = mover_shape_at(&sunk->self->form, sunk->margin,
                                  vec_along(sunk->position, way->direction, way->length));
    return vec_dot(vec_sub(met->shape.center, freed.center), way->direction) +
           convex_reach(&met->shape, way->direction) +
           convex_reach(&freed, vec_negate(way->direction));
}

bool overlap_way_covers(const overlap *sunk, const escape *way, const obstacle *met) {
    const character *self = sunk->self;
    convex shape = mover_shape_at(&self->form, sunk->margin, sunk->position);
    return obstacle_overlaps(self->near, met, &shape, 0) ||
           (!convex_is_endless(&met->shape) && jut_of(sunk, way, met) <= self->form.skin);
}

/* A wall may curve toward the mover, but a ceiling that meets it is no part of it. */
static bool may_be_same_wall(const overlap *sunk, const escape *way, const obstacle *met) {
    double jut = jut_of(sunk, way, met);
    return jut <= sunk->self->form.skin ||
           (met->is_flat ? fabs(vec_dot(met->face, way->direction)) > SAME_WAY : jut < way->length);
}

/*
 * Whether a new obstacle lies wholly behind the face that the mover is sunk in, as more of the same
 * wall does. Some of the mover must be in front of that face, to be stopped by all the others.
 */
static bool lies_behind(const overlap *sunk, const obstacle *met, const convex *shifted,
                        const escape *way, col_vec motion) {
    double width =
        convex_reach(shifted, way->direction) + convex_reach(shifted, vec_negate(way->direction));
    bool faces_away = vec_dot(way->direction, vec_sub(shifted->center, met->shape.center)) > 0;
    return way->length < width && faces_away && !convex_is_endless(&met->shape) &&
           stays_apart(shifted, met, motion, way->direction, -sunk->self->form.skin) &&
           may_be_same_wall(sunk, way, met);
}

/* A shape that sticks right through a wall may touch only some of the pieces that it is beyond. */
static bool stops_as_flush(const overlap *sunk, const obstacle *met, col_vec from,
                           obstacle_search *search, passage *found) {
    const mover_shape *form = &sunk->self->form;
    for (int i = 0; i < sunk->ways.count && !convex_is_endless(&met->shape); i++) {
        const escape *way = &sunk->ways.items[i];
        if (vec_dot(search->motion, way->direction) >= 0 ||
            fabs(jut_of(sunk, way, met)) > FLUSH_SKINS * form->skin) {
            continue;
        }
        convex shifted =
            mover_shape_at(form, sunk->margin, vec_along(from, way->direction, way->length));
        if (stops(sunk, met, &shifted, search, found)) {
            return true;
        }
    }
    return false;
}

/* As the shifted shape does of the face that its way clears, unless it heads back in. */
static bool stays_in_front(const convex *shifted, const obstacle *met, col_vec motion,
                           const escape *way) {
    return !convex_is_endless(&met->shape) && stays_apart(shifted, met, motion, way->direction, 0);
}

/* Lets the mover go on for as long as the shape stays clear under any one way out. */
static bool stops_every_way(const overlap *sunk, const obstacle *met, col_vec from,
                            obstacle_search *search, passage *found) {
    bool is_new = !found->started_overlapping;
    col_vec to_meeting = vec_scale(search->motion, found->fraction);
    for (int i = 0; i < sunk->ways.count; i++) {
        const escape *way = &sunk->ways.items[i];
        convex shifted = mover_shape_at(&sunk->self->form, sunk->margin,
                                        vec_along(from, way->direction, way->length));
        if (is_new && !lies_behind(sunk, met, &shifted, way, to_meeting)) {
            continue;
        }
        passage later;
        if (stays_in_front(&shifted, met, search->motion, way) ||
            !stops(sunk, met, &shifted, search, &later)) {
            return false;
        }
        if (later.fraction > found->fraction ||
            (later.fraction == found->fraction && later.touch.distance > found->touch.distance)) {
            *found = later;
        }
    }
    return true;
}

/* Stops the mover sooner, if a shape that starts clear of the obstacle meets it. */
static bool stops_sooner(const obstacle *met, const convex *shape, double rounding,
                         obstacle_search *search, bool stopped, passage *found) {
    passage sooner;
    if (!obstacle_sweep(met, shape, search->motion, 1, search, &sooner) ||
        sooner.touch.distance < -rounding || runs_along(&sooner, search->motion, rounding) ||
        (stopped && sooner.fraction >= found->fraction)) {
        return stopped;
    }
    *found = sooner;
    return true;
}

/* Spares the search for the depth, which is slow, and which the ways out would only overrule. */
static bool starts_deep_in(const overlap *sunk, const obstacle *met, col_vec from,
                           obstacle_search *search) {
    const mover_shape *form = &sunk->self->form;
    convex inner = mover_shape_at(form, sunk->margin + 2 * form->skin, from);
    convex_pair pair = pair_within(&inner, &met->shape, search->work);
    bool is_deep = sunk->ways.count > 0 && pair_collide(&pair) == SUNK;
    search_count(search, &pair);
    return is_deep;
}

bool overlap_blocks(const overlap *sunk, const obstacle *met, col_vec from, obstacle_search *search,
                    passage *found) {
    const mover_shape *form = &sunk->self->form;
    convex shape = mover_shape_at(form, sunk->margin, from);
    if (starts_deep_in(sunk, met, from, search)) {
        *found = (passage){.started_overlapping = true, .touch.distance = -INFINITY};
    } else if (!stops(sunk, met, &shape, search, found)) {
        return stops_as_flush(sunk, met, from, search, found);
    }
    bool stopped = stops_every_way(sunk, met, from, search, found);
    if (sunk->witness == WITNESS_FORMER && met->owner->since <= sunk->former_time) {
        shape = mover_shape_at(&sunk->former, sunk->former.sink, from);
        stopped = stops_sooner(met, &shape, form->skin, search, stopped, found);
    }
    if (sunk->guards_center) {
        convex_sphere(&shape, vec_add(from, form->whole.center), 2 * form->skin, shape.planar);
        stopped = stops_sooner(met, &shape, 2 * form->skin, search, stopped, found);
    }
    return stopped;
}

col_vec overlap_freed_position(const overlap *sunk, col_vec position) {
    const escape *way = &sunk->ways.items[0];
    double come_out = vec_dot(vec_sub(position, sunk->position), way->direction);
    return vec_along(position, way->direction, clamp(way->length - come_out, 0, way->length));
}
