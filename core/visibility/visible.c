/* Whom each viewer sees: finds the targets and their boxes, and asks about each pair. */
#include "core/base/array.h"
#include "core/visibility/eyes.h"
#include "core/visibility/occlusion.h"
#include "core/visibility/screen.h"

#include <stdlib.h>
#include <string.h>

/* The first is mostly its share of the sort. */
enum { WORK_PER_TARGET = 16, WORK_PER_VIEWER = 8 };

typedef struct target {
    const body *seen;
    bounds box;
} target;

typedef struct visibility_search {
    const col_visibility *asked;
    view occluders; /* which also keeps the status */
    target *targets;
    size_t target_count, target_capacity;
    patch_list patches;
    col_sights *sights;
    col_ids *seen;
} visibility_search;

col_visibility col_visibility_default(uint64_t among) {
    return (col_visibility){.among = among, .max_distance = INFINITY, .obstacles = COL_ALL_LAYERS};
}

static bool is_valid(const col_visibility *asked, int dimensions) {
    for (size_t i = 0; asked->viewers && i < asked->viewer_count; i++) {
        if (!asked->viewers[i].body || !vec_is_valid(asked->viewers[i].eye, dimensions)) {
            return false;
        }
    }
    return vec_is_valid(asked->eye, dimensions) && length_is_valid(asked->lookahead) &&
           length_is_valid(asked->margin) && asked->max_distance >= 0;
}

static bounds box_of(view *through, const col_visibility *asked, const sighting *found) {
    const definition *defined = found->state->defined;
    double run = defined->is_mover ? defined->mover.max_speed * asked->lookahead : 0;
    bounds box = bounds_grown(sighting_bounds(through, found), asked->margin + run);
    if (through->world->options.dimensions == 2) {
        box.min.z = box.max.z = 0;
    }
    return box;
}

static int compare_targets(const void *first, const void *second) {
    return strcmp(((const target *)first)->seen->id, ((const target *)second)->seen->id);
}

static void find_targets(visibility_search *state) {
    view among = view_at(state->occluders.world, state->occluders.at, state->occluders.work);
    among.layers = state->asked->among;
    among.triggers = true;
    among.status = state->occluders.status;
    view_walk walk;
    view_walk_start_near(&walk, &among, bounds_endless());
    sighting found;
    while (view_walk_next(&walk, 0, &found)) {
        if (array_reserve(&state->targets, &state->target_capacity, state->target_count + 1,
                          sizeof(target))) {
            state->targets[state->target_count++] =
                (target){found.seen, box_of(&among, state->asked, &found)};
        } else {
            view_fail(&among, COL_NO_MEMORY);
        }
        view_spend(&among, WORK_PER_TARGET);
    }
    view_fail(&state->occluders, among.status);
    if (among.status == COL_OK) {
        array_sort(state->targets, state->target_count, sizeof(target), compare_targets);
    }
}

static eye_set eyes_in_range(const eyes *looking, const bounds *box, double range) {
    eye_set near = 0;
    for (size_t i = 0; i < looking->count; i++) {
        col_vec eye = looking->places[i];
        near |= (eye_set)(vec_distance(bounds_nearest(box, eye), eye) <= range) << i;
    }
    return near;
}

/* For one eye a screen would save nothing. */
static bool sees(visibility_search *state, const eyes *looking, const bounds *box) {
    eye_set left = eyes_in_range(looking, box, state->asked->max_distance);
    if (__builtin_popcount(left) > 1) {
        left = eyes_without_screen(&state->occluders, looking, left, box);
    }
    for (; left; left &= left - 1) {
        col_vec eye = looking->places[__builtin_ctz(left)];
        if (box_is_in_sight(&state->occluders, eye, box, &state->patches)) {
            return true;
        }
    }
    return false;
}

static void note_seen(visibility_search *state, const char *id) {
    col_ids *seen = state->seen;
    if (array_reserve(&seen->items, &seen->capacity, seen->count + 1, sizeof id)) {
        seen->items[seen->count++] = id;
    } else {
        view_fail(&state->occluders, COL_NO_MEMORY);
    }
}

static void look_from(visibility_search *state, col_viewer given) {
    view *occluders = &state->occluders;
    col_sights *sights = state->sights;
    sighting viewer;
    if (!view_find(occluders, given.body, &viewer)) {
        view_fail(occluders, COL_NOT_FOUND);
        return;
    }
    if (!array_reserve(&sights->items, &sights->capacity, sights->count + 1, sizeof(col_sight))) {
        view_fail(occluders, COL_NO_MEMORY);
        return;
    }
    view_spend(occluders, WORK_PER_VIEWER);
    occluders->self = viewer.seen;
    eyes looking = eyes_of(occluders, state->asked, &viewer, given.eye);
    size_t first = state->seen->count;
    for (size_t i = 0; i < state->target_count && occluders->status == COL_OK; i++) {
        const target *sought = &state->targets[i];
        if (sought->seen != viewer.seen && sees(state, &looking, &sought->box)) {
            note_seen(state, sought->seen->id);
        }
        view_spend(occluders, 1);
    }
    sights->items[sights->count++] =
        (col_sight){viewer.seen->id, first, state->seen->count - first};
}

col_status col_world_visible(const col_world *world, const col_visibility *asked,
                             const col_filter *filter, col_work *work, col_sights *sights,
                             col_ids *seen) {
    if (!is_valid(asked, world->options.dimensions)) {
        return COL_INVALID;
    }
    visibility_search state = {.asked = asked,
                               .occluders = view_open(world, filter, work),
                               .sights = sights,
                               .seen = seen};
    state.occluders.layers &= ~asked->among;
    sights->count = 0;
    seen->count = 0;
    find_targets(&state);
    size_t count = asked->viewers ? asked->viewer_count : state.target_count;
    for (size_t i = 0; i < count && state.occluders.status == COL_OK; i++) {
        look_from(&state, asked->viewers ? asked->viewers[i]
                                         : (col_viewer){state.targets[i].seen->id, asked->eye});
    }
    free(state.targets);
    free(state.patches.items);
    return view_close(&state.occluders);
}
