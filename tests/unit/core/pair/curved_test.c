/* Cylinders and cones, in places whose answers are known from how they were built. */
#include "core/ray/ray.h"
#include "tests/unit/core/pair/trials.h"

static col_shape at(col_shape shape, double x, double y, double z) {
    shape.pose.position = vec(x, y, z);
    return shape;
}

/* The point of a specimen that lies farthest along a unit direction. */
static col_vec farthest_point(const specimen *shape, col_vec direction) {
    col_vec local = quat_rotate(quat_inverse(shape->shape.pose.rotation), direction);
    col_vec outward = vec_unit(vec(local.x, 0, local.z));
    col_vec best = vec_scale(local, -1e9);
    for (int i = 0; i < shape->count; i++) {
        col_vec point = shape->points[i];
        if (type_is_curved(shape->shape.type)) {
            point = vec_along(vec(0, point.y, 0), outward, point.x);
        }
        best = vec_dot(point, local) > vec_dot(best, local) ? point : best;
    }
    return vec_along(pose_outward(&shape->shape.pose, best), direction, shape->shape.radius);
}

/* A point of its rim, side or base, and the outward normal there. */
static col_vec point_on_curve(const specimen *shape, int part, col_vec *normal) {
    const col_pose *pose = &shape->shape.pose;
    if (part == 0) {
        *normal = any_direction(3);
        return farthest_point(shape, *normal);
    }
    col_vec rim = shape->points[0];
    col_vec other = part == 1 ? shape->points[1] : vec(0, rim.y, 0);
    col_vec point = vec_between(rim, other, random_between(0.1, 0.9));
    col_vec outward = part == 1 ? vec_unit(vec_right(vec_sub(other, rim))) : vec(0, -1, 0);
    double half_turn = random_between(0, M_PI);
    col_quat spin = {0, sin(half_turn), 0, cos(half_turn)};
    *normal = quat_rotate(pose->rotation, quat_rotate(spin, outward));
    return pose_outward(pose, quat_rotate(spin, point));
}

/* Sets `a` at `gap` from a curved `b`, and returns the normal between them. */
static col_vec set_apart(trial *pair, int round, double gap, col_vec *on_b) {
    pair->a = specimen_of(BOUNDED_TYPES[round % BOUNDED_TYPE_COUNT], GENERIC, 3);
    pair->b = specimen_of(round % 2 ? COL_CONE : COL_CYLINDER, GENERIC, 3);
    col_vec normal;
    *on_b = point_on_curve(&pair->b, round % 3, &normal);
    col_vec shift =
        vec_sub(vec_along(*on_b, normal, gap), farthest_point(&pair->a, vec_negate(normal)));
    pair->a.shape.pose.position = vec_add(pair->a.shape.pose.position, shift);
    return normal;
}

static void test_gaps_have_exact_normals_and_points(void **state) {
    (void)state;
    for (int round = 0; round < property_rounds(4000); round++) {
        trial pair;
        col_vec on_b;
        double gap = pow(10, random_between(-4, 1));
        col_vec normal = set_apart(&pair, round, gap, &on_b);
        col_contact_result found = contact_of(&pair.a.shape, &pair.b.shape);
        require_near(&pair, found.distance, gap, 1e-12, "distance");
        require_near(&pair, vec_distance(found.normal, normal), 0, 1e-9, "normal");
        require_near(&pair, vec_distance(found.point_b, on_b), 0, 1e-9, "point");
        col_shape_release(&pair.a.shape);
    }
}

static void test_touches_are_told_from_gaps_of_a_few_bands(void **state) {
    (void)state;
    for (int round = 0; round < property_rounds(4000); round++) {
        trial pair;
        col_vec on_b;
        double gap = round % 5 < 3 ? random_between(0, 1e-11) : 2e-9;
        set_apart(&pair, round, gap, &on_b);
        col_collision found;
        assert_int_equal(col_collide(&pair.b.shape, &pair.a.shape, NULL, &found), COL_OK);
        require(&pair, found.touching == (gap < 1e-9), "touching", gap);
        require_near(&pair, contact_of(&pair.a.shape, &pair.b.shape).distance, gap, 1e-11, "gap");
        col_shape_release(&pair.a.shape);
    }
}

