/*
 * Changes a local world by the same steps as the server changed its own. A mover's next move
 * depends on how it came to its place, so to put each body where an event says is not enough.
 */
#include "api/local/change.h"

#include "api/schema/geometry.h"
#include "api/schema/scalar.h"
#include "api/schema/world.h"
#include "api/wire/arena.h"

#include <math.h>
#include <stdlib.h>

bool finish_change(col_world *core, bool applied) {
    if (applied) {
        col_world_commit(core);
        col_world_skip_sensing(core);
    } else {
        col_world_rollback(core);
    }
    return applied;
}

/* An event that repeats the last tick's number tells of an edit. Time never goes back. */
static bool begin_change(field event, double *tick) {
    const local_world *world = world_of(event);
    col_world_options now = col_world_describe(world->core);
    field given_tick = optional(&event, "tick");
    field given_time = optional(&event, "time");
    double time = now.time;
    if (!read_number(given_tick, tick) || !read_number(given_time, &time)) {
        return false;
    }
    bool is_edit = is_given(given_tick) && *tick == world->told_tick && time == now.time;
    return check_status(given_time, is_edit ? col_world_begin_edit(world->core)
                                            : col_world_begin_tick(world->core, now.tick + 1,
                                                                   fmax(time, now.time)));
}

/* The ids of the bodies that an event has verdicts for, sorted. */
typedef struct judged_ids {
    const char **items;
    size_t count;
} judged_ids;

static int compare_ids(const void *first, const void *second) {
    return strcmp(*(const char *const *)first, *(const char *const *)second);
}

static bool list_judged(field moves, judged_ids *judged) {
    if (!read_array(moves, SIZE_MAX, &judged->count)) {
        return false;
    }
    judged->items = arena_array(judged->count, sizeof *judged->items);
    if (!judged->items) {
        return budget_out_of_memory(budget_of(moves));
    }
    for (size_t i = 0; i < judged->count; i++) {
        const char *id = node_text(node_member(node_item(moves.node, i), "body"));
        judged->items[i] = id ? id : "";
    }
    qsort(judged->items, judged->count, sizeof *judged->items, compare_ids);
    return true;
}

typedef enum stage { BEFORE_MOVES, AFTER_MOVES } stage;

/* A body that only its verdicts have moved waits for them. A new epoch tells of a teleport. */
static bool upsert_if_due(field value, body_home world, const judged_ids *judged, stage now) {
    const char *id = "";
    if (!check_object(value) || !read_label(needed(&value, "id"), &id)) {
        return false;
    }
    col_body former = {0};
    bool exists = col_world_get(world.core, id, &former) == COL_OK;
    int64_t epoch = former.epoch;
    if (!read_whole_number(optional(&value, "epoch"), MAX_SAFE_INTEGER, &epoch)) {
        return false;
    }
    bool has_jumped = epoch != former.epoch;
    bool waits = exists && !has_jumped && !is_named(optional(&value, "shape")) &&
                 bsearch(&id, judged->items, judged->count, sizeof *judged->items, compare_ids);
    return now != (waits ? AFTER_MOVES : BEFORE_MOVES) ||
           apply_body(value, world, id, has_jumped ? BODY_TELEPORT : BODY_UPSERT);
}

static bool upsert_those_due(field list, body_home world, const judged_ids *judged, stage now) {
    size_t count = 0;
    bool applied = read_array(list, SIZE_MAX, &count);
    for (size_t i = 0; applied && i < count; i++) {
        applied = upsert_if_due(item_at(&list, i), world, judged, now);
    }
    return applied;
}

/* Only a lack of memory matters, as the body is then put where the server left it. */
static bool repeat_motion(field move, col_world *core, const char *id) {
    field given = optional(&move, "motion");
    if (!is_given(given)) {
        return true;
    }
    col_vec motion = {0};
    col_motion_options options = {0};
    if (!read_vector(given, &motion) || !read_bool(optional(&move, "drop"), &options.drop)) {
        return false;
    }
    col_verdict verdict;
    col_touch ground;
    col_status status =
        col_world_move_with(core, id, &motion, &options, NULL, &verdict, &ground, NULL);
    return status != COL_NO_MEMORY || budget_out_of_memory(budget_of(move));
}

static bool follow_verdict(field value, body_home world) {
    if (is_given(optional(&value, "error"))) {
        return true;
    }
    const char *id = "";
    col_vec position = {0};
    col_body body;
    return check_object(value) && read_label(needed(&value, "body"), &id) &&
           read_vector(needed(&value, "position"), &position) &&
           repeat_motion(value, world.core, id) &&
           (col_world_get(world.core, id, &body) != COL_OK ||
            check_status(value,
                         col_world_place(world.core, id, &position, NULL, body.angle, false)));
}

/* Only the stream's events have `moves`. */
static bool change_bodies(field event, body_home world) {
    field upsert = optional(&event, "upsert");
    field moves = optional(&event, "moves");
    if (!remove_bodies(optional(&event, "remove"), world.core)) {
        return false;
    }
    if (!is_given(moves)) {
        return each_body(upsert, upsert_body, world);
    }
    judged_ids judged = {0};
    return list_judged(moves, &judged) && upsert_those_due(upsert, world, &judged, BEFORE_MOVES) &&
           each_body(moves, follow_verdict, world) &&
           upsert_those_due(upsert, world, &judged, AFTER_MOVES);
}

static bool apply_event(local_world *world, field event) {
    static const char *const members[] = {"tick",  "time",  "upsert", "remove",
                                          "moves", "shots", "events", NULL};
    double tick = world->told_tick;
    bool applied = check_members(event, members, NULL) && begin_change(event, &tick) &&
                   finish_change(world->core, change_bodies(event, home_in(world)));
    world->told_tick = applied ? tick : world->told_tick;
    return applied;
}

bool local_apply(local_world *world, const value_node *event) {
    return local_finish(apply_event(world, local_begin(world, event)));
}
