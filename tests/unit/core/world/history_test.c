/* A long history answers rightly, costs a query no more than a short one, and goes by degrees. */
#include "core/world/history.h"
#include "tests/unit/core/specimens.h"
#include "tests/unit/core/world/crowd.h"

#include <stdlib.h>

enum { BODIES = 24, TICKS = 6000 };

static col_filter filter_at(double at) {
    col_filter filter = col_filter_default();
    filter.rewind = true;
    filter.at = at;
    return filter;
}

/* Some bodies move in every tick, and others rest for longer than several periods of the shelves.
 */
static bool moves_in_tick(int number) {
    return random_between(0, 1) < pow(0.7, number);
}

static void check_heights(const col_world *world, double at, const double *from, const double *to) {
    col_filter filter = filter_at(at);
    col_shape everything = col_box(vec_all(1e4));
    col_ids ids = {0};
    assert_int_equal(
        col_world_collide(world, (col_probe){.shape = &everything}, &filter, NULL, &ids), COL_OK);
    assert_int_equal(ids.count, BODIES);
    col_free(ids.items);
    for (int i = 0; i < BODIES; i++) {
        col_shape shape;
        col_vec velocity;
        assert_int_equal(col_world_shape(world, crowd_id(i), &filter, &shape, &velocity), COL_OK);
        assert_near(shape.pose.position.y, (from[i] + to[i]) / 2, 1e-6);
    }
}

static void follow_heights(double history) {
    static double heights[TICKS + 1][BODIES];
    col_world *world = crowd_world(history);
    crowd_add(world, BODIES, col_body_default("", col_sphere(0.5)));
    for (int tick = 1; tick <= TICKS; tick++) {
        if (tick % 7 == 0) {
            crowd_begin_tick(world);
            crowd_shift(world, 0, BODIES, vec(0, 99, 0));
            col_world_rollback(world);
        }
        crowd_begin_tick(world);
        for (int i = 0; i < BODIES; i++) {
            heights[tick][i] = moves_in_tick(i) ? random_between(0, 9) : heights[tick - 1][i];
            crowd_shift(world, i, i + 1, vec(0, heights[tick][i], 0));
        }
        col_world_commit(world);
        int asked = random_whole((int)greater(1, tick + 1 - history * 60), tick);
        check_heights(world, (asked - 0.5) / 60, heights[asked - 1], heights[asked]);
    }
    col_world_destroy(world);
}

static void test_each_body_is_found_once_at_any_time(void **state) {
    (void)state;
    follow_heights(1000);
    follow_heights(20);
    follow_heights(1);
}

/* One body stays at rest for `ticks`, and so leaves a span that reaches back to the start. */
static void sway(col_world *world, int ticks, int sleeper) {
    for (int tick = 0; tick < ticks; tick++) {
        crowd_begin_tick(world);
        crowd_shift(world, 0, BODIES, vec(sin(tick / 9.0), 0, 0));
        crowd_shift(world, sleeper, sleeper + (tick == ticks - 1), vec(0, 1, 0));
        col_world_commit(world);
    }
}

static int64_t work_at(const col_world *world, double at) {
    col_filter filter = filter_at(at);
    col_work work = {.remaining = INT32_MAX};
    col_pairs pairs = {0};
    col_ray_hits hits = {0};
    col_ray along = {vec(-5, 0, 0), vec(1, 0, 0), 2 * BODIES};
    assert_int_equal(col_world_pairs(world, &filter, &work, &pairs, NULL), COL_OK);
    assert_int_equal(col_world_raycast_all(world, &along, &filter, &work, &hits), COL_OK);
    assert_true(hits.count > BODIES / 2);
    col_free(pairs.items);
    col_free(hits.items);
    return INT32_MAX - work.remaining;
}

static int64_t most_work_over_history(int rounds) {
    col_world *world = crowd_world(1000);
    crowd_add(world, BODIES + rounds, col_body_default("", col_sphere(0.5)));
    for (int round = 0; round < rounds; round++) {
        sway(world, 200, BODIES + round);
    }
    int64_t most = 0;
    for (int i = 0; i < 50; i++) {
        int64_t work = work_at(world, col_world_describe(world).time * i / 50);
        most = work > most ? work : most;
    }
    col_world_destroy(world);
    return most;
}

static void test_a_query_costs_no_more_in_a_longer_history(void **state) {
    (void)state;
    assert_in_range(most_work_over_history(30), 1, most_work_over_history(3) * 3 / 2);
}

