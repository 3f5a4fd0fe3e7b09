/* Pair queries whose answers are worked out by hand, among them ones that were once wrong. */
#include "core/math/trigonometry.h"
#include "core/pair/pair.h"
#include "tests/unit/core/pair/trials.h"

static col_shape at(col_shape shape, double x, double y, double z) {
    shape.pose.position = vec(x, y, z);
    return shape;
}

static col_collision collision_of(col_shape a, col_shape b) {
    col_collision result;
    assert_int_equal(col_collide(&a, &b, NULL, &result), COL_OK);
    return result;
}

static col_sweep_hit sweep_of(col_shape a, col_vec motion, col_shape b) {
    col_sweep_hit result;
    assert_int_equal(col_sweep(&a, &motion, &b, NULL, NULL, &result), COL_OK);
    return result;
}

static col_ray_hit ray_at(col_shape target, col_vec origin, col_vec direction) {
    col_ray_hit result;
    col_ray ray = {origin, vec_unit(direction), INFINITY};
    assert_int_equal(col_raycast(&target, &ray, NULL, &result), COL_OK);
    return result;
}

static void test_touching_is_overlap_only_without_volume(void **state) {
    (void)state;
    col_collision solids = collision_of(col_box(vec_all(1)), at(col_box(vec_all(1)), 2, 1, 0));
    assert_true(solids.touching && !solids.overlap);
    col_collision one_solid = collision_of(col_point(vec(0, 1, 0)), col_sphere(1));
    assert_true(one_solid.touching && !one_solid.overlap);
    col_collision flat =
        collision_of(col_box(vec(1, 0, 1)), col_segment(vec(1, 0, 0), vec(3, 3, 0)));
    assert_true(flat.touching && flat.overlap);
    assert_true(collision_of(col_sphere(1), at(col_sphere(1), 2 - 3e-9, 0, 0)).overlap);
    assert_false(collision_of(col_sphere(1), at(col_sphere(1), 2 + 3e-9, 0, 0)).touching);
}

static void test_every_pair_of_kinds_has_an_answer(void **state) {
    (void)state;
    col_shape shapes[BOUNDED_TYPE_COUNT + 3] = {col_halfspace(vec(0, 1, 0), 0), any_mesh(4, 1)};
    assert_int_equal(col_compound_create(shapes, NULL, 2, &shapes[2]), COL_OK);
    for (int i = 0; i < BOUNDED_TYPE_COUNT; i++) {
        shapes[i + 3] = specimen_of(BOUNDED_TYPES[i], GENERIC, 3).shape;
    }
    const int count = BOUNDED_TYPE_COUNT + 3;
    int head_on = 0;
    for (int i = 0; i < count * count; i++) {
        col_shape a = at(shapes[i % count], 0, 50, 0);
        const col_shape *b = &shapes[i / count];
        col_contact_result found = contact_of(&a, b);
        bool holds_halfspace = i % count == 0 || i % count == 2;
        assert_int_equal(found.overlap, holds_halfspace);
        assert_int_equal(collision_of(a, *b).overlap, holds_halfspace);
        col_vec through = vec_scale(vec_sub(found.point_b, found.point_a), 2);
        col_sweep_hit hit = sweep_of(a, found.endless ? vec_all(0) : through, *b);
        assert_int_equal(hit.started_overlapping, holds_halfspace);
        if (!holds_halfspace && distance_after(&a, b, through, 0.5 + 1e-6) < -TOUCHING_BAND) {
            assert_near(hit.fraction, 0.5, 1e-9);
            head_on++;
        }
    }
    assert_true(head_on > count * count / 2); /* the others only graze a sharp corner */
    for (int i = 0; i < count; i++) {
        col_shape_release(&shapes[i]);
    }
}

static void test_halfspaces_part_only_if_they_face_each_other(void **state) {
    (void)state;
    col_shape floor = col_halfspace(vec(0, 3, 0), 1);
    col_shape ceiling = col_halfspace(vec(0, -1, 0), -5);
    col_shape wall = col_halfspace(vec(1, 0, 0), 0);
    assert_near(contact_of(&floor, &ceiling).distance, 4, 0);
    assert_near(sweep_of(floor, vec(7, 16, 0), ceiling).fraction, 0.25, 0);
    assert_true(contact_of(&floor, &wall).endless && contact_of(&floor, &floor).endless);
    assert_true(sweep_of(floor, vec_all(0), wall).endless);
}

