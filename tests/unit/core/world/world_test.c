/* The rules of a world that its model does not cover. */
#include "core/math/pose.h"
#include "tests/unit/core/specimens.h"

#include <stdio.h>
#include <string.h>

static int make_world(void **state) {
    col_world_options options = col_world_options_default(3);
    return col_world_create(&options, (col_world **)state) != COL_OK;
}

static int destroy_world(void **state) {
    col_world_destroy(*state);
    return 0;
}

static col_status put_box(col_world *world, const char *id, const char *layer, col_pose pose) {
    col_body described = col_body_default(id, col_box(vec_all(1)));
    described.layer = layer;
    described.position = pose.position;
    described.rotation = pose.rotation;
    return col_world_put(world, &described, false);
}

static void test_a_tie_goes_to_the_lesser_id_in_any_frame(void **state) {
    col_world *world = *state;
    for (int i = 0; i < 300; i++) {
        col_pose frame_pose = any_pose(3, pow(10, random_between(0, 6)));
        col_pose sides[2] = {pose_at(vec(-1, 0, 0)), pose_at(vec(1, 0, 0))};
        assert_int_equal(col_world_begin_edit(world), COL_OK);
        assert_int_equal(put_box(world, "b", "x", pose_compose(&frame_pose, &sides[i % 2])),
                         COL_OK);
        assert_int_equal(put_box(world, "a", "x", pose_compose(&frame_pose, &sides[1 - i % 2])),
                         COL_OK);
        col_world_commit(world);
        col_ray ray = {pose_outward(&frame_pose, vec(0, 0.3, -5)),
                       quat_rotate(frame_pose.rotation, vec(0, 0, 1)), INFINITY};
        col_ray_hit hit;
        assert_int_equal(col_world_raycast(world, &ray, NULL, NULL, &hit), COL_OK);
        assert_string_equal(hit.piece.body, "a");
    }
}

static void test_a_layer_that_falls_out_of_use_makes_room(void **state) {
    col_world *world = *state;
    char name[16];
    assert_int_equal(col_world_begin_tick(world, 1, 1), COL_OK);
    for (int i = 0; i <= COL_MAX_LAYERS; i++) {
        (void)snprintf(name, sizeof name, "%d", i);
        assert_int_equal(put_box(world, name, name, pose_at(vec_all(0))),
                         i < COL_MAX_LAYERS ? COL_OK : COL_TOO_MANY_LAYERS);
    }
    assert_int_equal(col_world_remove(world, "7"), COL_OK);
    col_world_commit(world);
    assert_int_equal(col_world_layer(world, "7"), 0);
    assert_int_equal(col_world_begin_edit(world), COL_OK);
    assert_int_equal(put_box(world, name, name, pose_at(vec_all(0))), COL_OK);
}

static void test_teleports_and_edits_raise_the_epoch(void **state) {
    col_world *world = *state;
    col_body described;
    assert_int_equal(col_world_begin_tick(world, 1, 1), COL_OK);
    assert_int_equal(put_box(world, "a", "x", pose_at(vec_all(0))), COL_OK);
    assert_int_equal(col_world_place(world, "a", &(col_vec){1, 0, 0}, NULL, 0, false), COL_OK);
    assert_int_equal(col_world_place(world, "a", &(col_vec){2, 0, 0}, NULL, 0, true), COL_OK);
    col_world_commit(world);
    assert_int_equal(col_world_begin_edit(world), COL_OK);
    assert_int_equal(put_box(world, "a", "y", pose_at(vec(2, 0, 0))), COL_OK);
    assert_int_equal(put_box(world, "a", "y", pose_at(vec(3, 0, 0))), COL_OK);
    assert_int_equal(col_world_get(world, "a", &described), COL_OK);
    assert_int_equal(described.epoch, 2);
    assert_true(col_world_change_count(world) == 1 && col_world_change(world, 0).redefined);
}