static void test_a_jump_in_time_is_forgotten_by_degrees(void **state) {
    (void)state;
    col_world *world = crowd_world(1000);
    crowd_add(world, BODIES + 1, col_body_default("", col_sphere(0.5)));
    sway(world, TICKS, BODIES);
    size_t legs = world->leg_count;
    assert_int_equal(col_world_begin_tick(world, TICKS + 1, 1e6), COL_OK);
    col_world_commit(world);
    col_filter filter = filter_at(50);
    col_pairs pairs = {0};
    assert_int_equal(col_world_pairs(world, &filter, NULL, &pairs, NULL), COL_OUTSIDE_HISTORY);
    int commits = 1;
    for (; world->leg_count > 0; commits++) {
        assert_in_range(legs - world->leg_count, 1, 10000);
        legs = world->leg_count;
        crowd_begin_tick(world);
        col_world_commit(world);
    }
    assert_true(commits > 10);
    assert_int_equal(col_world_memory(world).past, 0);
    col_world_destroy(world);
}

static void test_forgetting_keeps_up_with_a_crowd_that_teleports(void **state) {
    (void)state;
    const int count = 3000;
    col_world *world = crowd_world(0.1);
    crowd_add(world, count, col_body_default("", col_sphere(0.5)));
    for (int tick = 0; tick < 30; tick++) {
        crowd_begin_tick(world);
        for (int i = 0; i < count; i++) {
            col_vec position = vec_add(crowd_place(i), vec(0, tick, 0));
            assert_int_equal(col_world_place(world, crowd_id(i), &position, NULL, 0, true), COL_OK);
        }
        col_world_commit(world);
        assert_in_range(world->leg_count, count, 8 * count);
    }
    col_world_destroy(world);
}

static col_vec steady_place(int number, int tick) {
    int turned = tick < 45 ? tick : 90 - tick;
    return vec_add(crowd_place(number), vec(0, 0.05 * turned, 0));
}

/* Its velocity changes now and then, and its place in every tick. */
static void put_steadily(col_world *world, int tick) {
    col_body moved = col_body_default(crowd_id(0), col_sphere(0.01));
    moved.position = steady_place(0, tick);
    moved.velocity = vec(floor(tick / 4.0), 0, 0);
    assert_int_equal(col_world_put(world, &moved, false), COL_OK);
}

static void test_a_span_keeps_each_state_and_covers_each_place(void **state) {
    (void)state;
    const int ticks = 80;
    col_world *world = crowd_world(1000);
    crowd_add(world, 1, col_body_default("", col_sphere(0.01)));
    for (int tick = 1; tick <= ticks; tick++) {
        crowd_begin_tick(world);
        put_steadily(world, tick + 9);
        col_world_rollback(world);
        crowd_begin_tick(world);
        put_steadily(world, tick);
        col_world_commit(world);
    }
    for (int tick = 0; tick < ticks; tick++) {
        col_filter filter = filter_at((tick + 0.5) / 60);
        col_shape shape;
        col_vec velocity;
        assert_int_equal(col_world_shape(world, crowd_id(0), &filter, &shape, &velocity), COL_OK);
        assert_true(velocity.x == floor(tick / 4.0));
        col_vec place = vec_middle(steady_place(0, tick), steady_place(0, tick + 1));
        col_ray ray = {vec_sub(place, vec(1, 0, 0)), vec(1, 0, 0), 2};
        col_ray_hit hit;
        assert_int_equal(col_world_raycast(world, &ray, &filter, NULL, &hit), COL_OK);
        assert_near(hit.distance, 0.99, 1e-6);
    }
    col_world_destroy(world);
}

static void test_steady_motion_leaves_the_trees_of_the_past_alone(void **state) {
    (void)state;
    col_world *world = crowd_world(1);
    crowd_add(world, BODIES, col_body_default("", col_sphere(0.5)));
    for (int tick = 1; tick <= 25; tick++) {
        crowd_begin_tick(world);
        crowd_shift(world, 0, BODIES, vec(0, 0.05 * tick, 0));
        assert_int_equal(span_tree(world->oldest_span)->widenings, 0);
        col_world_commit(world);
    }
    assert_int_equal(world->span_count, BODIES);
    assert_int_equal(world->oldest_span->former_count, 0);
    col_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_each_body_is_found_once_at_any_time),
        cmocka_unit_test(test_a_query_costs_no_more_in_a_longer_history),
        cmocka_unit_test(test_a_span_keeps_each_state_and_covers_each_place),
        cmocka_unit_test(test_steady_motion_leaves_the_trees_of_the_past_alone),
        cmocka_unit_test(test_a_jump_in_time_is_forgotten_by_degrees),
        cmocka_unit_test(test_forgetting_keeps_up_with_a_crowd_that_teleports),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
