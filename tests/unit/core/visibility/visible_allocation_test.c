/* A patch that is lost for want of memory must fail the query, and never hide a target. */
#include "tests/unit/core/visibility/stage.h"
#include "tests/unit/failing_allocations.h"

static void test_each_allocation_may_fail(void **state) {
    (void)state;
    stage scene = stage_open_plain(3);
    for (int i = 0; i < 60; i++) {
        col_vec center = vec_add(vec(5, 0, 0), any_vector(3, 0.5));
        stage_add(&scene, col_sphere(0.2), pose_at(center));
    }
    col_visibility asked = col_visibility_default(col_world_layer(scene.world, "players"));
    size_t allowed = 0;
    for (bool refused = true; refused; allowed++) {
        col_sights sights = {0};
        col_ids seen = {0};
        fail_allocations_after(allowed);
        col_status status = col_world_visible(scene.world, &asked, NULL, NULL, &sights, &seen);
        refused = stop_failing_allocations();
        assert_int_equal(status, refused ? COL_NO_MEMORY : COL_OK);
        col_free(sights.items);
        col_free(seen.items);
    }
    assert_true(allowed > 4);
    stage_close(&scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(test_each_allocation_may_fail)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
