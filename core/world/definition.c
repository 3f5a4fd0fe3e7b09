/* Copies and measures a body's description, and holds the layers that it names. */
#include "core/world/definition.h"

#include "core/base/heap.h"
#include "core/shape/convex.h"
#include "core/world/description.h"
#include "core/world/inner_hull.h"

#include <stdlib.h>
#include <string.h>

/* Bounds alone would make that of a ball nearly twice too long. */
static double reach_of(const col_shape *shape) {
    bounds box = shape_bounds(shape, &shape->pose);
    if (shape_is_composite(shape) || bounds_are_endless(&box)) {
        return bounds_reach(&box);
    }
    convex placed;
    convex_place(&placed, shape, &shape->pose);
    return lesser(bounds_reach(&box), vec_length(placed.center) + placed.size + placed.radius);
}

static col_status measure(definition *defined, const definition_request *request) {
    col_pose origin = pose_at(vec_all(0));
    bounds box = definition_bounds(defined, &origin);
    defined->endless = bounds_are_endless(&box);
    defined->reach = greater(reach_of(&defined->shape), reach_of(&defined->hitboxes));
    if (!defined->is_mover) {
        return COL_OK;
    }
    defined->slope = sine_cosine_of(defined->mover.max_slope * (PI / 180));
    return inner_hulls_copy(defined, request->replaced)
               ? COL_OK
               : inner_hulls_create(defined, request->work);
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
                      .is_mover = described->mover != NULL},
        .data_size = described->data_size,
    };
    if (described->one_way) {
        copy->is_one_way = true;
        copy->one_way = copy->facing = *described->one_way;
        col_vec_normalize(&copy->facing);
    }
    memset(copy->names, 0, name_count * sizeof(char *));
    if (described->data_size > 0) {
        copy->data = memcpy(&copy->names[name_count], described->data, described->data_size);
    }
    col_shape_retain(&copy->shape);
    col_shape_retain(&copy->hitboxes);
    return copy;
}

/* Repoints `list` at `kept`, which gets the table's copies of its names. */
static col_status hold_list(layer_table *layers, uint64_t spared, col_layer_names *list,
                            const char **kept, uint64_t *mask) {
    const char *const *given = list->names;
    list->names = kept;
    *mask = list->listed ? 0 : COL_ALL_LAYERS;
    for (size_t i = 0; i < list->count; i++) {
        col_status status = layer_hold(layers, given[i], spared | *mask, &kept[i]);
        if (status != COL_OK) {
            return status;
        }
        *mask |= layer_bit(kept[i]);
    }
    return COL_OK;
}

static col_status hold_layers(layer_table *layers, definition *copy, const char *own_layer) {
    col_status status = layer_hold(layers, own_layer, 0, &copy->layer_name);
    if (status != COL_OK) {
        return status;
    }
    copy->layer = layer_bit(copy->layer_name);
    status = hold_list(layers, copy->layer, &copy->sensed_names, copy->names, &copy->senses);
    if (status != COL_OK) {
        return status;
    }
    uint64_t spared = copy->layer | (copy->sensed_names.listed ? copy->senses : 0);
    return hold_list(layers, spared, &copy->mover.blocked_by,
                     copy->names + copy->sensed_names.count, &copy->blocked_by);
}

static void discard(definition_table *table, definition *unwanted) {
    layer_release(&table->layers, unwanted->layer_name);
    for (size_t i = 0; i < definition_name_count(unwanted); i++) {
        layer_release(&table->layers, unwanted->names[i]);
    }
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

col_status definition_obtain(definition_table *table, const definition_request *request,
                             definition **obtained) {
    const col_body *described = request->described;
    col_status status = description_check(described, request->dimensions);
    definition *copy = status == COL_OK ? copy_description(described) : NULL;
    if (!copy) {
        return status == COL_OK ? COL_NO_MEMORY : status;
    }
    status = hold_layers(&table->layers, copy, described->layer);
    *obtained = status == COL_OK ? definition_find_equal(&table->shared, copy) : NULL;
    if (status == COL_OK && !*obtained) {
        status = measure(copy, request);
        if (status == COL_OK && enter(table, copy)) {
            *obtained = copy;
            return COL_OK;
        }
        status = status == COL_OK ? COL_NO_MEMORY : status;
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

void definition_begin_use(const definition *used) {
    layer_begin_use(used->layer_name);
    for (size_t i = 0; i < definition_name_count(used); i++) {
        layer_begin_use(used->names[i]);
    }
}

void definition_end_use(const definition *used, double time) {
    layer_show_until(used->layer_name, time);
    layer_end_use(used->layer_name);
    for (size_t i = 0; i < definition_name_count(used); i++) {
        layer_end_use(used->names[i]);
    }
}

bool definition_has_retired_layer(const definition_table *table, const definition *asked) {
    if (!table->layers.retired) {
        return false;
    }
    for (size_t i = 0; i < definition_name_count(asked); i++) {
        if (layer_is_retired(&table->layers, asked->names[i])) {
            return true;
        }
    }
    return layer_is_retired(&table->layers, asked->layer_name);
}

/* By name as well as by bit, since either may date from before its layer was retired. */
bool definition_senses(const definition *trigger, const definition *other) {
    if (!trigger->trigger || other->trigger || !(trigger->senses & other->layer)) {
        return false;
    }
    for (size_t i = 0; i < trigger->sensed_names.count; i++) {
        if (trigger->sensed_names.names[i] == other->layer_name) {
            return true;
        }
    }
    return !trigger->sensed_names.listed;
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
