/* The solver for sliding, against Dykstra's alternating projections. */
#include "core/referee/geometry/planes.h"
#include "tests/unit/core/numbers.h"
#include "tests/unit/core/specimens.h"

static col_vec nearest_by_projections(const planes *limits, col_vec target) {
    double pushes[MAX_PLANES] = {0};
    for (double change = 1; change > 1e-13;) {
        change = 0;
        for (int i = 0; i < limits->count; i++) {
            const plane *limit = &limits->items[i];
            double push = greater(pushes[i] + limit->offset - vec_dot(limit->normal, target), 0);
            target = vec_along(target, limit->normal, push - pushes[i]);
            change += fabs(push - pushes[i]);
            pushes[i] = push;
        }
    }
    return target;
}

static void it_finds_the_nearest_open_point(void **state) {
    (void)state;
    for (int round = 0; round < property_rounds(3000); round++) {
        int dimensions = 2 + round % 2;
        col_vec open = any_vector(dimensions, 1);
        planes limits = {0};
        for (int count = random_whole(1, MAX_PLANES); count > 0; count--) {
            col_vec normal = any_direction(dimensions);
            planes_add(&limits, normal, vec_dot(normal, open) - random_between(0.1, 1));
        }
        col_vec target = any_vector(dimensions, 3);
        col_vec nearest;
        assert_true(planes_solve(&limits, target, &nearest));
        assert_vec_near(nearest, nearest_by_projections(&limits, target), 1e-6);
    }
}

static void planes_that_leave_no_room_have_no_answer(void **state) {
    (void)state;
    planes limits = {0};
    planes_add(&limits, vec(0, 1, 0), 1);
    planes_add(&limits, vec(0, -1, 0), 0);
    col_vec nearest;
    assert_false(planes_solve(&limits, vec_all(0), &nearest));
}

static void the_stricter_of_two_parallel_planes_stays(void **state) {
    (void)state;
    planes limits = {0};
    planes_add(&limits, vec(0, 1, 0), 2);
    planes_add(&limits, vec(0, 1, 0), 1);
    col_vec nearest;
    assert_true(planes_solve(&limits, vec(3, 0, 0), &nearest));
    assert_vec_near(nearest, vec(3, 2, 0), 0);
    assert_int_equal(limits.count, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_finds_the_nearest_open_point),
        cmocka_unit_test(planes_that_leave_no_room_have_no_answer),
        cmocka_unit_test(the_stricter_of_two_parallel_planes_stays),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