static void test_sweeps_stop_at_the_touch(void **state) {
    (void)state;
    for (int round = 0; round < property_rounds(3000); round++) {
        trial pair;
        col_vec on_b;
        col_vec normal = set_apart(&pair, round, 0, &on_b);
        /* Both centres lie inside, so this leads on into an overlap. */
        col_contact_result inward = contact_of(&pair.a.shape, &pair.b.shape);
        col_vec motion = vec_scale(vec_sub(pair.b.shape.pose.position, inward.point_b), 4);
        double fraction = random_between(0.1, 0.9);
        pair.a.shape.pose.position = vec_along(pair.a.shape.pose.position, motion, -fraction);
        col_sweep_hit hit;
        assert_int_equal(col_sweep(&pair.a.shape, &motion, &pair.b.shape, NULL, NULL, &hit),
                         COL_OK);
        require(&pair, hit.hit && !hit.started_overlapping, "hit", fraction);
        require_near(&pair, (hit.fraction - fraction) * vec_dot(motion, normal), 0, 1.5e-9,
                     "fraction");
        if (round % 3 > 0) {
            require_near(&pair, vec_distance(hit.normal, normal), 0, 1e-7, "normal");
        }
        col_shape_release(&pair.a.shape);
    }
}

static void assert_distance(col_shape a, col_shape b, double expected) {
    assert_near(contact_of(&a, &b).distance, expected, 1e-12);
    assert_near(contact_of(&b, &a).distance, expected, 1e-12);
}

static void test_shapes_on_or_near_one_axis(void **state) {
    (void)state;
    col_shape post = col_cylinder(1, 9);
    for (int digits = 1; digits < 18; digits++) {
        double aside = pow(10, -digits);
        assert_distance(post, at(col_cylinder(0.5, 3), 0.6 * aside, 1, 0.8 * aside), aside - 1.5);
        assert_distance(post, at(col_cone(0.5, 3), 0.6 * aside, 1, 0.8 * aside), aside - 1.5);
        assert_distance(post, at(col_box(vec(aside, 1, 2 * aside)), 0, 0, 0), -1 - aside);
        assert_distance(col_cone(3, 4), at(col_sphere(1), 0, 0, aside), 0.8 * aside - 2.2);
    }
    assert_distance(post, at(post, 0, 8.5, 0), -0.5);
    assert_distance(col_cone(1, 2), at(col_capsule(vec(0, -3, 0), vec(0, 3, 0), 1), 3, 0, 0), 1);
    assert_distance(col_cone(3, 4), col_cone(3, 4), -4);
}

static void test_flat_and_thin_ones(void **state) {
    (void)state;
    assert_distance(col_cylinder(1, 0), col_point(vec(4, 4, 0)), 5);
    assert_distance(col_cone(1, 0), col_point(vec(0, -4, 4)), 5);
    assert_distance(col_cylinder(0, 2), col_point(vec(3, 5, 0)), 5);
    assert_distance(col_cone(0, 0), col_point(vec(3, 4, 0)), 5);
    assert_distance(col_cone(1e-20, 2), at(col_cone(1, 1e-20), 4, 5, 0), 5);
    col_shape disc = col_cylinder(1, 0);
    col_shape other = at(disc, 1, 0, 1);
    assert_true(contact_of(&disc, &other).overlap);
    col_shape bad[] = {col_cylinder(-1, 1), col_cone(1, NAN), col_2d(col_cylinder(1, 1))};
    for (size_t i = 0; i < sizeof bad / sizeof *bad; i++) {
        assert_int_equal(col_shape_check(&bad[i]), COL_INVALID);
    }
}

/* Meshes have such triangles, where they close seams. */
static void test_triangles_with_no_area_take_the_quick_path(void **state) {
    (void)state;
    col_shape post = col_cylinder(1, 2);
    col_shape seam = col_triangle(vec(0.5, 0, -3), vec(0.5, 0, 1), vec(0.5, 0, 3));
    col_work work = {.remaining = 20};
    col_contact_result found;
    assert_int_equal(col_contact(&post, &seam, &work, &found), COL_OK);
    assert_near(found.distance, -0.5, 1e-12);
    assert_distance(post, at(seam, -0.5, 0, 9), 5);
    for (int i = 0; i < 100; i++) {
        col_vec corner = vec_scale(any_direction(3), 2);
        col_shape dot = col_triangle(corner, corner, corner);
        col_collision met;
        assert_int_equal(col_collide(&post, &dot, NULL, &met), COL_OK);
        assert_false(met.overlap);
    }
}

