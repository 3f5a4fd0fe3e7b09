/* Finds the pairs of trigger and body that may have changed, and keeps who is inside. */
#include "core/base/array.h"
#include "core/triggers/crossing.h"
#include "core/world/pair_order.h"

#include <stdlib.h>
#include <string.h>

typedef struct candidate {
    occupancy pair;
    bool was_inside;
} candidate;

typedef struct sensing {
    col_world *world;
    view through;
    candidate *candidates;
    size_t count, capacity;
    timed_events events;
} sensing;

static bool has_changed(const body *asked) {
    return asked->change != TREE_NONE || asked->unsensed_link;
}

static bool is_trigger(const body *asked) {
    return asked->now.defined && asked->now.defined->trigger;
}

static bool occupancies_add(occupancies *list, occupancy pair) {
    if (!array_reserve(&list->items, &list->capacity, list->count + 1, sizeof pair)) {
        return false;
    }
    pair.trigger->holders++;
    pair.inside->holders++;
    list->items[list->count++] = pair;
    return true;
}

static void note_inside(sensing *self, occupancy pair) {
    if (!occupancies_add(&self->world->open.sensed_inside, pair)) {
        view_fail(&self->through, COL_NO_MEMORY);
    }
}

static void add_candidate(sensing *self, occupancy pair, bool was_inside) {
    if (array_reserve(&self->candidates, &self->capacity, self->count + 1, sizeof(candidate))) {
        self->candidates[self->count++] = (candidate){pair, was_inside};
    } else {
        view_fail(&self->through, COL_NO_MEMORY);
    }
}

/* A trigger that has changed looks for bodies, and any other body for triggers. */
static void find_partners(sensing *self, body *changed) {
    bounds box = path_bounds(self->world, changed);
    if (box.min.x > box.max.x) {
        return;
    }
    bool trigger = is_trigger(changed);
    if (!bounds_are_endless(&box)) {
        box = bounds_grown(box, CULLING_BANDS * touching_band(bounds_magnitude(&box)));
    }
    self->through.solids = trigger;
    self->through.triggers = !trigger;
    self->through.layers = trigger ? changed->now.defined->senses : COL_ALL_LAYERS;
    view_walk walk;
    view_walk_start(&walk, &self->through, &(tree_query){.kind = TREE_NEAR, .box = box});
    sighting found;
    while (view_walk_next(&walk, 0, &found)) {
        if (!world_allows_another_pair(self->world, self->count)) {
            view_fail(&self->through, COL_TOO_COMPLEX);
            return;
        }
        body *other = (body *)found.seen;
        add_candidate(self, trigger ? (occupancy){changed, other} : (occupancy){other, changed},
                      false);
    }
}

static void gather_candidates(sensing *self) {
    col_world *world = self->world;
    for (size_t i = 0; i < world->open.change_count; i++) {
        body *changed = world->open.changes[i].changed;
        if (is_trigger(changed)) { /* so that a body finds it anywhere along its way */
            bounds box = path_bounds(world, changed);
            movable_widen(&world->trees[changed->home], changed->handles[changed->home], &box);
        }
    }
    for (size_t i = 0; i < world->open.change_count; i++) {
        find_partners(self, world->open.changes[i].changed);
    }
    for (body *edited = world->unsensed; edited; edited = edited->next_unsensed) {
        find_partners(self, edited);
    }
    for (size_t i = 0; i < world->inside.count; i++) {
        occupancy pair = world->inside.items[i];
        if (has_changed(pair.trigger) || has_changed(pair.inside)) {
            add_candidate(self, pair, true);
        } else {
            note_inside(self, pair);
        }
    }
}

/* Of the copies of one pair, one that was inside comes first. */
static int compare_candidates(const void *first, const void *second) {
    const candidate *a = first;
    const candidate *b = second;
    int order = strcmp(a->pair.inside->id, b->pair.inside->id);
    order = order ? order : strcmp(a->pair.trigger->id, b->pair.trigger->id);
    return order ? order : b->was_inside - a->was_inside;
}

static void follow_candidates(sensing *self) {
    if (self->through.status != COL_OK) {
        return;
    }
    array_sort(self->candidates, self->count, sizeof(candidate), compare_candidates);
    for (size_t i = 0; i < self->count && self->through.status == COL_OK; i++) {
        const candidate *next = &self->candidates[i];
        occupancy pair = next->pair;
        bool repeats =
            i > 0 && next[-1].pair.trigger == pair.trigger && next[-1].pair.inside == pair.inside;
        if (!repeats && follow_crossing(&self->through, pair, next->was_inside, &self->events)) {
            note_inside(self, pair);
        }
    }
}

static int compare_events(const void *first, const void *second) {
    const timed_event *a = first;
    const timed_event *b = second;
    int order = strcmp(a->event.body, b->event.body);
    order = order ? order : (a->when > b->when) - (a->when < b->when);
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
        gather_candidates(&self);
        follow_candidates(&self);
    }
    report(&self, events);
    free(self.candidates);
    free(self.events.items);
    world->open.sensed = self.through.status == COL_OK;
    if (!world->open.sensed) {
        occupancies_truncate(world, &world->open.sensed_inside, 0);
    }
    return self.through.status;
}

col_status col_world_occupants(const col_world *world, col_pairs *occupants) {
    const occupancies *list = world->open.sensed ? &world->open.sensed_inside : &world->inside;
    if (!array_reserve(&occupants->items, &occupants->capacity, list->count, sizeof(col_pair))) {
        return COL_NO_MEMORY;
    }
    for (size_t i = 0; i < list->count; i++) {
        occupants->items[i] = (col_pair){list->items[i].trigger->id, list->items[i].inside->id};
    }
    occupants->count = list->count;
    return sort_pairs(occupants);
}

col_status col_world_restore_occupant(col_world *world, const char *trigger, const char *inside) {
    if (world->open.kind != EDITING) {
        return COL_CONFLICT;
    }
    /* Either may be gone by now, and then the next tick reports the exit. */
    occupancy pair = {body_obtain(world, trigger), body_obtain(world, inside)};
    bool added = pair.trigger && pair.inside && occupancies_add(&world->inside, pair);
    if (added) {
        body_mark_unsensed(world, pair.inside);
    }
    body_release(world, pair.trigger);
    body_release(world, pair.inside);
    return added ? COL_OK : COL_NO_MEMORY;
}
