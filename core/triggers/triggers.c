/* Finds the pairs of trigger and body that may have changed, and keeps who is inside. */
#include "core/base/array.h"
#include "core/triggers/crossing.h"

#include <stdlib.h>
#include <string.h>

/* For its stay, and its share of the sort. */
enum { WORK_PER_MEETING = 16 };

typedef struct sensing {
    col_world *world;
    view through;
    size_t entered_count; /* pairs that were apart, and have met */
    timed_events events;
} sensing;

static bool has_changed(const body *asked) {
    return asked->change != TREE_NONE || asked->unsensed_link;
}

static bool is_trigger(const body *asked) {
    return asked->now.defined && asked->now.defined->trigger;
}

static void follow_stay(sensing *self, stay *lasting) {
    view_spend(&self->through, 1);
    if (!follow_crossing(&self->through, lasting->pair, true, &self->events)) {
        stay_end(&self->world->inside, lasting);
    }
}

/* Where both of a pair have changed, it is the occupant that follows it. */
static void follow_stays(sensing *self, body *changed) {
    for (stay_role role = 0; role < STAY_ROLES; role++) {
        for (stay *next = changed->stays[role]; next && self->through.status == COL_OK;
             next = next->next[role]) {
            if (role == AS_OCCUPANT || !has_changed(next->pair.inside)) {
                follow_stay(self, next);
            }
        }
    }
}

static void follow_meeting(sensing *self, occupancy pair) {
    size_t former_count = self->events.count;
    bool ends_inside = follow_crossing(&self->through, pair, false, &self->events);
    if (self->events.count == former_count) {
        return;
    }
    view_spend(&self->through, WORK_PER_MEETING);
    if (!world_allows_another_pair(self->world, self->entered_count++)) {
        view_fail(&self->through, COL_TOO_COMPLEX);
    } else if (ends_inside && !stay_begin(&self->world->inside, pair)) {
        view_fail(&self->through, COL_NO_MEMORY);
    }
}

/* On its way, a trigger senses what it did when the tick began. */
static uint64_t layers_sensed(const col_world *world, const body *trigger) {
    const change *noted = body_noted_change(world, trigger);
    const definition *former = noted ? noted->before.defined : NULL;
    return trigger->now.defined->senses | (former && former->trigger ? former->senses : 0);
}

/* A trigger looks for the bodies that have not changed, and any other body for triggers. */
static void follow_meetings(sensing *self, body *changed) {
    bounds box = path_bounds(self->world, changed);
    if (box.min.x > box.max.x) {
        return;
    }
    bool trigger = is_trigger(changed);
    self->through.solids = trigger;
    self->through.triggers = !trigger;
    self->through.layers = trigger ? layers_sensed(self->world, changed) : COL_ALL_LAYERS;
    view_walk walk;
    view_walk_start_near(&walk, &self->through, box);
    sighting found;
    while (view_walk_next(&walk, 0, &found)) {
        body *other = (body *)found.seen;
        occupancy pair = trigger ? (occupancy){changed, other} : (occupancy){other, changed};
        if (!(trigger && has_changed(other)) && !stay_find(&self->world->inside, pair)) {
            follow_meeting(self, pair);
        }
    }
}

/* So that a body finds a trigger anywhere along the trigger's way. */
static void widen_trigger(sensing *self, body *changed) {
    if (is_trigger(changed)) {
        bounds box = path_bounds(self->world, changed);
        movable_widen(&self->world->trees[changed->home], changed->handles[changed->home], &box);
    }
}

static void visit_changed(sensing *self, void (*visit)(sensing *self, body *changed)) {
    const transaction *open = &self->world->open;
    for (size_t i = 0; i < open->change_count && self->through.status == COL_OK; i++) {
        visit(self, open->changes[i].changed);
    }
    for (body *edited = self->world->unsensed; edited && self->through.status == COL_OK;
         edited = edited->next_unsensed) {
        if (edited->change == TREE_NONE) {
            visit(self, edited);
        }
    }
}

static int compare_events(const void *first, const void *second) {
    const timed_event *a = first;
    const timed_event *b = second;
    int order = strcmp(a->event.body, b->event.body);
    order = order ? order : (a->when > b->when) - (a->when < b->when);
    order = order ? order : strcmp(a->event.trigger, b->event.trigger);
    return order ? order : (a->sequence > b->sequence) - (a->sequence < b->sequence);
}

static void report(sensing *self, col_events *events) {
    timed_events *found = &self->events;
    if (self->through.status != COL_OK) {
        return;
    }
    if (!array_reserve(&events->items, &events->capacity, found->count, sizeof(col_event))) {
        view_fail(&self->through, COL_NO_MEMORY);
        return;
    }
    array_sort(found->items, found->count, sizeof(timed_event), compare_events);
    for (size_t i = 0; i < found->count; i++) {
        events->items[i] = found->items[i].event;
    }
    events->count = found->count;
}

col_status col_world_sense(col_world *world, col_work *work, col_events *events) {
    if (world->open.kind != TICKING || !world_accepts_changes(world)) {
        return COL_CONFLICT;
    }
    world_tidy(world);
    sensing self = {.world = world, .through = view_at(world, world->options.time, work)};
    if (world_has_sensors(world)) {
        visit_changed(&self, widen_trigger);
        visit_changed(&self, follow_stays);
        visit_changed(&self, follow_meetings);
    }
    report(&self, events);
    free(self.events.items);
    world->open.sensed = self.through.status == COL_OK;
    if (!world->open.sensed) {
        stays_roll_back(world);
    }
    return self.through.status;
}
