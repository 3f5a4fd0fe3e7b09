/* Listing a world's bodies a few at a time. */
#include "tests/unit/core/specimens.h"
#include "tests/unit/core/world/crowd.h"

#include <stdlib.h>

enum { LASTING = 500, PASSING = 6000, PAGE = 10 };

static void test_an_empty_world_is_scanned_at_once(void **state) {
    (void)state;
    col_world *world = crowd_world(1);
    uint64_t cursor = 0;
    col_ids ids = {0};
    assert_int_equal(col_world_scan(world, &cursor, PAGE, &ids), COL_OK);
    assert_int_equal(cursor, 0);
    assert_int_equal(ids.count, 0);
    col_world_destroy(world);
}

/* Adds or removes bodies at the end of the crowd. */
static void resize_crowd(col_world *world, int count) {
    int former = (int)col_world_body_count(world);
    crowd_begin_tick(world);
    crowd_put(world, former, count, col_body_default("", col_sphere(0.5)));
    crowd_remove(world, count, former);
    col_world_commit(world);
}

static void test_a_lasting_body_is_given_once_as_the_world_grows_and_shrinks(void **state) {
    (void)state;
    col_world *world = crowd_world(0);
    resize_crowd(world, LASTING);
    int times_given[LASTING + PASSING] = {0};
    uint64_t cursor = 0;
    col_ids ids = {0};
    do {
        assert_int_equal(col_world_scan(world, &cursor, PAGE, &ids), COL_OK);
        assert_in_range(ids.count, 0, 2 * PAGE);
        for (size_t i = 0; i < ids.count; i++) {
            times_given[strtol(ids.items[i], NULL, 10)]++;
        }
        resize_crowd(world, LASTING + (int)(PASSING * pow(random_between(0, 1), 4)));
    } while (cursor != 0);
    for (int i = 0; i < LASTING + PASSING; i++) {
        assert_in_range(times_given[i], i < LASTING, 1);
    }
    col_free(ids.items);
    col_world_destroy(world);
}

static void test_bodies_that_are_gone_are_passed_a_few_at_a_time(void **state) {
    (void)state;
    col_world *world = crowd_world(1);
    resize_crowd(world, PASSING);
    resize_crowd(world, 0);
    uint64_t cursor = 0;
    col_ids ids = {0};
    int calls = 0;
    do {
        assert_int_equal(col_world_scan(world, &cursor, PAGE, &ids), COL_OK);
        assert_int_equal(ids.count, 0);
        calls++;
    } while (cursor != 0);
    assert_true(calls > PASSING / PAGE / 16);
    col_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_an_empty_world_is_scanned_at_once),
        cmocka_unit_test(test_a_lasting_body_is_given_once_as_the_world_grows_and_shrinks),
        cmocka_unit_test(test_bodies_that_are_gone_are_passed_a_few_at_a_time),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
