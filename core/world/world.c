/* Making, describing and destroying a world. */
#include "core/world/world.h"

#include "core/world/forgetting.h"
#include "core/world/mover_record.h"

#include <stdlib.h>

col_world_options col_world_options_in_units(int dimensions, double units_per_metre) {
    return (col_world_options){
        .dimensions = dimensions,
        .gravity = vec(0, dimensions == 2 ? 0 : -9.81 * units_per_metre, 0),
        .history = 1,
        .max_rewind = 0.5,
        .units_per_metre = units_per_metre,
    };
}

col_world_options col_world_options_default(int dimensions) {
    return col_world_options_in_units(dimensions, 1);
}

col_mover col_mover_default(double max_speed) {
    return (col_mover){
        .max_speed = max_speed,
        .burst = 0.5,
        .tolerance = 0.08,
        .step_height = 0.4,
        .max_slope = 50,
        .jump_height = 1.25,
        .max_fall_speed = 60,
        .enforce = true,
    };
}

col_mover col_world_mover_default(const col_world *world, double max_speed) {
    double metre = world->options.units_per_metre;
    col_mover mover = col_mover_default(max_speed);
    mover.tolerance *= metre;
    mover.step_height *= metre;
    mover.jump_height *= metre;
    mover.max_fall_speed *= metre;
    return mover;
}

col_body col_body_default(const char *id, col_shape shape) {
    return (col_body){
        .id = id, .shape = shape, .rotation = quat_identity(), .layer = "default", .epoch = -1};
}

static bool units_are_valid(double metre) {
    return metre == 0 || (metre >= COL_MIN_UNITS_PER_METRE && metre <= COL_MAX_UNITS_PER_METRE);
}

static bool options_are_valid(const col_world_options *options) {
    int dimensions = options->dimensions;
    return (dimensions == 2 || dimensions == 3) && vec_is_valid(options->gravity, dimensions) &&
           isfinite(options->time) && length_is_valid(options->history) &&
           length_is_valid(options->max_rewind) && units_are_valid(options->units_per_metre);
}

col_status col_world_create(const col_world_options *options, col_world **world) {
    if (!options_are_valid(options)) {
        return COL_INVALID;
    }
    col_world *made = calloc(1, sizeof *made);
    if (!made) {
        return COL_NO_MEMORY;
    }
    made->options = *options;
    made->options.max_rewind = lesser(options->max_rewind, options->history);
    made->options.units_per_metre = options->units_per_metre > 0 ? options->units_per_metre : 1;
    made->known_since = options->time;
    made->up = vec_unit_or(vec_negate(options->gravity), vec_all(0));
    made->gravity = -vec_dot(made->up, options->gravity);
    shelving_init(&made->shelves);
    *world = made;
    return COL_OK;
}

static void free_bodies(col_world *world) {
    for (chain_link *next = chains_next(&world->known, NULL); next;) {
        body *freed = (body *)next;
        next = chains_next(&world->known, next);
        state_release(&world->definitions, &freed->now);
        mover_record_free(world, freed->record);
        free(freed);
    }
    free(world->known.buckets);
    free(world->definitions.shared.buckets);
    free(world->definitions.footprint.shapes.buckets);
    bodies_free_graveyard(world, SIZE_MAX);
}

void col_world_destroy(col_world *world) {
    if (!world) {
        return;
    }
    col_world_rollback(world);
    while (world->oldest_span) {
        forget_oldest_span(world);
    }
    leg_log_drop_before(&world->legs, NULL);
    shelving_free(&world->shelves);
    stays_free(world);
    free_bodies(world);
    for (int kind = 0; kind < PRESENT_TREES; kind++) {
        movable_free(&world->trees[kind]);
    }
    free(world->placing_order.turns);
    free(world->open.changes);
    free(world->open.steps);
    free(world);
}

void col_world_forget_past(col_world *world) {
    if (world->open.kind != NO_TRANSACTION) {
        return;
    }
    while (world->oldest_span) {
        forget_oldest_span(world);
    }
    world->known_since = world->options.time;
    for (chain_link *link = NULL; (link = chains_next(&world->known, link));) {
        body *known = (body *)link;
        if (known->record) {
            mover_record_forget_past(world, known);
        }
    }
}

col_world_options col_world_describe(const col_world *world) {
    return world->options;
}

size_t col_world_body_count(const col_world *world) {
    return world->body_count;
}

uint64_t col_world_layer(const col_world *world, const char *name) {
    int layer = layer_find(&world->definitions.layers, name);
    return layer < 0 ? 0 : UINT64_C(1) << layer;
}

col_status col_world_get(const col_world *world, const char *id, col_body *described) {
    const body *found = body_find_present(world, id);
    if (!found) {
        return COL_NOT_FOUND;
    }
    const definition *defined = found->now.defined;
    const posing *posed = found->now.posed;
    *described = (col_body){
        .id = found->id,
        .shape = defined->shape,
        .position = found->now.pose.position,
        .rotation = found->now.pose.rotation,
        .angle = found->now.angle,
        .velocity = found->now.velocity,
        .layer = defined->layer_name,
        .trigger = defined->trigger,
        .senses = defined->sensed_names,
        .hitboxes = defined->has_hitboxes ? &defined->hitboxes : NULL,
        .mover = defined->is_mover ? &defined->mover : NULL,
        .epoch = found->now.epoch,
        .data = defined->data,
        .data_size = defined->data_size,
        .one_way = defined->is_one_way ? &defined->one_way : NULL,
        .launch = defined->launches ? &defined->launch : NULL,
        .climb = defined->climb,
        .has_climb = defined->has_climb,
        .hitbox_pose_count = posed ? posed->count : 0,
        .hitbox_poses = posed ? posed->numbers : NULL,
    };
    return COL_OK;
}
