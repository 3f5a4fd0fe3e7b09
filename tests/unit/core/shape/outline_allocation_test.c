/* Making a concave polygon, a polyline or tiles reports each allocation that fails. */
#include "tests/unit/core/specimens.h"
#include "tests/unit/failing_allocations.h"

enum { POINT_COUNT = 8 };

/* With a dent and a spike. */
static const col_vec POINTS[POINT_COUNT] = {{0, 0, 0}, {4, 0, 0}, {6, 0, 0}, {4, 0, 0},
                                            {4, 4, 0}, {2, 1, 0}, {1, 3, 0}, {0, 4, 0}};

static col_status create(col_shape_type type, col_shape *shape) {
    if (type == COL_TILES) {
        return col_tiles_create((bool[]){true, false}, 2, 1, 1, 1, NULL, shape);
    }
    return type == COL_POLYLINE ? col_polyline_create(POINTS, POINT_COUNT, NULL, shape)
                                : col_polygon_create(POINTS, POINT_COUNT, shape);
}

static void every_failed_allocation_is_reported(void **state) {
    (void)state;
    for (col_shape_type type = COL_CONCAVE_POLYGON; type <= COL_TILES; type++) {
        col_shape shape;
        size_t allowed = 0;
        for (bool refused = true; refused; allowed++) {
            fail_allocations_after(allowed);
            col_status status = create(type, &shape);
            refused = stop_failing_allocations();
            assert_int_equal(status, refused ? COL_NO_MEMORY : COL_OK);
        }
        assert_true(allowed > 1);
        assert_int_equal(shape.type, type);
        assert_true(col_shape_check(&shape) == COL_OK && col_shape_memory(&shape) > 0);
        col_shape_release(&shape);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_failed_allocation_is_reported)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
