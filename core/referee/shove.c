/* Sweeps the mover from where each moving body would have taken it, back to where it is. */
#include "core/referee/shove.h"

#include "core/referee/geometry/contacts.h"
#include "core/referee/geometry/one_way.h"
#include "core/world/history.h"
#include "core/world/inner_hull.h"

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

NOT_INLINED static shove shove_by(const move *next, const body *pusher, col_vec place) {
    col_pose from;
    col_pose to;
    if (!body_poses_between(next->through.world, pusher, next->seen_at, next->through.at, &from,
                            &to) ||
        pose_equal(&from, &to)) {
        return (shove){0};
    }
    character alone = next->self;
    alone.sunk = NULL;
    alone.only = pusher;
    alone.is_claimed = false;
    col_vec outside = outside_place(next);
    col_vec ahead = vec_add(outside, pose_carry(&from, &to, outside));
    col_vec stop = ahead;
    cast_hit met;
    character_advance(&alone, &stop, vec_sub(place, ahead), &met);
    if (!met.hit) {
        return (shove){0};
    }
    alone.is_claimed = next->self.is_claimed; /* it may be lifted, but need not be if it can drop */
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
    sighting present = sighting_now(mover);
    character_init(&self, &near, &present);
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

/* The mover is set down on the body from as high as that can have taken it. */
static shove lift_by(const move *next, const body *lifter, col_vec place) {
    col_pose from;
    col_pose to;
    if (!one_way_has_moved(&next->self, lifter, &from, &to)) {
        return (shove){0};
    }
    character alone = next->self;
    alone.sunk = NULL;
    alone.only = lifter;
    col_vec facing = one_way_direction(&alone, lifter);
    col_vec outward = height_of(&alone.rule, facing) >= LEAST_LIFTING ? alone.rule.up : facing;
    col_vec ahead = vec_sub(pose_carried(&from, &to, &alone.began).position, place);
    double aside = vec_length(vec_across(ahead, outward)) +
                   quat_angle_between(from.rotation, to.rotation) * alone.defined->reach;
    double height = vec_dot(ahead, outward) + aside / LEAST_LIFTING;
    if (height <= 0) {
        return (shove){0};
    }
    col_vec above = vec_along(place, outward, height);
    cast_hit met;
    character_cast(&alone, alone.form.sink, above, vec_sub(place, above), &met);
    col_vec stop = cast_stop(&met, above, vec_sub(place, above), alone.form.skin);
    if (!met.hit || !one_way_was_above(
                        &alone, &(one_way_touch){&met.met, met.point, met.normal, above, stop})) {
        return (shove){0};
    }
    return (shove){lifter, vec_sub(stop, place), true};
}

/* A wall that the mover presses on must not catch it, as it would then pass through the lift. */
static col_vec lifted_as_room_allows(const move *next, col_vec place, const shove *lift) {
    character lifted = next->self;
    lifted.sunk = NULL;
    lifted.ignored = lift->pusher;
    const mover_shape *form = &lifted.form;
    double margin = CLEAR_OF_WALLS * form->sink;
    cast_hit ceiling;
    character_cast(&lifted, margin, place, lift->shift, &ceiling);
    double clearance = ceiling.hit ? mover_shape_shrinkage(form, margin, ceiling.normal) : 0;
    return cast_stop(&ceiling, place, lift->shift, clearance);
}

NOT_INLINED col_vec shove_onto_one_way(const move *next, col_vec place) {
    view *through = next->near.through;
    if (next->seen_at >= through->at || !has_moving_bodies(through)) {
        return place;
    }
    shove best = next->carrier ? lift_by(next, next->carrier, place) : (shove){0};
    tree_query query = query_near(&next->self, place);
    view_walk walk;
    view_walk_start(&walk, through, &query);
    sighting found;
    while (view_walk_next(&walk, 0, &found)) {
        if (found.seen != next->carrier) {
            keep_longer(&best, lift_by(next, found.seen, place));
        }
    }
    return best.pusher ? lifted_as_room_allows(next, place, &best) : place;
}