static void test_a_new_velocity_is_only_motion(void **state) {
    col_world *world = *state;
    col_body described = col_body_default("a", col_sphere(1));
    for (int tick = 1; tick <= 3; tick++) {
        described.velocity.x = tick;
        described.trigger = tick == 3;
        assert_int_equal(col_world_begin_tick(world, tick, tick), COL_OK);
        assert_int_equal(col_world_put(world, &described, false), COL_OK);
        assert_true(col_world_change(world, 0).redefined);
        assert_int_equal(col_world_change(world, 0).only_moved, tick == 2);
        col_world_commit(world);
    }
}

static void test_only_bodies_that_are_alike_share_a_description(void **state) {
    col_world *world = *state;
    col_body first = col_body_default("first", col_sphere(1));
    col_mover mover = col_mover_default(3);
    first.data = "same";
    first.data_size = 4;
    first.mover = &mover;
    assert_int_equal(col_world_begin_edit(world), COL_OK);
    assert_int_equal(col_world_put(world, &first, false), COL_OK);
    col_body kept;
    assert_int_equal(col_world_get(world, "first", &kept), COL_OK);
    for (int difference = 0; difference < 7; difference++) {
        col_body second = first;
        col_mover other = mover;
        second.id = "second";
        second.mover = &other;
        second.shape.radius += difference == 1;
        second.trigger = difference == 2;
        second.data = difference == 3 ? "sane" : "same";
        other.enforce = difference != 4;
        other.max_fall_speed += difference == 5;
        other.blocked_by.listed = difference == 6;
        assert_int_equal(col_world_put(world, &second, false), COL_OK);
        assert_int_equal(col_world_get(world, "second", &second), COL_OK);
        assert_int_equal(second.data == kept.data, difference == 0);
    }
}

static void test_calls_out_of_order_are_refused(void **state) {
    col_world *world = *state;
    assert_int_equal(put_box(world, "a", "x", pose_at(vec_all(0))), COL_CONFLICT);
    assert_int_equal(col_world_begin_tick(world, 0, 1), COL_CONFLICT);
    assert_int_equal(col_world_begin_tick(world, 1, -1), COL_CONFLICT);
    assert_int_equal(col_world_begin_tick(world, 1, NAN), COL_INVALID);
    assert_int_equal(col_world_begin_tick(world, 5, 3), COL_OK);
    assert_int_equal(col_world_begin_edit(world), COL_CONFLICT);
    assert_int_equal(put_box(world, "a", "x", pose_at(vec(2e9, 0, 0))), COL_INVALID);
    col_world_commit(world);
    const double times[] = {1.9999, 2 - 0.9e-6, 3 + 0.9e-6, 3.0001};
    for (int i = 0; i < 4; i++) {
        col_filter past = {.layers = COL_ALL_LAYERS, .rewind = true, .at = times[i]};
        col_pairs pairs = {0};
        assert_int_equal(col_world_pairs(world, &past, NULL, &pairs, NULL),
                         i % 3 ? COL_OK : COL_OUTSIDE_HISTORY);
    }
}

static int64_t work_of_a_ray(const col_world *world, double at) {
    col_filter past = {.layers = COL_ALL_LAYERS, .rewind = true, .at = at};
    col_work work = {.remaining = INT32_MAX};
    col_ray_hit hit;
    assert_int_equal(
        col_world_raycast(world, &(col_ray){{150, 50, 150}, {0, -1, 0}, 99}, &past, &work, &hit),
        COL_OK);
    assert_near(hit.distance, 49 - at, 1e-9);
    return INT32_MAX - work.remaining;
}

