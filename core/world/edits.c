/* The game's own changes to bodies: each checks its input, and works out the next state. */
#include "core/world/mover_record.h"

/* A change that the game makes, as opposed to one that the referee has judged. */
static col_status apply(col_world *world, body *changed, const body_state *next, bool teleport) {
    if (!body_touch(world, changed) || !mover_record_prepare(world, changed, next)) {
        return COL_NO_MEMORY;
    }
    world->open.is_untidy = true;
    definition *former = changed->now.defined;
    col_vec former_position = changed->now.pose.position;
    definition_retain(former);
    col_status status = body_change(world, changed, next, teleport);
    if (status == COL_OK) {
        mover_record_follow(world, changed, former, former_position, teleport);
    }
    definition_release(&world->definitions, former);
    return status;
}

static bool read_pose(const col_world *world, col_vec position, const col_quat *rotation,
                      double angle, body_state *next) {
    int dimensions = world->options.dimensions;
    next->pose.position = position;
    next->pose.rotation = dimensions == 2 ? col_quat_from_angle(angle) : *rotation;
    next->angle = dimensions == 2 ? angle : 0;
    return vec_is_valid(position, dimensions) && length_is_valid(fabs(next->angle)) &&
           col_quat_normalize(&next->pose.rotation) == COL_OK;
}

/* Between ticks, every change of pose is a teleport. */
static bool is_teleport(const col_world *world, const body *changed, const body_state *next,
                        bool asked) {
    bool edited = world->open.kind == EDITING && !pose_equal(&changed->now.pose, &next->pose);
    return changed->now.defined && (asked || edited);
}

static int64_t next_epoch(const body *changed, bool teleport) {
    if (!changed->now.defined) {
        return 0;
    }
    return changed->now.epoch + (teleport && changed->now.epoch < INT64_MAX);
}

/* The layers of the definition that the body gives up may make room for those that it takes. */
static col_status define(col_world *world, const col_body *described, const definition *replaced,
                         col_work *work, definition **obtained) {
    definition_request request = {described, world->options.dimensions, replaced, work};
    if (replaced) {
        definition_end_use(replaced, world->options.time);
    }
    col_status status = definition_obtain(&world->definitions, &request, obtained);
    if (replaced) {
        definition_begin_use(replaced);
    }
    return status;
}

/* So that the moves of a world that has no such bodies need not look for them. */
static void note_kind(col_world *world, const definition *defined) {
    world->has_had_one_way |= defined->is_one_way;
    world->has_had_zones |= defined->has_climb || defined->launches;
    world->fastest_launch = greater(world->fastest_launch, vec_length(defined->launch.velocity));
}

static col_status put(col_world *world, const col_body *described, body_state next, bool teleport,
                      col_work *work) {
    body *changed = body_obtain(world, described->id);
    if (!changed) {
        return COL_NO_MEMORY;
    }
    col_status status = define(world, described, changed->now.defined, work, &next.defined);
    if (status == COL_OK) {
        status = posing_obtain(&world->definitions, &changed->now, described->hitbox_poses,
                               described->hitbox_pose_count, &next);
    }
    if (status == COL_OK) {
        note_kind(world, next.defined);
        teleport = is_teleport(world, changed, &next, teleport);
        next.epoch = described->epoch >= 0 ? described->epoch : next_epoch(changed, teleport);
        status = apply(world, changed, &next, teleport);
    }
    state_release(&world->definitions, &next);
    body_release(world, changed);
    return status;
}

col_status col_world_put_within(col_world *world, const col_body *described, bool teleport,
                                col_work *work) {
    if (!world_accepts_changes(world)) {
        return COL_CONFLICT;
    }
    body_state next = {.velocity = described->velocity};
    if (!described->id || !vec_is_valid(next.velocity, world->options.dimensions) ||
        !read_pose(world, described->position, &described->rotation, described->angle, &next)) {
        return COL_INVALID;
    }
    layer_table *layers = &world->definitions.layers;
    const named_layer *retired = layers->retired;
    col_status status = put(world, described, next, teleport, work);
    if (status == COL_OK) {
        world->known_since = greater(world->known_since, layers_shown_until(layers, retired));
    } else {
        layers_reinstate(layers, retired);
    }
    return status;
}

col_status col_world_put(col_world *world, const col_body *described, bool teleport) {
    return col_world_put_within(world, described, teleport, NULL);
}

FOR_EACH_CPU __attribute__((flatten)) static col_status place(col_world *world, const char *id,
                                                              const col_vec *position,
                                                              const col_quat *rotation,
                                                              double angle, bool teleport) {
    body *changed = placing_order_find(world, id);
    if (!world_accepts_changes(world) || !changed) {
        return changed ? COL_CONFLICT : COL_NOT_FOUND;
    }
    body_state next = changed->now;
    if (!read_pose(world, *position, rotation ? rotation : &changed->now.pose.rotation, angle,
                   &next)) {
        return COL_INVALID;
    }
    teleport = is_teleport(world, changed, &next, teleport);
    if (!teleport && next.angle == changed->now.angle &&
        pose_equal(&next.pose, &changed->now.pose)) {
        return COL_OK;
    }
    next.epoch = next_epoch(changed, teleport);
    return apply(world, changed, &next, teleport);
}

col_status col_world_place(col_world *world, const char *id, const col_vec *position,
                           const col_quat *rotation, double angle, bool teleport) {
    return place(world, id, position, rotation, angle, teleport);
}

col_status col_world_pose_hitboxes(col_world *world, const char *id, const double *poses,
                                   size_t count) {
    body *changed = body_find_present(world, id);
    if (!world_accepts_changes(world) || !changed) {
        return changed ? COL_CONFLICT : COL_NOT_FOUND;
    }
    body_state next = changed->now;
    col_status status = posing_obtain(&world->definitions, &changed->now, poses, count, &next);
    if (status == COL_OK && next.posed != changed->now.posed) {
        world->open.is_untidy = true;
        status =
            body_touch(world, changed) ? body_change(world, changed, &next, false) : COL_NO_MEMORY;
    }
    posing_release(&world->definitions, next.posed);
    return status;
}

col_status col_world_remove(col_world *world, const char *id) {
    body *changed = body_find_present(world, id);
    if (!world_accepts_changes(world) || !changed) {
        return changed ? COL_CONFLICT : COL_NOT_FOUND;
    }
    return apply(world, changed, &(body_state){.pose = changed->now.pose}, false);
}
