#include "tests/unit/core/trajectory/yard.h"

#include "core/math/pose.h"

col_world *yard_open(int dimensions) {
    col_world_options options = col_world_options_default(dimensions);
    options.gravity = vec(0, -10, 0);
    col_world *world;
    assert_int_equal(col_world_create(&options, &world), COL_OK);
    assert_int_equal(col_world_begin_edit(world), COL_OK);
    return world;
}

void yard_add(col_world *world, const char *id, col_shape shape, col_pose pose) {
    shape.dimensions = col_world_describe(world).dimensions;
    col_body body = col_body_default(id, shape);
    body.position = pose.position;
    body.rotation = pose.rotation;
    body.angle = 2 * atan2(pose.rotation.z, pose.rotation.w);
    assert_int_equal(col_world_put(world, &body, false), COL_OK);
    col_shape_release(&shape);
}

col_shape thin_room(int dimensions, col_vec min, col_vec max) {
    static const uint32_t faces[] = {0, 1, 3, 0, 3, 2, 4, 7, 5, 4, 6, 7, 0, 5, 1, 0, 4, 5,
                                     2, 3, 7, 2, 7, 6, 0, 2, 6, 0, 6, 4, 1, 7, 3, 1, 5, 7};
    col_vec corners[8];
    for (int i = 0; i < 8; i++) {
        double z = i & 4 ? max.z : min.z;
        corners[i] = vec(i & 1 ? max.x : min.x, i & 2 ? max.y : min.y, dimensions == 2 ? 0 : z);
    }
    const col_vec outline[] = {corners[0], corners[1], corners[3], corners[2], corners[0]};
    col_shape room;
    assert_int_equal(dimensions == 2 ? col_polyline_create(outline, 5, NULL, &room)
                                     : col_mesh_create(corners, 8, faces, 12, NULL, &room),
                     COL_OK);
    return room;
}

/* Adds to what `flown` holds, with times counted from `start`. */
static void throw_on(const col_world *world, const col_projectile *projectile, double start,
                     thrown *flown) {
    col_bounces bounces = {0};
    col_work work = {.remaining = 2000000};
    assert_int_equal(col_world_trajectory(world, projectile, NULL, &work, &flown->end, &bounces),
                     COL_OK);
    flown->end.time += start;
    for (size_t i = 0; i < bounces.count; i++) {
        flown->bounces[flown->bounce_count] = bounces.items[i];
        flown->bounces[flown->bounce_count++].time += start;
    }
    col_free(bounces.items);
}

thrown throw_once(const col_world *world, col_projectile projectile) {
    thrown flown = {0};
    throw_on(world, &projectile, 0, &flown);
    return flown;
}

thrown throw_by_ticks(const col_world *world, col_projectile projectile, double tick) {
    thrown flown = {0};
    col_projectile next = projectile;
    for (int i = 0; i * tick < projectile.seconds && !flown.end.hit && !flown.end.resting; i++) {
        next.seconds = lesser(tick, projectile.seconds - i * tick);
        throw_on(world, &next, i * tick, &flown);
        next.origin = flown.end.position;
        next.velocity = flown.end.velocity;
        next.max_bounces = projectile.max_bounces - (uint32_t)flown.bounce_count;
    }
    return flown;
}