static void test_queries_of_the_past_use_a_tree(void **state) {
    col_world *world = *state;
    for (int tick = 0; tick <= 10; tick++) {
        assert_int_equal(col_world_begin_tick(world, tick + 1, tick / 10.0), COL_OK);
        for (int i = 0; i < 10000; i++) {
            char id[16];
            int row = i / 100;
            (void)snprintf(id, sizeof id, "%d", i);
            assert_int_equal(
                put_box(world, id, "x", pose_at(vec(i % 100 * 3, tick / 10.0, row * 3))), COL_OK);
        }
        col_world_commit(world);
    }
    assert_true(work_of_a_ray(world, 1) < 100 && work_of_a_ray(world, 0.25) < 200);
}

/* The world learns the order of a tick's bodies, which must never change what an id names. */
static void test_bodies_may_be_placed_in_any_order(void **state) {
    enum { BODIES = 40 };
    col_world *world = *state;
    bool present[BODIES] = {0};
    for (int tick = 1; tick <= 200; tick++) {
        bool were_present[BODIES];
        memcpy(were_present, present, sizeof present);
        assert_int_equal(col_world_begin_tick(world, tick, 10.0 * tick), COL_OK);
        for (int turn = 0; turn < BODIES; turn++) {
            int number = tick / 20 % 2 ? turn * 7 % BODIES : turn;
            char id[16];
            (void)snprintf(id, sizeof id, "%d", number);
            col_vec position = vec(number, tick, 0);
            assert_int_equal(col_world_place(world, id, &position, NULL, 0, false),
                             present[number] ? COL_OK : COL_NOT_FOUND);
            col_body found;
            assert_true(!present[number] || (col_world_get(world, id, &found) == COL_OK &&
                                             vec_equal(found.position, position)));
            if (random_whole(0, 15) == 0) {
                present[number] = !present[number];
                assert_int_equal(present[number] ? put_box(world, id, "x", pose_at(position))
                                                 : col_world_remove(world, id),
                                 COL_OK);
            }
        }
        if (tick % 7 == 0) {
            col_world_rollback(world);
            memcpy(present, were_present, sizeof present);
        } else {
            col_world_commit(world);
        }
    }
}

static void test_a_ray_misses_one_body_as_it_misses_many(void **state) {
    col_world *world = *state;
    const char *const ids[] = {"a", "b"};
    for (int i = 0; i < 2; i++) {
        assert_int_equal(col_world_begin_edit(world), COL_OK);
        assert_int_equal(put_box(world, ids[i], "x", pose_at(vec(0, i, 0))), COL_OK);
        col_world_commit(world);
        col_ray ray = {vec(5, 5, 5), vec(1, 0, 0), INFINITY};
        col_ray_hit hit;
        assert_int_equal(col_world_raycast(world, &ray, NULL, NULL, &hit), COL_OK);
        assert_true(!hit.hit && vec_is_zero(hit.point));
        ray.origin = vec_all(1e300);
        assert_int_equal(col_world_raycast(world, &ray, NULL, NULL, &hit), COL_INVALID);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(test_a_ray_misses_one_body_as_it_misses_many, make_world,
                                        destroy_world),
        cmocka_unit_test_setup_teardown(test_only_bodies_that_are_alike_share_a_description,
                                        make_world, destroy_world),
        cmocka_unit_test_setup_teardown(test_a_tie_goes_to_the_lesser_id_in_any_frame, make_world,
                                        destroy_world),
        cmocka_unit_test_setup_teardown(test_a_layer_that_falls_out_of_use_makes_room, make_world,
                                        destroy_world),
        cmocka_unit_test_setup_teardown(test_teleports_and_edits_raise_the_epoch, make_world,
                                        destroy_world),
        cmocka_unit_test_setup_teardown(test_a_new_velocity_is_only_motion, make_world,
                                        destroy_world),
        cmocka_unit_test_setup_teardown(test_calls_out_of_order_are_refused, make_world,
                                        destroy_world),
        cmocka_unit_test_setup_teardown(test_queries_of_the_past_use_a_tree, make_world,
                                        destroy_world),
        cmocka_unit_test_setup_teardown(test_bodies_may_be_placed_in_any_order, make_world,
                                        destroy_world),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