static void assert_passage(col_shape target, col_vec origin, col_vec direction, double entry,
                           double exit) {
    col_ray ray = {origin, vec_unit(direction), INFINITY};
    col_ray_hit hit;
    assert_int_equal(col_raycast(&target, &ray, NULL, &hit), COL_OK);
    assert_true(hit.hit);
    assert_near(hit.distance, entry, 4e-9);
    double last = 0;
    assert_int_equal(shape_ray_exit(&target, &target.pose, &ray, NULL, &last), COL_OK);
    assert_near(last, exit, 4e-9);
}

static void test_rays_enter_and_leave(void **state) {
    (void)state;
    col_shape drum = col_cylinder(5, 4);
    assert_passage(drum, vec(-9, 1, 3), vec(1, 0, 0), 5, 13);
    assert_passage(drum, vec(-1e6, 1, 3), vec(1, 0, 0), 1e6 - 4, 1e6 + 4);
    assert_passage(drum, vec(3, 9, 4), vec(0, -1, 0), 7, 11); /* down its side */
    assert_passage(drum, vec(-9, 0, 5), vec(1, 0, 0), 9, 9);  /* a tangent */
    assert_passage(drum, vec(-9, 2, 3), vec(1, 0, 0), 5, 13); /* across its top */
    assert_passage(drum, vec(0, 0, 3), vec(1, 0, 0), 0, 4);
    col_shape cone = col_cone(3, 4);
    assert_passage(cone, vec(-9, 0, 0), vec(1, 0, 0), 7.5, 10.5);
    assert_passage(cone, vec(0, 9, 0), vec(0, -1, 0), 7, 11);
    assert_passage(cone, vec(1.5, 9, 0), vec(0, -1, 0), 9, 11);
    assert_passage(cone, vec(-9, 2, 0), vec(1, 0, 0), 9, 9);      /* its tip */
    assert_passage(cone, vec(-3, 6, 0), vec(3, -4, 0), 5, 10);    /* down its side */
    assert_passage(cone, vec(-4.5, 4, 0), vec(3, -4, 0), 5, 7.5); /* parallel to that */
    col_ray_hit hit;
    col_ray over_tip = {vec(-9, 3, 0), vec(1, 0, 0), INFINITY};
    assert_int_equal(col_raycast(&cone, &over_tip, NULL, &hit), COL_OK);
    assert_false(hit.hit);
}

static void test_rays_strike_the_point_that_they_are_aimed_at(void **state) {
    (void)state;
    for (int round = 0; round < property_rounds(20000); round++) {
        trial pair;
        col_vec point;
        col_vec normal = set_apart(&pair, BOUNDED_TYPE_COUNT * round, 0, &point);
        col_vec direction = any_direction(3);
        direction = vec_scale(direction, -copysign(1, vec_dot(direction, normal)));
        double distance = pow(10, random_between(-2, 3));
        col_ray ray = {vec_along(point, direction, -distance), direction, INFINITY};
        col_ray_hit hit;
        assert_int_equal(col_raycast(&pair.b.shape, &ray, NULL, &hit), COL_OK);
        require(&pair, hit.hit, "hit", distance);
        require_near(&pair, (hit.distance - distance) * vec_dot(direction, normal), 0, 2e-9,
                     "distance");
        if (round % 3 > 0) {
            require_near(&pair, vec_distance(hit.normal, normal), 0, 1e-7, "normal");
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_gaps_have_exact_normals_and_points),
        cmocka_unit_test(test_touches_are_told_from_gaps_of_a_few_bands),
        cmocka_unit_test(test_sweeps_stop_at_the_touch),
        cmocka_unit_test(test_shapes_on_or_near_one_axis),
        cmocka_unit_test(test_flat_and_thin_ones),
        cmocka_unit_test(test_triangles_with_no_area_take_the_quick_path),
        cmocka_unit_test(test_rays_enter_and_leave),
        cmocka_unit_test(test_rays_strike_the_point_that_they_are_aimed_at),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
