/* Triggers block nothing and so are not gathered. They have a tree of their own. */
#include "core/referee/geometry/zones.h"

#include "core/referee/geometry/cast.h"

#include <string.h>

typedef struct zone_walk {
    const character *self;
    bounds box; /* round the mover */
    view through;
    tree_query query;
    view_walk walk;
} zone_walk;

static double unseen_way(const character *self, double launch_speed) {
    const col_mover *settings = self->rule.settings;
    return (settings->max_speed + launch_speed) * UNSEEN_SECONDS + settings->tolerance;
}

static double reach_of(const character *self, const definition *zone) {
    return unseen_way(self, vec_length(zone->launch.velocity));
}

static void walk_start(zone_walk *state, const character *self, const bounds *places) {
    const view *seen = self->near->through;
    bounds shape = mover_part_bounds(&self->form.whole);
    state->self = self;
    state->box = (bounds){vec_add(shape.min, places->min), vec_add(shape.max, places->max)};
    state->through = view_at(seen->world, seen->at, seen->work);
    state->through.solids = false;
    state->through.triggers = true;
    state->through.self = seen->self;
    double reach = unseen_way(self, seen->world->fastest_launch);
    state->query = (tree_query){.kind = TREE_NEAR, .box = bounds_grown(state->box, reach)};
    view_walk_start(&state->walk, &state->through, &state->query);
}

static bool may_help(const zone_walk *state, const sighting *found) {
    const definition *zone = found->state->defined;
    if (!(zone->has_climb || zone->launches) ||
        !(zone->senses & state->through.self->now.defined->layer)) {
        return false;
    }
    bounds reached = bounds_grown(state->box, reach_of(state->self, zone));
    bounds box = definition_bounds(zone, &found->pose);
    return bounds_meet(&reached, &box);
}

static bool walk_next(zone_walk *state, sighting *found) {
    while (view_walk_next(&state->walk, 0, found)) {
        if (may_help(state, found)) {
            return true;
        }
    }
    view_fail(state->self->near->through, state->through.status);
    return false;
}

NOT_INLINED bool zones_are_near(const character *self, const bounds *places) {
    zone_walk state;
    walk_start(&state, self, places);
    sighting found;
    return walk_next(&state, &found);
}

static col_shape shape_at(const definition *defined, const col_pose *pose) {
    col_shape placed = defined->shape;
    placed.pose = pose_compose(pose, &defined->shape.pose);
    return placed;
}

/* The distance is INFINITY if the work ran out. */
static col_contact_result contact_with(zone_walk *state, const sighting *zone, col_vec position) {
    const body_state *mover = &state->through.self->now;
    col_shape own = shape_at(mover->defined, &(col_pose){position, mover->pose.rotation});
    col_shape other = shape_at(zone->state->defined, &zone->pose);
    col_contact_result found;
    view_fail(&state->through, col_contact(&own, &other, state->through.work, &found));
    return state->through.status == COL_OK ? found : (col_contact_result){.distance = INFINITY};
}

static bool can_take_hold(const character *self, col_vec position, double swerve,
                          const col_contact_result *touch) {
    double gap = touch->distance - self->rule.settings->tolerance;
    return gap <= 0 ||
           (gap <= swerve &&
            character_can_pass(self, position, vec_along(position, touch->normal, -gap)));
}

/* A pad's rise takes the mover nowhere across gravity. */
static bool is_within_flight(const character *self, const definition *zone,
                             const col_contact_result *touch) {
    const rules *rule = &self->rule;
    double across = touch->distance * vec_length(travel_of(rule, touch->normal));
    return touch->distance <= reach_of(self, zone) &&
           across <= unseen_way(self, vec_length(travel_of(rule, zone->launch.velocity)));
}

/* From as high as an unseen flight could take it, the pad's nearest point is its top. */
static double launch_height(zone_walk *state, const sighting *zone, col_vec position) {
    const character *self = state->self;
    const rules *rule = &self->rule;
    double flown = reach_of(self, zone->state->defined);
    col_contact_result above = contact_with(state, zone, vec_along(position, rule->up, flown));
    double to_top = height_of(rule, above.point_b) - sole_height(self, position);
    return height_of(rule, position) + (above.distance > 0 ? lesser(to_top, flown) : flown);
}

static bool is_nearer(const pad *first, const pad *second) {
    return first->gap < second->gap ||
           (first->gap == second->gap && strcmp(first->owner->id, second->owner->id) < 0);
}

static void add_pad(zones *found, pad added) {
    int place = found->pad_count;
    found->pad_count += found->pad_count < MAX_PADS_NEAR;
    for (; place > 0 && is_nearer(&added, &found->pads[place - 1]); place--) {
        if (place < MAX_PADS_NEAR) {
            found->pads[place] = found->pads[place - 1];
        }
    }
    if (place < MAX_PADS_NEAR) {
        found->pads[place] = added;
    }
}

static bool changed_later(const body *first, const body *second) {
    return !second || first->since > second->since ||
           (first->since == second->since && strcmp(first->id, second->id) < 0);
}

NOT_INLINED void zones_find(const character *self, col_vec position, double swerve, zones *found) {
    *found = (zones){0};
    zone_walk state;
    walk_start(&state, self, &(bounds){position, position});
    sighting seen;
    while (walk_next(&state, &seen)) {
        const definition *zone = seen.state->defined;
        col_contact_result touch = contact_with(&state, &seen, position);
        if (zone->has_climb && can_take_hold(self, position, swerve, &touch)) {
            found->climbs = true;
            found->climb_speed = greater(found->climb_speed, zone->climb);
            found->ladder = changed_later(seen.seen, found->ladder) ? seen.seen : found->ladder;
        }
        if (zone->launches && is_within_flight(self, zone, &touch)) {
            add_pad(found, (pad){seen.seen, zone->launch, touch.distance,
                                 launch_height(&state, &seen, position)});
        }
    }
}
