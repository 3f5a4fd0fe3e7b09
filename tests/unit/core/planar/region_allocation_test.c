/* Fails each allocation of col_intersect_2d in turn, for every kind of region that has points. */
#include "tests/unit/core/planar/region_support.h"
#include "tests/unit/failing_allocations.h"

static void fail_each_allocation(col_shape a, col_shape b) {
    col_region expected = region_of(&a, &b);
    bool refused = true;
    size_t allowed = 0;
    for (; refused; allowed++) {
        col_region region = {0};
        fail_allocations_after(allowed);
        col_status status = col_intersect_2d(&a, &b, NULL, &region);
        refused = stop_failing_allocations();
        assert_int_equal(status, refused ? COL_NO_MEMORY : COL_OK);
        assert_int_equal(col_intersect_2d(&a, &b, NULL, &region), COL_OK);
        assert_int_equal(region.kind, expected.kind);
        assert_int_equal(region.points.count, expected.points.count);
        col_free(region.points.items);
    }
    assert_true(allowed > 2);
    col_free(expected.points.items);
}

static void every_failed_allocation_is_reported_and_leaves_the_list_usable(void **state) {
    (void)state;
    col_shape polygon = regular_polygon(40, 1);
    col_shape line = col_line(xy(0, 0), xy(1, 1));
    fail_each_allocation(polygon, aabb_2d(xy(0, 0), xy(2, 2)));
    fail_each_allocation(polygon, circle_2d(0, 0, 0.999));
    fail_each_allocation(polygon, circle_2d(0, 0, 2));
    fail_each_allocation(line, line);
    fail_each_allocation(line, col_line(xy(0, 1), xy(1, 0)));
    fail_each_allocation(line, circle_2d(0, 0, 1));
    fail_each_allocation(circle_2d(0, 0, 1), circle_2d(1, 0, 1));
    fail_each_allocation(circle_2d(0, 0, 1), circle_2d(2, 0, 1));
    col_shape_release(&polygon);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_failed_allocation_is_reported_and_leaves_the_list_usable),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