static void test_lines_collide_but_have_no_contact(void **state) {
    (void)state;
    col_shape line = col_line(vec(0, 1, 0), vec(1, 1, 0));
    col_shape circle = col_2d(at(col_sphere(1), 500, 0, 0));
    assert_true(collision_of(line, circle).touching && !collision_of(circle, line).overlap);
    assert_true(collision_of(line, col_line(vec(0, 9, 0), vec(1000, 8, 0))).overlap);
    assert_false(collision_of(line, col_line(vec(0, 2, 0), vec(5, 2, 0))).overlap);
    assert_true(collision_of(line, col_2d(col_halfspace(vec(0, 1, 0), 2))).overlap);
    assert_false(collision_of(line, col_2d(col_halfspace(vec(0, 1, 0), 0))).overlap);
    col_contact_result result;
    col_shape ball = col_sphere(1);
    assert_int_equal(col_contact(&line, &circle, NULL, &result), COL_UNSUPPORTED);
    assert_int_equal(col_contact(&ball, &circle, NULL, &result), COL_MIXED_DIMENSIONS);
}

static void test_a_sweep_needs_to_go_on_to_overlap(void **state) {
    (void)state;
    col_shape box = col_box(vec_all(1));
    assert_false(sweep_of(at(box, -5, 2, 0), vec(10, 0, 0), box).hit);
    assert_false(sweep_of(at(box, -5, 0, 0), vec(3, 0, 0), box).hit);
    assert_false(sweep_of(at(col_sphere(1), -5, 2, 0), vec(10, 0, 0), col_sphere(1)).hit);
    col_sweep_hit lip = sweep_of(at(box, -5, 2 - 1e-7, 0), vec(10, 0, 0), box);
    assert_near(lip.fraction, 0.3, 1e-15);
    assert_vec_near(lip.normal, vec(-1, 0, 0), 1e-15);
    col_shape sheet = col_triangle(vec(0, -1, -1), vec(0, 1, -1), vec(0, 0, 1));
    assert_near(sweep_of(at(col_sphere(1e-3), -4e8, 0, 0), vec(1e9, 0, 0), sheet).fraction,
                0.4 - 1e-12, 1e-15);
}

static void test_a_ray_from_a_surface_hits_only_if_it_stays(void **state) {
    (void)state;
    col_shape cube;
    col_vec corners[8];
    for (int i = 0; i < 8; i++) {
        corners[i] = vec(i & 1 ? 1 : -1, i & 2 ? 1 : -1, i & 4 ? 1 : -1);
    }
    assert_int_equal(col_hull_create(corners, 8, &cube), COL_OK);
    const col_shape solids[] = {cube, col_box(vec_all(1)), col_lozenge(1, 0.5, 0.5),
                                col_halfspace(vec(0, 1, 0), 1)};
    for (int i = 0; i < 4; i++) {
        assert_false(ray_at(solids[i], vec(0, 1, 0), vec(1, 1e-6, 0)).hit);
        col_ray_hit along = ray_at(solids[i], vec(0, 1, 0), vec(1, 0, 0));
        assert_true(along.hit && !along.inside && along.distance == 0);
        assert_vec_near(ray_at(solids[i], vec(0, 1, 0), vec(0, -1, 0)).normal, vec(0, 1, 0), 1e-15);
    }
    col_shape sheet = col_triangle(vec(-1, 0, -1), vec(1, 0, -1), vec(0, 0, 1));
    assert_false(ray_at(sheet, vec_all(0), vec(0, -1, 0)).hit);
    assert_near(ray_at(cube, vec(-4, 1, 0), vec(1, 0, 0)).distance, 3, 1e-12);
    col_shape_release(&cube);
}

