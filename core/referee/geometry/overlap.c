/* The rule by which a sunk mover moves. escapes.c finds what it needs. */
#include "core/referee/geometry/overlap.h"

#include "core/referee/geometry/cast.h"
#include "core/referee/geometry/contacts.h"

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

/*
 * Whether a new obstacle lies wholly behind the face that the mover is sunk in, as more of the same
 * wall does. Some of the mover must be in front of that face, to be stopped by all the others.
 */
static bool lies_behind(const obstacle *met, const convex *shifted, const escape *way,
                        col_vec motion, double skin) {
    double width =
        convex_reach(shifted, way->direction) + convex_reach(shifted, vec_negate(way->direction));
    bool faces_away = vec_dot(way->direction, vec_sub(shifted->center, met->shape.center)) > 0;
    return way->length < width && faces_away && !convex_is_endless(&met->shape) &&
           stays_apart(shifted, met, motion, way->direction, -skin);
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
        if (is_new && !lies_behind(met, &shifted, way, to_meeting, sunk->self->form.skin)) {
            continue;
        }
        passage later;
        if (!stops(sunk, met, &shifted, search, &later)) {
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

bool overlap_blocks(const overlap *sunk, const obstacle *met, col_vec from, obstacle_search *search,
                    passage *found) {
    const mover_shape *form = &sunk->self->form;
    convex shape = mover_shape_at(form, sunk->margin, from);
    if (!stops(sunk, met, &shape, search, found)) {
        return false;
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
