/* Carries the tests' plain coordinates into and out of a world in any frame. */
#include "tests/unit/core/referee/arena.h"

#include <stdio.h>
#include <stdlib.h>

void require_ok(col_status status) {
    if (status != COL_OK) {
        fprintf(stderr, "unexpected failure: %s\n", col_status_text(status));
        abort();
    }
}

col_quat turn_about(col_vec axis, double angle) {
    col_vec part = vec_scale(vec_unit(axis), sin(angle / 2));
    return (col_quat){part.x, part.y, part.z, cos(angle / 2)};
}

static col_pose pose_of_frame(int dimensions, arena_frame setting) {
    bool planar = dimensions == 2;
    col_vec normal = vec(0, 0, 1);
    col_vec yaw_axis = planar ? normal : vec(0, 1, 0);
    switch (setting) {
    case TURNED:
        return (col_pose){vec_all(0), turn_about(yaw_axis, 0.7)};
    case Z_UP:
        return (col_pose){vec_all(0), turn_about(planar ? normal : vec(1, 0, 0), M_PI / 2)};
    case TILTED:
        return (col_pose){vec(3, -7, 0), turn_about(planar ? normal : vec(1, 2, 3), 2.1)};
    case FAR_AND_LATE:
        return (col_pose){vec(1e6, -7e5, planar ? 0 : 9e5), turn_about(yaw_axis, -0.4)};
    default:
        return pose_at(vec_all(0));
    }
}

arena arena_open_in_units(int dimensions, double gravity, arena_frame setting, double metre) {
    arena place = {.dimensions = dimensions,
                   .frame = pose_of_frame(dimensions, setting),
                   .metre = metre,
                   .clock_start = setting == FAR_AND_LATE ? 1.8e9 : 0};
    col_world_options options = col_world_options_in_units(dimensions, metre);
    options.gravity = arena_direction(&place, vec(0, -gravity * metre, 0));
    options.time = place.clock_start;
    require_ok(col_world_create(&options, &place.world));
    require_ok(col_world_begin_edit(place.world));
    return place;
}

arena arena_open(int dimensions, double gravity, arena_frame setting) {
    return arena_open_in_units(dimensions, gravity, setting, 1);
}

void arena_close(arena *place) {
    col_world_commit(place->world);
    col_world_destroy(place->world);
}

void arena_tick(arena *place, double time) {
    col_world_commit(place->world);
    place->time = time;
    require_ok(col_world_begin_tick(place->world, col_world_describe(place->world).tick + 1,
                                    place->clock_start + time));
}

static col_vec flattened(const arena *place, col_vec point) {
    return vec(point.x, point.y, place->dimensions == 2 ? 0 : point.z);
}

col_vec arena_outward(const arena *place, col_vec point) {
    return vec_scale(pose_outward(&place->frame, flattened(place, point)), place->metre);
}

col_vec arena_inward(const arena *place, col_vec point) {
    return pose_inward(&place->frame, vec_scale(point, 1 / place->metre));
}

col_vec arena_direction(const arena *place, col_vec direction) {
    return quat_rotate(place->frame.rotation, flattened(place, direction));
}

static double angle_of(col_quat rotation) {
    return 2 * atan2(rotation.z, rotation.w);
}

static col_shape flat_kin(col_shape shape) {
    if (shape.type == COL_BOX) {
        shape.as.half_extents.z = 0;
    }
    return col_2d(shape);
}

col_shape arena_shape(const arena *place, col_shape shape) {
    shape.pose.position = vec_scale(shape.pose.position, place->metre);
    shape.radius *= place->metre;
    if (shape.type == COL_BOX) {
        shape.as.half_extents = vec_scale(shape.as.half_extents, place->metre);
    }
    for (int i = 0; i < 2 && shape.type == COL_CAPSULE; i++) {
        shape.as.points[i] = vec_scale(shape.as.points[i], place->metre);
    }
    return shape.dimensions == place->dimensions ? shape : flat_kin(shape);
}

static col_mover mover_in_units(const arena *place, col_mover settings) {
    settings.max_speed *= place->metre;
    settings.tolerance *= place->metre;
    settings.step_height *= place->metre;
    settings.jump_height *= place->metre;
    settings.max_fall_speed *= place->metre;
    return settings;
}

