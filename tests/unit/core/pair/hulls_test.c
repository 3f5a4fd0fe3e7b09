/* The separating-axis search of small hulls agrees with the general path, and seldom declines. */
#include "core/pair/general.h"
#include "core/pair/hulls.h"
#include "core/shape/hull_faces.h"
#include "tests/unit/core/pair/trials.h"

typedef enum style { ROUND, FILLED, GRID, SHAKEN_GRID, THIN } style;

static col_vec any_point(style kind, double hair) {
    col_vec on_grid = vec(random_whole(-1, 1), random_whole(-1, 1), random_whole(-1, 1));
    switch (kind) {
    case ROUND:
        return any_direction(3);
    case FILLED:
        return any_vector(3, 1);
    case GRID:
        return on_grid;
    case SHAKEN_GRID:
        return vec_add(on_grid, any_vector(3, hair));
    default:
        return vec_multiply(any_direction(3), vec(1, pow(hair, 0.25), 1));
    }
}

static col_shape any_small_hull(style kind, setting placing, double size) {
    col_vec points[MAX_FACED_POINTS];
    int count = random_whole(4, MAX_FACED_POINTS);
    double hair = pow(10, random_between(-16, -2));
    for (int i = 0; i < count; i++) {
        points[i] = vec_scale(any_point(kind, hair), size);
    }
    specimen placed = specimen_of(COL_POINT, placing, 3);
    col_shape hull;
    assert_int_equal(col_hull_create(points, (size_t)count, &hull), COL_OK);
    hull.pose = (col_pose){vec_scale(vector_in(placing, 3, 1), size), placed.shape.pose.rotation};
    return hull;
}

/* How far a point, given from b's centre, lies outside one of the pair's shapes. */
static double distance_from(const convex_pair *pair, convex shape, col_vec point) {
    convex dot;
    convex_sphere(&dot, point, 0, false);
    shape.center = vec_sub(shape.center, pair->b->center);
    convex_pair with_dot = pair_of(&dot, &shape);
    separation gap;
    general_contact(&with_dot, INFINITY, &gap);
    return gap.distance;
}

/* Returns whether the fast path answered. */
static bool compare_contact(const trial *shapes, double reach) {
    convex placed[2];
    convex_pair pair = placed_pair(shapes, placed);
    separation found;
    separation expected;
    outcome answer = contact_small_hulls(&pair, reach, &found);
    general_contact(&pair, INFINITY, &expected);
    if (answer != HITS) {
        require(shapes, answer == DECLINED || expected.distance > reach, "miss", reach);
        return answer == MISSES;
    }
    double tolerance = 1e-13 * pair.size;
    require_near(shapes, found.distance, expected.distance, tolerance, "distance");
    col_vec clear = vec_sub(pair.offset, pair_support(&pair, found.normal).point);
    require_near(shapes, vec_dot(clear, found.normal) - pair.radius, found.distance,
                 100 * tolerance, "normal");
    require_near(shapes, vec_length(found.normal), 1, 1e-15, "length");
    col_vec on_a = vec_along(found.on_b, found.normal, found.distance);
    require_near(shapes, distance_from(&pair, placed[0], on_a), 0, 1000 * tolerance, "on a");
    require_near(shapes, distance_from(&pair, placed[1], found.on_b), 0, 1000 * tolerance, "on b");
    return true;
}

static void test_hard_cases_are_right_or_declined(void **state) {
    (void)state;
    for (int round = 0; round < property_rounds(3000); round++) {
        trial shapes = {.dimensions = 3, .kind = (setting)random_whole(GENERIC, NEARLY_PARALLEL)};
        double size = round % 4 ? 1 : pow(10, random_between(-4, 6));
        double ratio = round % 5 ? 1 : pow(10, random_between(-6, 0));
        shapes.a.shape = any_small_hull((style)random_whole(0, THIN), shapes.kind, size);
        shapes.b.shape = any_small_hull((style)random_whole(0, THIN), shapes.kind, size * ratio);
        shapes.a.shape.radius = round % 7 ? 0 : size / 4;
        compare_contact(&shapes, INFINITY);
        compare_contact(&shapes, random_between(-0.5, 0.5) * size);
        /* Brought to within a hair of touching, many ways out are all but equally short. */
        col_contact_result gap = contact_of(&shapes.a.shape, &shapes.b.shape);
        double hair = random_whole(-1, 1) * size * pow(10, random_between(-9, -2));
        col_vec *position = &shapes.a.shape.pose.position;
        *position = vec_along(*position, gap.normal, hair - gap.distance);
        compare_contact(&shapes, INFINITY);
        col_shape_release(&shapes.a.shape);
        col_shape_release(&shapes.b.shape);
    }
}

static void test_ordinary_hulls_are_answered(void **state) {
    (void)state;
    int rounds = property_rounds(500);
    int answers = 0;
    for (int round = 0; round < rounds; round++) {
        trial shapes = {.dimensions = 3};
        shapes.a.shape = any_small_hull(ROUND, GENERIC, 1);
        shapes.b.shape = any_small_hull(FILLED, GENERIC, 1);
        col_vec place = any_vector(3, pow(10, random_between(0, 6)));
        shapes.a.shape.pose.position = place;
        shapes.b.shape.pose.position = vec_add(place, any_vector(3, 1));
        answers += compare_contact(&shapes, INFINITY);
        col_shape_release(&shapes.a.shape);
        col_shape_release(&shapes.b.shape);
    }
    assert_true(answers > rounds * 0.95);
}

static bool keeps_faces(const col_vec *points, size_t count) {
    col_shape hull;
    assert_int_equal(col_hull_create(points, count, &hull), COL_OK);
    bool keeps = hull.as.hull->faces != NULL;
    col_shape_release(&hull);
    return keeps;
}

static void test_flat_sharp_and_large_hulls_keep_no_faces(void **state) {
    (void)state;
    col_vec points[MAX_FACED_POINTS + 1] = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    assert_true(keeps_faces(points, 4));
    assert_true(keeps_faces(points, MAX_FACED_POINTS));
    assert_false(keeps_faces(points, MAX_FACED_POINTS + 1));
    points[3].z = 1e-3;
    assert_false(keeps_faces(points, 4));
    points[3].z = 0;
    assert_false(keeps_faces(points, 4));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_hard_cases_are_right_or_declined),
        cmocka_unit_test(test_ordinary_hulls_are_answered),
        cmocka_unit_test(test_flat_sharp_and_large_hulls_keep_no_faces),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
