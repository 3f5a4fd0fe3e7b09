/* What counts toward the limit on pairs, and that a tick pays only for what it changes. */
#include "tests/unit/core/specimens.h"
#include "tests/unit/core/world/crowd.h"

enum { CROWD = 2000 };

static col_world *limited_world(uint64_t max_pairs) {
    col_world_options options = col_world_options_default(3);
    options.max_pairs = max_pairs;
    col_world *world = NULL;
    assert_int_equal(col_world_create(&options, &world), COL_OK);
    return world;
}

static col_body zone_of(col_shape shape) {
    col_body zone = col_body_default("zone", shape);
    zone.trigger = true;
    return zone;
}

static col_status sense(col_world *world, int64_t allowance, size_t expected_events) {
    col_events events = {0};
    col_status status = col_world_sense(world, &(col_work){.remaining = allowance}, &events);
    assert_int_equal(events.count, expected_events);
    col_free(events.items);
    return status;
}

static size_t count_occupants(const col_world *world) {
    col_pairs occupants = {0};
    assert_int_equal(col_world_occupants(world, &occupants), COL_OK);
    col_free(occupants.items);
    return occupants.count;
}

static void test_each_pair_counts_once(void **state) {
    (void)state;
    col_world *world = limited_world(CROWD);
    col_body zone = zone_of(col_box(vec_all(1e3)));
    crowd_begin_tick(world);
    assert_int_equal(col_world_put(world, &zone, false), COL_OK);
    crowd_put(world, 0, CROWD + 1, col_body_default("", col_sphere(0.5)));
    assert_int_equal(sense(world, INT32_MAX, 0), COL_TOO_COMPLEX);
    assert_int_equal(count_occupants(world), 0);
    crowd_remove(world, 0, 1);
    assert_int_equal(sense(world, INT32_MAX, CROWD), COL_OK);
    assert_int_equal(count_occupants(world), CROWD);
    col_world_rollback(world);
    assert_int_equal(count_occupants(world), 0);
    col_world_destroy(world);
}

static void test_pairs_that_no_trigger_senses_do_not_count(void **state) {
    (void)state;
    col_world *world = limited_world(1);
    const char *names[] = {"players"};
    col_body choosy = zone_of(col_box(vec_all(1e3)));
    choosy.senses = (col_layer_names){true, names, 1};
    col_body aloof = zone_of(col_segment(vec(0, -5, -9), vec(900, 90, 20)));
    aloof.id = "aloof";
    crowd_begin_tick(world);
    assert_int_equal(col_world_put(world, &choosy, false), COL_OK);
    assert_int_equal(col_world_put(world, &aloof, false), COL_OK);
    crowd_put(world, 0, CROWD, col_body_default("", col_sphere(0.5)));
    assert_int_equal(sense(world, INT32_MAX, 0), COL_OK);
    col_world_destroy(world);
}

static void test_a_tick_meets_only_the_occupants_that_it_changes(void **state) {
    (void)state;
    col_world *world = limited_world(0);
    col_body zone = zone_of(col_box(vec_all(1e3)));
    crowd_add(world, CROWD, col_body_default("", col_sphere(0.5)));
    crowd_begin_tick(world);
    assert_int_equal(col_world_put(world, &zone, false), COL_OK);
    assert_int_equal(sense(world, INT32_MAX, CROWD), COL_OK);
    col_world_commit(world);
    for (int keeps = 0; keeps < 2; keeps++) {
        crowd_begin_tick(world);
        crowd_shift(world, 0, 1, vec(0, 1, 0));
        crowd_shift(world, 1, 2, vec(0, 2e3, 0));
        assert_int_equal(sense(world, 200, 1), COL_OK);
        assert_int_equal(count_occupants(world), CROWD - 1);
        (keeps ? col_world_commit : col_world_rollback)(world);
        assert_int_equal(count_occupants(world), CROWD - keeps);
    }
    col_world_destroy(world);
}

static void test_a_tick_does_not_pay_for_an_edit_far_from_triggers(void **state) {
    (void)state;
    col_world *world = limited_world(0);
    col_body zone = zone_of(col_sphere(1));
    assert_int_equal(col_world_begin_edit(world), COL_OK);
    assert_int_equal(col_world_put(world, &zone, false), COL_OK);
    crowd_put(world, 0, CROWD, col_body_default("", col_sphere(0.5)));
    col_world_commit(world);
    crowd_begin_tick(world);
    assert_int_equal(sense(world, 200, 1), COL_OK);
    col_world_destroy(world);
}

static void test_a_trigger_that_turns_deaf_still_finds_what_it_passed(void **state) {
    (void)state;
    col_world *world = limited_world(0);
    col_body zone = zone_of(col_sphere(1));
    zone.position.x = -5;
    assert_int_equal(col_world_begin_edit(world), COL_OK);
    assert_int_equal(col_world_put(world, &zone, false), COL_OK);
    crowd_put(world, 0, 1, col_body_default("", col_sphere(0.5)));
    col_world_commit(world);
    crowd_begin_tick(world);
    zone.position.x = 5;
    zone.senses.listed = true;
    assert_int_equal(col_world_put(world, &zone, false), COL_OK);
    assert_int_equal(sense(world, INT32_MAX, 2), COL_OK);
    col_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_a_trigger_that_turns_deaf_still_finds_what_it_passed),
        cmocka_unit_test(test_each_pair_counts_once),
        cmocka_unit_test(test_pairs_that_no_trigger_senses_do_not_count),
        cmocka_unit_test(test_a_tick_meets_only_the_occupants_that_it_changes),
        cmocka_unit_test(test_a_tick_does_not_pay_for_an_edit_far_from_triggers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