static void test_round_hulls_about_one_centre_get_their_depth(void **state) {
    (void)state;
    enum { RINGS = 15, AROUND = 40 };
    col_vec points[RINGS * AROUND];
    for (int i = 0; i < RINGS * AROUND; i++) {
        int ring = i / AROUND;
        double tilt = PI * ring / (RINGS - 1);
        double turn = 2 * PI * i / AROUND;
        points[i] = vec(sin(tilt) * cos(turn), cos(tilt), sin(tilt) * sin(turn));
    }
    col_shape globe;
    col_shape center = col_point(vec_all(0));
    assert_int_equal(col_hull_create(points, RINGS * AROUND, &globe), COL_OK);
    /* The nearest faces are those beside the equator. */
    double tilt = PI / (RINGS - 1);
    double inset = cos(PI / AROUND);
    double expected = inset * sin(tilt) / hypot(inset * (1 - cos(tilt)), sin(tilt));
    assert_near(contact_of(&center, &globe).distance, -expected, 1e-14);
    col_shape_release(&globe);
}

static void test_only_a_convex_outline_makes_a_hull(void **state) {
    (void)state;
    col_shape shape;
    const col_vec dented[] = {{0, 0, 0}, {4, 0, 0}, {4, 4, 0}, {2, 3.999, 0}, {0, 4, 0}};
    const col_vec crossed[] = {{0, 0, 0}, {4, 4, 0}, {4, 0, 0}, {0, 4, 0}};
    const col_vec typed[] = {{0, 0, 0},     {0, 1, 0}, {0.1, 0.9, 0},
                             {0.7, 0.3, 0}, {1, 0, 0}, {0, 0, 0}};
    assert_int_equal(col_polygon_create(dented, 5, &shape), COL_OK);
    assert_int_equal(shape.type, COL_CONCAVE_POLYGON);
    col_shape_release(&shape);
    assert_int_equal(col_polygon_create(crossed, 4, &shape), COL_CONCAVE);
    assert_int_equal(col_polygon_create(typed, 6, &shape), COL_OK);
    assert_int_equal(shape.type, COL_HULL);
    assert_near(ray_at(shape, vec(2, 2, 0), vec(-1, -1, 0)).distance, 1.5 * sqrt(2), 1e-12);
    col_shape_release(&shape);
}

static void test_a_sliver_touches_a_vast_sheet(void **state) {
    (void)state;
    col_shape sliver = col_box(vec(0.1, 0.1, 1e-9));
    for (int power = 3; power <= 9; power++) {
        double size = pow(10, power);
        col_shape sheet = col_aabb(vec(-size, 0, -1e-9), vec(3, 0, size - 0.1));
        assert_near(contact_of(&sliver, &sheet).distance, 0, 1e-8 + 1e-14 * size);
        assert_true(collision_of(sliver, sheet).touching || size < 1e7);
    }
}

static void test_nearly_parallel_edges_get_their_distance(void **state) {
    (void)state;
    /* They cross, seen from above, 3e-9 apart and at an angle of 1e-8. */
    col_shape lower = col_segment(vec(-1, 0, 0), vec(1, 0, 0));
    col_shape upper = col_segment(vec(-0.3, 3e-9, -0.5e-8), vec(2.7, 3e-9, 2.5e-8));
    col_contact_result found = contact_of(&upper, &lower);
    assert_near(found.distance, 3e-9, 1e-20);
    assert_vec_near(found.point_b, vec(0.2, 0, 0), 1e-9);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_touching_is_overlap_only_without_volume),
        cmocka_unit_test(test_every_pair_of_kinds_has_an_answer),
        cmocka_unit_test(test_halfspaces_part_only_if_they_face_each_other),
        cmocka_unit_test(test_lines_collide_but_have_no_contact),
        cmocka_unit_test(test_a_sweep_needs_to_go_on_to_overlap),
        cmocka_unit_test(test_a_ray_from_a_surface_hits_only_if_it_stays),
        cmocka_unit_test(test_round_hulls_about_one_centre_get_their_depth),
        cmocka_unit_test(test_only_a_convex_outline_makes_a_hull),
        cmocka_unit_test(test_a_sliver_touches_a_vast_sheet),
        cmocka_unit_test(test_nearly_parallel_edges_get_their_distance),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
