/* The quick test of a sight line culls nothing that a full cast hits, and seldom declines. */
#include "core/ray/mesh_sight.h"
#include "tests/unit/core/specimens.h"

enum { TRIANGLES = 300, CORNERS = 3 * TRIANGLES };

/* Returns whether the quick test answered. */
static bool compare(const col_shape *mesh, const col_ray *ray) {
    col_ray_hit expected;
    assert_int_equal(col_raycast(mesh, ray, NULL, &expected), COL_OK);
    int64_t effort;
    outcome found = mesh_sight(mesh->as.mesh, &mesh->pose, ray, &effort);
    assert_true(found == DECLINED || found == (expected.hit ? HITS : MISSES));
    return found != DECLINED;
}

static col_vec along_an_axis_or_not(void) {
    col_vec on_grid = vector_in(ON_GRID, 3, 0.5);
    return vec_is_zero(on_grid) ? any_direction(3) : vec_unit(on_grid);
}

/*
 * A triangle's corner lies on the outside of its bounds, where rounding would lose it first. Found,
 * it is too close a call and is declined; lost, it would be a miss.
 */
static void test_corners_are_seen_at_any_scale(void **state) {
    (void)state;
    for (int round = 0; round < property_rounds(40); round++) {
        col_shape mesh = any_mesh(TRIANGLES, pow(10, random_between(0, 8.5)));
        col_vec corners[CORNERS];
        uint32_t indices[CORNERS];
        col_mesh_geometry(mesh.as.mesh, corners, indices);
        for (int i = 0; i < CORNERS; i++) {
            col_vec direction = along_an_axis_or_not();
            double distance = i % 8 ? pow(10, random_between(-3, 8.5)) : -0.0;
            col_vec origin = vec_along(corners[i], direction, -distance);
            compare(&mesh, &(col_ray){origin, direction, i % 2 ? INFINITY : distance});
        }
        col_shape_release(&mesh);
    }
}

static void test_ordinary_lines_are_answered(void **state) {
    (void)state;
    col_shape mesh = any_mesh(TRIANGLES, 4);
    mesh.pose = any_pose(3, 1);
    int rounds = property_rounds(4000);
    int answers = 0;
    for (int round = 0; round < rounds; round++) {
        col_vec origin = any_vector(3, 6);
        col_vec direction = any_direction(3);
        answers += compare(&mesh, &(col_ray){origin, direction, random_between(0, 20)});
    }
    assert_true(cpu_has_avx2() ? answers > rounds * 0.99 : answers == 0);
    col_shape_release(&mesh);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_corners_are_seen_at_any_scale),
        cmocka_unit_test(test_ordinary_lines_are_answered),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
