/* Only the layers of present bodies count toward the limit. */
#include "tests/unit/core/specimens.h"
#include "tests/unit/core/world/crowd.h"

#include <stdio.h>

/* The body is numbered; so is its layer, whose name no id shares. */
static col_status put_in_layer(col_world *world, int number, int layer) {
    char name[16];
    (void)snprintf(name, sizeof name, "layer %d", layer);
    col_body described = col_body_default(crowd_id(number), col_sphere(0.5));
    described.position = crowd_place(number);
    described.layer = name;
    return col_world_put(world, &described, false);
}

static void pass_ticks(col_world *world, int count) {
    for (int i = 0; i < count; i++) {
        crowd_begin_tick(world);
        col_world_commit(world);
    }
}

static int make_full_world(void **state) {
    col_world *world = crowd_world(100);
    crowd_begin_tick(world);
    for (int i = 0; i < COL_MAX_LAYERS; i++) {
        assert_int_equal(put_in_layer(world, i, i), COL_OK);
    }
    col_world_commit(world);
    pass_ticks(world, 59);
    *state = world;
    return 0;
}

static int destroy_world(void **state) {
    col_world_destroy(*state);
    return 0;
}

/* How many bodies a layer has at a time; -1 if that is outside the history. */
static int count_at(const col_world *world, const char *layer, double at) {
    col_filter filter = {.layers = col_world_layer(world, layer), .rewind = true, .at = at};
    col_shape everything = col_box(vec_all(1e4));
    col_ids ids = {0};
    col_status status =
        col_world_collide(world, (col_probe){.shape = &everything}, &filter, NULL, &ids);
    col_free(ids.items);
    return status == COL_OK ? (int)ids.count : -1;
}

static void test_the_layer_that_has_been_gone_longest_gives_way(void **state) {
    col_world *world = *state;
    for (int gone = 9; gone >= 8; gone--) {
        crowd_begin_tick(world);
        crowd_remove(world, gone, gone + 1);
        col_world_commit(world);
        pass_ticks(world, 59);
    }
    assert_int_equal(count_at(world, "layer 9", 0.5), 1);
    crowd_begin_tick(world);
    assert_int_equal(put_in_layer(world, 100, 100), COL_OK);
    col_world_commit(world);
    assert_int_equal(count_at(world, "layer 100", 0.5), -1);
    assert_int_equal(count_at(world, "layer 100", 1.5), 0);
    assert_int_equal(count_at(world, "layer 8", 1.5), 1);
    assert_int_equal(count_at(world, "layer 100", col_world_describe(world).time), 1);
}

static void test_every_layer_can_be_replaced_in_one_tick_and_brought_back(void **state) {
    col_world *world = *state;
    crowd_begin_tick(world);
    crowd_remove(world, 0, COL_MAX_LAYERS / 2);
    for (int i = 0; i < COL_MAX_LAYERS; i++) {
        assert_int_equal(put_in_layer(world, i, 100 + i), COL_OK);
    }
    assert_int_equal(put_in_layer(world, 100, 0), COL_TOO_MANY_LAYERS);
    assert_true(col_world_change(world, COL_MAX_LAYERS - 1).made_room);
    assert_int_equal(col_world_layer(world, "layer 3"), 0);
    col_world_rollback(world);
    assert_int_equal(col_world_layer(world, "layer 103"), 0);
    assert_int_equal(count_at(world, "layer 3", 0.5), 1);
    crowd_begin_tick(world);
    assert_int_equal(put_in_layer(world, 100, 100), COL_TOO_MANY_LAYERS);
    assert_int_equal(put_in_layer(world, 0, 1), COL_OK);
    assert_false(col_world_change(world, 0).made_room);
}

static void test_a_refused_body_cuts_no_history(void **state) {
    col_world *world = *state;
    const char *names[] = {"one too many"};
    col_body zone = col_body_default("zone", col_sphere(1));
    zone.trigger = true;
    zone.layer = "zones";
    zone.senses = (col_layer_names){true, names, 1};
    crowd_begin_tick(world);
    crowd_remove(world, 0, 1);
    assert_int_equal(col_world_put(world, &zone, false), COL_TOO_MANY_LAYERS);
    col_world_commit(world);
    assert_int_equal(count_at(world, "layer 0", 0.5), 1);
}

static void test_a_trigger_does_not_sense_the_heir_of_its_layer(void **state) {
    col_world *world = *state;
    const char *names[] = {"layer 0"};
    col_body zone = col_body_default("zone", col_box(vec_all(1e3)));
    zone.trigger = true;
    zone.layer = "layer 1";
    zone.senses = (col_layer_names){true, names, 1};
    crowd_begin_tick(world);
    crowd_remove(world, 0, 1);
    assert_int_equal(col_world_put(world, &zone, false), COL_OK);
    assert_int_equal(put_in_layer(world, 100, 100), COL_TOO_MANY_LAYERS);
    col_world_commit(world);
    crowd_begin_tick(world);
    zone.senses.count = 0;
    assert_int_equal(col_world_put(world, &zone, false), COL_OK);
    assert_int_equal(put_in_layer(world, 100, 100), COL_OK);
    col_events events = {0};
    assert_int_equal(col_world_sense(world, NULL, &events), COL_OK);
    assert_int_equal(events.count, 0);
}

#define IN_A_FULL_WORLD(test) cmocka_unit_test_setup_teardown(test, make_full_world, destroy_world)

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_A_FULL_WORLD(test_the_layer_that_has_been_gone_longest_gives_way),
        IN_A_FULL_WORLD(test_every_layer_can_be_replaced_in_one_tick_and_brought_back),
        IN_A_FULL_WORLD(test_a_refused_body_cuts_no_history),
        IN_A_FULL_WORLD(test_a_trigger_does_not_sense_the_heir_of_its_layer),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
