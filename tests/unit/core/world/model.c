/* Changes a world and its model alike. */
#include "tests/unit/core/world/model.h"

#include "core/math/pose.h"

#include <stdio.h>

const char *const MODEL_LAYERS[2] = {"default", "other"};

model *model_create(int dimensions, double start_time) {
    model *twin = test_calloc(1, sizeof *twin);
    col_world_options options = col_world_options_default(dimensions);
    options.time = start_time;
    assert_int_equal(col_world_create(&options, &twin->world), COL_OK);
    twin->dimensions = dimensions;
    twin->ticks[0].time = start_time;
    twin->count = 1;
    for (int i = 0; i < MODEL_SHAPES; i++) {
        twin->shapes[i] =
            specimen_of(BOUNDED_TYPES[i % BOUNDED_TYPE_COUNT], GENERIC, dimensions).shape;
    }
    twin->shapes[0] = col_halfspace(vec(0, 1, 0), -14);
    twin->shapes[0].dimensions = dimensions;
    assert_int_equal(col_compound_create(&twin->shapes[1], NULL, 3, &twin->shapes[9]), COL_OK);
    for (int i = 0; i < MODEL_BODIES; i++) {
        (void)snprintf(twin->ids[i], sizeof twin->ids[i], "b%02d", i);
    }
    return twin;
}

void model_destroy(model *twin) {
    col_world_destroy(twin->world);
    for (int i = 0; i < MODEL_SHAPES; i++) {
        col_shape_release(&twin->shapes[i]);
    }
    test_free(twin);
}

static void move_somewhere(const model *twin, model_body *moved, bool jumps) {
    int dimensions = twin->dimensions;
    moved->pose.position = jumps ? any_vector(dimensions, 10)
                                 : vec_add(moved->pose.position, any_vector(dimensions, 1));
    if (jumps || random_whole(0, 1)) {
        moved->angle = random_between(-9, 9);
        moved->pose.rotation =
            dimensions == 2 ? col_quat_from_angle(moved->angle) : any_rotation(3);
    }
    moved->jumped |= jumps;
    moved->arrival = moved->jumped ? moved->arrival : moved->pose;
}

static col_status redefine(const model *twin, int number, model_body *changed, bool teleport) {
    changed->shape = random_whole(0, MODEL_SHAPES - 1);
    changed->layer = random_whole(0, 1);
    changed->trigger = random_whole(0, 5) == 0;
    changed->exists = true;
    col_body described = col_body_default(twin->ids[number], twin->shapes[changed->shape]);
    described.position = changed->pose.position;
    described.rotation = changed->pose.rotation;
    described.angle = changed->angle;
    described.layer = MODEL_LAYERS[changed->layer];
    described.trigger = changed->trigger;
    return col_world_put(twin->world, &described, teleport);
}

static col_status change_one(const model *twin, model_tick *next, bool instant) {
    int number = random_whole(0, random_whole(0, 1) ? MODEL_BODIES - 1 : 5);
    model_body *changed = &next->bodies[number];
    int choice = random_whole(0, 19);
    if (changed->exists && choice == 0) {
        changed->exists = false;
        changed->jumped = true;
        return col_world_remove(twin->world, twin->ids[number]);
    }
    bool teleport = choice <= 2;
    changed->jumped |= instant;
    move_somewhere(twin, changed, teleport || !changed->exists);
    if (!changed->exists || choice == 2 || choice == 3) {
        return redefine(twin, number, changed, teleport);
    }
    return col_world_place(twin->world, twin->ids[number], &changed->pose.position,
                           &changed->pose.rotation, changed->angle, teleport);
}

static col_status sense(col_world *world) {
    col_events events = {0};
    col_status status = col_world_sense(world, NULL, &events);
    col_free(events.items);
    return status;
}

col_status model_advance(model *twin, bool keep) {
    model_tick next = twin->ticks[twin->count - 1];
    int kind = random_whole(0, 7);
    bool edits = kind == 0;
    bool instant = kind <= 1; /* an edit, or a tick at the time of the last */
    for (int i = 0; i < MODEL_BODIES && !instant; i++) {
        next.bodies[i].arrival = next.bodies[i].pose;
        next.bodies[i].jumped = false;
    }
    next.time += instant ? 0 : random_between(0.005, 0.1);
    int64_t tick = col_world_describe(twin->world).tick + 1;
    col_status status = edits ? col_world_begin_edit(twin->world)
                              : col_world_begin_tick(twin->world, tick, next.time);
    for (int left = random_whole(0, 24); left > 0 && status == COL_OK; left--) {
        status = change_one(twin, &next, instant);
    }
    status = status == COL_OK && !edits ? sense(twin->world) : status;
    if (status != COL_OK || !keep) {
        col_world_rollback(twin->world);
        return status;
    }
    col_world_commit(twin->world);
    twin->count += !instant;
    twin->ticks[twin->count - 1] = next;
    return COL_OK;
}

bool model_body_at(const model *twin, int number, double time, model_body *found,
                   col_shape *shape) {
    int tick = twin->count - 1;
    while (twin->ticks[tick].time > time) {
        tick--;
    }
    const model_tick *before = &twin->ticks[tick];
    *found = before->bodies[number];
    if (found->exists && time > before->time) {
        const model_tick *after = before + 1;
        double share = (time - before->time) / (after->time - before->time);
        found->pose = pose_between(&found->pose, &after->bodies[number].arrival, share);
    }
    *shape = twin->shapes[found->shape];
    shape->pose = pose_compose(&found->pose, &shape->pose);
    return found->exists;
}
