/* Sweeps the mover from where each moving body would have taken it, back to where it is. */
#include "core/referee/shove.h"

#include "core/referee/geometry/contacts.h"
#include "core/referee/geometry/one_way.h"
#include "core/world/history.h"

#include <string.h>

/* Beyond this angle, a straight sweep says too little of the way that a turning body went. */
#define STRAIGHT_ENOUGH 0.5

/* If it is sunk, the place outside that it came from. */
static col_vec outside_place(const move *next) {
    col_vec place = next->position;
    const escapes *ways = &next->known.ways_out;
    for (int i = 0; i < ways->count; i++) {
        place = vec_along(place, ways->items[i].direction, ways->items[i].length);
    }
    return place;
}

static bool has_passed_through(const character *alone, col_vec ahead, col_vec place) {
    convex shape = mover_shape_at(&alone->form, alone->form.sink, place);
    return !character_can_pass(alone, ahead, place) &&
           contacts_depth(alone->near, &shape, alone->form.skin) == 0;
}

static character alone_with(const move *next, const body *other) {
    character alone = next->self;
    alone.sunk = NULL;
    alone.only = other;
    one_way_hold_fast(&alone);
    return alone;
}

NOT_INLINED col_vec one_way_carry(const move *next, const col_pose *from, const col_pose *to) {
    col_vec carry = pose_carry(from, to, next->position);
    if (quat_equal(from->rotation, to->rotation)) {
        return carry;
    }
    character alone = alone_with(next, next->carrier);
    double most_sinking = quat_angle_between(from->rotation, to->rotation) * alone.defined->reach;
    col_vec descent = vec_scale(alone.rule.up, -2 * most_sinking);
    col_vec above = vec_sub(vec_add(next->position, carry), descent);
    cast_hit met;
    character_cast(&alone, alone.form.sink, above, descent, &met);
    return met.hit ? vec_sub(cast_stop(&met, above, descent, alone.form.skin), next->position)
                   : carry;
}

/* A `one_way` carrier leaves no overlap to be freed from, so it is followed beyond the history. */
static bool is_one_way_carrier(const move *next, const body *pusher) {
    col_pose pose;
    const body_state *state =
        pusher == next->carrier ? body_state_at(pusher, next->through.at, &pose) : NULL;
    return state && state->defined->is_one_way && state->epoch == next->known.under.epoch;
}

NOT_INLINED static shove shove_by(const move *next, const body *pusher, col_vec place) {
    col_pose from;
    col_pose to;
    if (!body_poses_between(next->through.world, pusher, next->seen_at, next->through.at, &from,
                            &to)) {
        return (shove){0};
    }
    bool carries_one_way = is_one_way_carrier(next, pusher);
    from = carries_one_way ? next->known.under.pose : from;
    if (pose_equal(&from, &to)) {
        return (shove){0};
    }
    character alone = alone_with(next, pusher);
    col_vec outside = outside_place(next);
    col_vec ahead = vec_add(outside, carries_one_way ? one_way_carry(next, &from, &to)
                                                     : pose_carry(&from, &to, outside));
    col_vec stop = ahead;
    cast_hit met;
    character_advance(&alone, &stop, vec_sub(place, ahead), &met);
    if (!met.hit) {
        return (shove){0};
    }
    alone.may_drop = next->self.may_drop; /* it may be lifted, but need not be */
    bool is_straight = quat_angle_between(from.rotation, to.rotation) < STRAIGHT_ENOUGH;
    return (shove){pusher, vec_scale(met.normal, vec_dot(vec_sub(stop, place), met.normal)),
                   is_straight && has_passed_through(&alone, ahead, place)};
}

static void keep_longer(shove *best, shove other) {
    double lead = vec_square(other.shift) - vec_square(best->shift);
    if (lead > 0 || (lead == 0 && other.pusher && best->pusher &&
                     strcmp(other.pusher->id, best->pusher->id) < 0)) {
        *best = other;
    }
}

static bool has_moving_bodies(const view *through) {
    return view_needs_tree(through, MOVING_TREE) || view_needs_tree(through, ENDLESS_TREE);
}

static tree_query query_near(const character *self, col_vec place) {
    const col_mover *settings = self->rule.settings;
    convex shape = mover_shape_at(&self->form, 0, place);
    double reach = settings->max_speed * settings->burst + shape.size + shape.radius;
    return (tree_query){.kind = TREE_NEAR, .box = bounds_grown(convex_bounds(&shape), reach)};
}

bool shove_is_possible(const col_world *world, const body *mover, double since) {
    view through = view_at(world, world->options.time, NULL);
    surroundings near;
    surroundings_open(&near, &through);
    character self;
    character_init(&self, &near, &(sighting){mover, &mover->now, mover->now.pose});
    if (!has_moving_bodies(&through)) {
        return false;
    }
    tree_query query = query_near(&self, mover->now.pose.position);
    view_walk walk;
    view_walk_start(&walk, &through, &query);
    sighting found;
    while (view_walk_next(&walk, 0, &found)) {
        if (found.seen->since > since) {
            return true;
        }
    }
    return false;
}

shove shove_since_last_move(const move *next, col_vec place, const body *carrier) {
    view *through = next->near.through;
    shove best = {0};
    if (next->seen_at >= through->at || !has_moving_bodies(through)) {
        return best;
    }
    if (next->carrier && next->carrier != carrier) { /* a lift is followed however far it went */
        best = shove_by(next, next->carrier, place);
    }
    tree_query query = query_near(&next->self, place);
    view_walk walk;
    view_walk_start(&walk, through, &query);
    sighting found;
    while (view_walk_next(&walk, 0, &found)) {
        if (found.seen->since > next->seen_at && found.seen != next->carrier) {
            keep_longer(&best, shove_by(next, found.seen, place));
        }
    }
    return best;
}
