/* Checks, copies and measures a body's description. */
#include "core/world/definition.h"

#include "core/base/heap.h"
#include "core/pair/pair.h"
#include "core/world/inner_hull.h"

#include <stdlib.h>
#include <string.h>

/* Adds a layer to `mask`, and gives the table's copy of its name. */
static col_status hold_layer(layer_table *layers, definition *holder, const char *name,
                             uint64_t *mask, const char **kept_name) {
    int layer;
    col_status status = layer_hold(layers, name, &holder->held_layers, &layer);
    if (status == COL_OK) {
        *mask |= UINT64_C(1) << layer;
        *kept_name = layers->names[layer];
    }
    return status;
}

/* Repoints `list` at `kept`, which gets the table's copies of its names. */
static col_status hold_list(layer_table *layers, definition *holder, col_layer_names *list,
                            const char **kept, uint64_t *mask) {
    col_status status = COL_OK;
    *mask = list->listed ? 0 : COL_ALL_LAYERS;
    for (size_t i = 0; i < list->count && status == COL_OK; i++) {
        status = hold_layer(layers, holder, list->names[i], mask, &kept[i]);
    }
    list->names = kept;
    return status;
}

static col_status check_shape(const col_shape *shape, int dimensions) {
    if (col_shape_check(shape) != COL_OK) {
        return COL_INVALID;
    }
    if (shape->dimensions != dimensions) {
        return COL_MIXED_DIMENSIONS;
    }
    return shape->type == COL_LINE ? COL_UNSUPPORTED : COL_OK;
}

static col_status check_mover(const col_mover *mover, const col_shape *shape) {
    if (shape_is_composite(shape) || shape->type == COL_HALFSPACE) {
        return COL_CONCAVE;
    }
    bool valid = length_is_valid(mover->max_speed) && length_is_valid(mover->burst) &&
                 length_is_valid(mover->tolerance) && length_is_valid(mover->step_height) &&
                 length_is_valid(mover->jump_height) && length_is_valid(mover->max_fall_speed) &&
                 length_is_valid(mover->min_ledge) && length_is_valid(mover->glide_fall_speed) &&
                 length_is_valid(mover->wall_slide_speed) && mover->air_jumps <= COL_MAX_JUMPS &&
                 mover->wall_jumps <= COL_MAX_JUMPS && mover->max_slope >= 0 &&
                 mover->max_slope < 90 && mover->turns <= COL_TURNS_FREE;
    return valid ? COL_OK : COL_INVALID;
}

static bool direction_is_valid(col_vec direction, int dimensions) {
    return col_vec_normalize(&direction) == COL_OK && vec_is_valid(direction, dimensions);
}

static bool zone_is_valid(const col_body *described, int dimensions) {
    const col_launch *launch = described->launch;
    if (described->has_climb && !(described->trigger && length_is_valid(described->climb))) {
        return false;
    }
    return !launch || (described->trigger && vec_is_valid(launch->velocity, dimensions) &&
                       length_is_valid(launch->seconds));
}

static col_status check_description(const col_body *described, int dimensions) {
    if ((described->one_way && !direction_is_valid(*described->one_way, dimensions)) ||
        !zone_is_valid(described, dimensions)) {
        return COL_INVALID;
    }
    col_status status = check_shape(&described->shape, dimensions);
    if (status == COL_OK && described->hitboxes) {
        status = check_shape(described->hitboxes, dimensions);
    }
    if (status == COL_OK && described->mover) {
        status = check_mover(described->mover, &described->shape);
    }
    return status;
}

static col_status measure(definition *defined) {
    col_pose origin = pose_at(vec_all(0));
    bounds box = definition_bounds(defined, &origin);
    defined->endless = bounds_are_endless(&box);
    defined->reach = vec_length(vec_max(vec_abs(box.min), vec_abs(box.max)));
    if (!defined->is_mover) {
        return COL_OK;
    }
    defined->slope = sine_cosine_of(defined->mover.max_slope * (PI / 180));
    convex shape;
    convex center;
    convex_place(&shape, &defined->shape, &defined->shape.pose);
    convex_sphere(&center, shape.center, 0, shape.planar);
    convex_pair pair = pair_of(&center, &shape);
    separation depth;
    pair_contact(&pair, INFINITY, &depth);
    defined->inner_radius = greater(-depth.distance, 0);
    return pair.out_of_memory ? COL_NO_MEMORY : inner_hulls_create(defined);
}

static col_layer_names list_or_default(col_layer_names list, bool applies) {
    return applies && list.listed ? list : (col_layer_names){false, NULL, 0};
}

