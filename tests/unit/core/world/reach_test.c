/* Culling by a body's reach drops nothing that its shape would have answered. */
#include "core/math/pose.h"
#include "tests/unit/core/specimens.h"

static const double DISTANCES[] = {1, 1e4, 1e8};

static col_world *world_of(int dimensions) {
    col_world_options options = col_world_options_default(dimensions);
    col_world *world;
    assert_int_equal(col_world_create(&options, &world), COL_OK);
    assert_int_equal(col_world_begin_edit(world), COL_OK);
    return world;
}

/* Returns the shape where the body has it. */
static col_shape put(col_world *world, const char *id, col_shape shape, col_vec position) {
    col_body described = col_body_default(id, shape);
    described.position = position;
    assert_int_equal(col_world_put(world, &described, false), COL_OK);
    col_vec velocity;
    assert_int_equal(col_world_shape(world, id, NULL, &shape, &velocity), COL_OK);
    return shape;
}

static col_shape rod(int dimensions, col_vec half_axis, double radius) {
    col_shape shape = col_capsule(vec_negate(half_axis), half_axis, radius);
    shape.dimensions = dimensions;
    shape.pose.position = random_between(0, 1) < 0.5 ? half_axis : vec_all(0);
    return shape;
}

static void test_a_ray_may_graze_the_farthest_point(void **state) {
    (void)state;
    int hits = 0;
    for (int round = 0; round < property_rounds(600); round++) {
        int dimensions = 2 + round % 2;
        col_vec outward = round % 4 < 2 ? vec(0, 1, 0) : any_direction(dimensions);
        double radius = random_between(0, 1);
        col_world *world = world_of(dimensions);
        col_vec position = any_vector(dimensions, DISTANCES[round % 3]);
        col_shape shape = put(world, "rod", rod(dimensions, outward, radius), position);
        put(world, "other", shape, any_vector(dimensions, 1e6));
        double height = 1 + radius + random_between(-2e-9, 2e-9);
        col_vec across = vec_unit(vec_across(any_direction(dimensions), outward));
        col_vec tip = vec_along(shape.pose.position, outward, height);
        col_ray ray = {vec_along(tip, across, -3), across, 6};
        col_ray_hit alone;
        col_ray_hit among;
        assert_int_equal(col_raycast(&shape, &ray, NULL, &alone), COL_OK);
        assert_int_equal(col_world_raycast(world, &ray, NULL, NULL, &among), COL_OK);
        assert_int_equal(among.hit, alone.hit);
        hits += alone.hit;
        col_world_destroy(world);
    }
    assert_true(hits > property_rounds(200));
}

static void test_two_segments_may_meet_end_to_end(void **state) {
    (void)state;
    int meetings = 0;
    for (int round = 0; round < property_rounds(600); round++) {
        int dimensions = 2 + round % 2;
        col_shape segment = rod(dimensions, vec(1, 0, 0), 0);
        col_world *world = world_of(dimensions);
        col_vec position = any_vector(dimensions, DISTANCES[round % 3]);
        col_shape a = put(world, "a", segment, position);
        position.x += 2 + random_between(-2e-9, 2e-9);
        col_shape b = put(world, "b", segment, position);
        col_collision alone;
        col_pairs pairs = {0};
        assert_int_equal(col_collide(&a, &b, NULL, &alone), COL_OK);
        assert_int_equal(col_world_pairs(world, NULL, NULL, &pairs, NULL), COL_OK);
        assert_int_equal(pairs.count, alone.overlap);
        meetings += alone.overlap;
        col_free(pairs.items);
        col_world_destroy(world);
    }
    assert_true(meetings > property_rounds(200));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_a_ray_may_graze_the_farthest_point),
        cmocka_unit_test(test_two_segments_may_meet_end_to_end),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