void arena_put(arena *place, col_body described, bool teleport) {
    described.shape = arena_shape(place, described.shape);
    col_mover settings;
    if (described.mover) {
        settings = mover_in_units(place, *described.mover);
        described.mover = &settings;
    }
    described.position = arena_outward(place, described.position);
    described.rotation = quat_multiply(place->frame.rotation, described.rotation);
    described.angle = angle_of(described.rotation);
    require_ok(col_world_put(place->world, &described, teleport));
}

void arena_add(arena *place, const char *id, col_shape shape, col_pose pose) {
    col_body described = col_body_default(id, shape);
    described.position = pose.position;
    described.rotation = pose.rotation;
    arena_put(place, described, false);
}

void arena_box(arena *place, const char *id, col_vec min, col_vec max) {
    arena_add(place, id, col_box(vec_scale(vec_sub(max, min), 0.5)), pose_at(vec_middle(min, max)));
}

void arena_mover(arena *place, const char *id, col_shape shape, col_vec position,
                 const col_mover *settings) {
    col_body described = col_body_default(id, shape);
    described.position = position;
    described.layer = "players";
    described.mover = settings;
    arena_put(place, described, false);
}

void arena_place(arena *place, const char *id, col_pose pose, bool teleport) {
    col_vec position = arena_outward(place, pose.position);
    col_quat rotation = quat_multiply(place->frame.rotation, pose.rotation);
    require_ok(
        col_world_place(place->world, id, &position, &rotation, angle_of(rotation), teleport));
}

col_vec arena_position(const arena *place, const char *id) {
    col_body described;
    require_ok(col_world_get(place->world, id, &described));
    return arena_inward(place, described.position);
}

col_quat arena_rotation(const arena *place, const char *id) {
    col_body described;
    require_ok(col_world_get(place->world, id, &described));
    return quat_multiply(quat_inverse(place->frame.rotation), described.rotation);
}

static col_verdict concluded(arena *place, const col_work *work, col_verdict verdict) {
    place->last_work = INT64_MAX - work->remaining;
    verdict.position = arena_inward(place, verdict.position);
    return verdict;
}

col_verdict arena_judge(arena *place, col_claim claim) {
    col_vec via[COL_MAX_WAYPOINTS];
    for (size_t i = 0; i < claim.via_count; i++) {
        via[i] = arena_outward(place, claim.via[i]);
    }
    claim.body = claim.body ? claim.body : PLAYER;
    claim.via = via;
    claim.to = arena_outward(place, claim.to);
    claim.at += place->clock_start;
    col_quat rotation;
    if (claim.rotation) {
        rotation = quat_multiply(place->frame.rotation, *claim.rotation);
        claim.has_angle = place->dimensions == 2;
        claim.angle = angle_of(rotation);
        claim.rotation = claim.has_angle ? NULL : &rotation;
    }
    col_work work = {.remaining = INT64_MAX};
    col_verdict verdict;
    require_ok(col_world_claim(place->world, &claim, &work, &verdict));
    return concluded(place, &work, verdict);
}

col_verdict arena_claim(arena *place, col_vec to) {
    return arena_judge(place, (col_claim){.to = to});
}

static col_verdict move_with(arena *place, const char *id, col_vec motion,
                             col_motion_options options) {
    motion = vec_scale(arena_direction(place, motion), place->metre);
    col_work work = {.remaining = INT64_MAX};
    col_verdict verdict;
    col_touch ground;
    require_ok(
        col_world_move_with(place->world, id, &motion, &options, &work, &verdict, &ground, NULL));
    return concluded(place, &work, verdict);
}

col_verdict arena_move(arena *place, const char *id, col_vec motion) {
    return move_with(place, id, motion, (col_motion_options){0});
}

col_verdict arena_drop(arena *place, const char *id, col_vec motion) {
    return move_with(place, id, motion, (col_motion_options){.drop = true});
}

void arena_push(arena *place, col_vec velocity, double seconds) {
    velocity = vec_scale(arena_direction(place, velocity), place->metre);
    require_ok(col_world_push(place->world, PLAYER, &velocity, seconds));
}

double arena_depth(const arena *place, const char *id) {
    col_filter filter = col_filter_default();
    filter.layers = col_world_layer(place->world, "default");
    col_contacts contacts = {0};
    require_ok(
        col_world_contact(place->world, (col_probe){.body = id}, 0, 1, &filter, NULL, &contacts));
    double depth = contacts.count > 0 ? greater(-contacts.items[0].distance, 0) : 0;
    col_free(contacts.items);
    return depth / place->metre;
}