static definition *copy_description(const col_body *described) {
    col_mover mover = described->mover ? *described->mover : col_mover_default(0);
    col_layer_names sensed = list_or_default(described->senses, described->trigger);
    mover.blocked_by = list_or_default(mover.blocked_by, true);
    size_t name_count = sensed.count + mover.blocked_by.count;
    size_t size = sizeof(definition) + name_count * sizeof(char *) + described->data_size;
    definition *copy = malloc(size);
    if (!copy) {
        return NULL;
    }
    *copy = (definition){
        .holders = 1,
        .trigger = described->trigger,
        .is_mover = described->mover != NULL,
        .has_hitboxes = described->hitboxes != NULL,
        .has_climb = described->has_climb,
        .launches = described->launch != NULL,
        .climb = described->has_climb ? described->climb : 0,
        .launch = described->launch ? *described->launch : (col_launch){.seconds = 0},
        .shape = described->shape,
        .hitboxes = described->hitboxes ? *described->hitboxes : col_sphere(0),
        .sensed_names = sensed,
        .mover = mover,
        .footprint = {.bytes = heap_bytes(size) + CHAINS_BYTES_PER_LINK,
                      .has_data = described->data_size > 0},
        .data_size = described->data_size,
    };
    if (described->one_way) {
        copy->is_one_way = true;
        copy->one_way = copy->facing = *described->one_way;
        col_vec_normalize(&copy->facing);
    }
    if (described->data_size > 0) {
        copy->data = memcpy(&copy->names[name_count], described->data, described->data_size);
    }
    col_shape_retain(&copy->shape);
    col_shape_retain(&copy->hitboxes);
    return copy;
}

static col_status hold_layers(layer_table *layers, definition *copy, const char *own_layer) {
    col_status status = hold_layer(layers, copy, own_layer, &copy->layer, &copy->layer_name);
    if (status == COL_OK) {
        status = hold_list(layers, copy, &copy->sensed_names, copy->names, &copy->senses);
    }
    if (status == COL_OK) {
        status = hold_list(layers, copy, &copy->mover.blocked_by,
                           copy->names + copy->sensed_names.count, &copy->blocked_by);
    }
    return status;
}

static void discard(definition_table *table, definition *unwanted) {
    layers_release(&table->layers, unwanted->held_layers);
    col_shape_release(&unwanted->shape);
    col_shape_release(&unwanted->hitboxes);
    col_shape_release(&unwanted->inner_hull);
    col_shape_release(&unwanted->skinned_hull);
    free(unwanted);
}

static bool enter(definition_table *table, definition *made) {
    made->footprint.bytes +=
        col_shape_memory(&made->inner_hull) + col_shape_memory(&made->skinned_hull);
    if (!footprint_add(&table->footprint, &made->footprint, &made->shape, &made->hitboxes)) {
        return false;
    }
    if (!chains_add(&table->shared, &made->link)) {
        footprint_remove(&table->footprint, &made->footprint);
        return false;
    }
    return true;
}

col_status definition_obtain(definition_table *table, const col_body *described, int dimensions,
                             definition **obtained) {
    col_status status = check_description(described, dimensions);
    definition *copy = status == COL_OK ? copy_description(described) : NULL;
    if (!copy) {
        return status == COL_OK ? COL_NO_MEMORY : status;
    }
    status = hold_layers(&table->layers, copy, described->layer);
    *obtained = status == COL_OK ? definition_find_equal(&table->shared, copy) : NULL;
    if (status == COL_OK && !*obtained) {
        status = measure(copy);
        if (status == COL_OK && enter(table, copy)) {
            *obtained = copy;
            return COL_OK;
        }
        status = COL_NO_MEMORY;
    }
    definition_retain(*obtained);
    discard(table, copy);
    return status;
}

void definition_destroy(definition_table *table, definition *unheld) {
    chains_remove(&table->shared, &unheld->link);
    footprint_remove(&table->footprint, &unheld->footprint);
    discard(table, unheld);
}

bounds definition_bounds(const definition *defined, const col_pose *pose) {
    col_pose room;
    bounds box = shape_bounds(&defined->shape, shape_pose_within(&defined->shape, pose, &room));
    if (defined->has_hitboxes) {
        const col_shape *hitboxes = &defined->hitboxes;
        box = bounds_union(box, shape_bounds(hitboxes, shape_pose_within(hitboxes, pose, &room)));
    }
    return box;
}

bounds definition_swept_bounds(const definition *defined, const col_pose *from,
                               const col_pose *to) {
    if (defined->endless) {
        return bounds_endless();
    }
    if (quat_equal(from->rotation, to->rotation)) {
        return bounds_swept(definition_bounds(defined, from),
                            vec_sub(to->position, from->position));
    }
    bounds path = bounds_with((bounds){from->position, from->position}, to->position);
    return bounds_grown(path, defined->reach);
}
