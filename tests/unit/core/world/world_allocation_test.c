/* When memory runs out the core says so, leaks nothing and, after a rollback, has changed nothing.
 */
#include "tests/unit/core/world/model.h"
#include "tests/unit/failing_allocations.h"

static void test_a_world_survives_failed_changes(void **state) {
    (void)state;
    int failures = 0;
    for (int round = 0; round < 4; round++) {
        model *twin = model_create(2 + round % 2, 0);
        while (twin->count < MODEL_TICKS / 2) {
            fail_allocations_after((size_t)random_whole(0, 40));
            col_status status = model_advance(twin, true);
            bool refused = stop_failing_allocations();
            assert_true(status == COL_OK || (status == COL_NO_MEMORY && refused));
            failures += status != COL_OK;
            double now = twin->ticks[twin->count - 1].time;
            model_check(twin, now);
            model_check(twin, random_between(greater(now - 1, 0), now));
        }
        model_destroy(twin);
    }
    assert_true(failures > 50);
}

static col_status make_shapes(void) {
    const col_vec points[] = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}};
    const uint32_t indices[] = {0, 1, 2};
    const char *const names[] = {"hull", "mesh"};
    col_shape made[4] = {col_sphere(0), col_sphere(0), col_sphere(0), col_sphere(0)};
    col_status status = col_hull_create(points, 3, &made[0]);
    status = status == COL_OK ? col_mesh_create(points, 3, indices, 1, NULL, &made[1]) : status;
    status = status == COL_OK ? col_compound_create(made, names, 2, &made[2]) : status;
    status = status == COL_OK ? col_polygon_create(points, 3, &made[3]) : status;
    for (int i = 0; i < 4; i++) {
        col_shape_release(&made[i]);
    }
    return status;
}

static col_status ask_for_lists(const col_world *world, const col_shape *probe) {
    const char *const excluded[9] = {"a", "b", "c", "d", "e", "f", "g", "h", "i"};
    const col_filter filter = {.layers = COL_ALL_LAYERS, .exclude = excluded, .exclude_count = 9};
    const col_probe given = {probe, NULL};
    col_ray_hits hits = {0};
    col_contacts contacts = {0};
    col_pairs pairs = {0};
    col_ids ids = {0};
    const col_status results[] = {
        col_world_raycast_all(world, &(col_ray){{-20, 0, 0}, {1, 0, 0}, 40}, &filter, NULL, &hits),
        col_world_contact(world, given, 9, SIZE_MAX, &filter, NULL, &contacts),
        col_world_pairs(world, &filter, NULL, &pairs, &contacts),
        col_world_collide(world, given, &filter, NULL, &ids), col_world_ids(world, &ids)};
    col_free(hits.items);
    col_free(contacts.items);
    col_free(pairs.items);
    col_free(ids.items);
    col_status status = COL_OK;
    for (size_t i = 0; i < sizeof results / sizeof *results; i++) {
        status = status == COL_OK ? results[i] : status;
    }
    return status;
}

static void test_each_allocation_of_shapes_and_queries_may_fail(void **state) {
    (void)state;
    model *twin = model_create(3, 0);
    while (twin->count < 20) {
        assert_int_equal(model_advance(twin, true), COL_OK);
    }
    const col_shape probe = col_sphere(9);
    bool refused = true;
    for (size_t allowed = 0; refused; allowed++) {
        fail_allocations_after(allowed);
        col_status status = make_shapes();
        status = status == COL_OK ? ask_for_lists(twin->world, &probe) : status;
        refused = stop_failing_allocations();
        assert_int_equal(status, refused ? COL_NO_MEMORY : COL_OK);
    }
    model_destroy(twin);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_a_world_survives_failed_changes),
        cmocka_unit_test(test_each_allocation_of_shapes_and_queries_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
