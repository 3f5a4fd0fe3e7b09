/* Portal refinement agrees with the general path, and seldom declines ordinary hulls. */
#include "core/pair/general.h"
#include "core/pair/portal.h"
#include "tests/unit/core/pair/trials.h"

enum { MOST_POINTS = 300 };

static const col_shape_type PARTNERS[] = {COL_POINT, COL_SEGMENT, COL_TRIANGLE, COL_BOX, COL_HULL};

/* This and the next return whether the portal answered. */
static bool compare_collide(const trial *shapes) {
    convex placed[2];
    convex_pair pair = placed_pair(shapes, placed);
    relation found = collide_by_portal(&pair);
    require(shapes, found == UNDECIDED || found == general_collide(&pair), "relation", found);
    return found != UNDECIDED;
}

static bool compare_sweep(const trial *shapes, col_vec motion, double limit) {
    convex placed[2];
    convex_pair pair = placed_pair(shapes, placed);
    passage found;
    passage expected;
    outcome answer = sweep_by_portal(&pair, motion, limit, &found);
    bool hits = general_sweep(&pair, motion, 1, &expected);
    if (answer != HITS) {
        require(shapes, answer == DECLINED || !hits || expected.fraction > limit, "miss", limit);
        return answer == MISSES;
    }
    require(shapes, hits && !expected.started_overlapping, "hit", found.fraction);
    double tolerance =
        1e-11 * pair.size + 1e-14 * (vec_length(motion) + vec_magnitude(placed[1].center));
    double closing = -vec_dot(found.touch.normal, motion);
    require_near(shapes, found.fraction * closing, expected.fraction * closing,
                 tolerance + pair.band, "time");
    col_vec position = vec_along(pair.offset, motion, found.fraction);
    col_vec clear = vec_sub(position, pair_support(&pair, found.touch.normal).point);
    require_near(shapes, vec_dot(clear, found.touch.normal), 0, tolerance, "normal");
    require_near(shapes, vec_length(found.touch.normal), 1, 1e-15, "length");
    col_shape dot = col_point(vec_add(placed[1].center, found.touch.on_b));
    require_near(shapes, contact_of(&dot, &shapes->b.shape).distance, 0, 4 * tolerance, "on b");
    require_near(shapes, distance_after(&shapes->a.shape, &dot, motion, found.fraction), 0,
                 4 * tolerance, "on a");
    return true;
}

/* Moves `a` back along the motion, so that it passes through the place where it stood. */
static bool compare_passing(trial shapes, col_vec motion, double share, double limit) {
    col_vec *position = &shapes.a.shape.pose.position;
    *position = vec_along(*position, motion, -share);
    return compare_sweep(&shapes, motion, limit);
}

static void compare_hard_cases(trial *shapes) {
    col_vec motion = vec_scale(vector_in(shapes->kind, 3, 2), shapes->size);
    compare_collide(shapes);
    compare_passing(*shapes, motion, random_whole(0, 2) / 2.0, 1);
    compare_passing(*shapes, vec_scale(motion, 1000), 0.5, random_between(0, 1));
    /* Brought to within a hair of touching, they meet, part or graze. */
    col_contact_result gap = contact_of(&shapes->a.shape, &shapes->b.shape);
    double hair = random_whole(-1, 1) * pow(10, random_between(-12, -3));
    col_vec *position = &shapes->a.shape.pose.position;
    *position = vec_along(*position, gap.normal, hair - gap.distance);
    compare_collide(shapes);
    compare_passing(*shapes, motion, random_whole(0, 2) / 2.0, 1);
    compare_passing(*shapes, vec_cross(motion, gap.normal), 0.5, 1);
}

static void test_hard_cases_are_right_or_declined(void **state) {
    (void)state;
    for (int round = 0; round < property_rounds(8000); round++) {
        trial shapes = {.dimensions = 3, .kind = (setting)(round % SETTING_COUNT)};
        shapes.a = specimen_of(PARTNERS[random_whole(0, 4)], shapes.kind, 3);
        shapes.b = specimen_of(COL_HULL, shapes.kind, 3);
        shapes.a.shape.radius = shapes.b.shape.radius = 0;
        shapes.size = specimens_size(&shapes.a, &shapes.b);
        compare_hard_cases(&shapes);
        col_shape_release(&shapes.a.shape);
        col_shape_release(&shapes.b.shape);
    }
}

static col_shape any_round_hull(col_vec place) {
    col_vec points[MOST_POINTS];
    int count = random_whole(8, MOST_POINTS);
    for (int i = 0; i < count; i++) {
        points[i] = any_direction(3);
    }
    col_shape hull;
    assert_int_equal(col_hull_create(points, (size_t)count, &hull), COL_OK);
    hull.pose = any_pose(3, 1.5);
    hull.pose.position = vec_add(hull.pose.position, place);
    return hull;
}

static void test_ordinary_hulls_are_answered(void **state) {
    (void)state;
    int rounds = property_rounds(1000);
    int answers = 0;
    for (int round = 0; round < rounds; round++) {
        col_vec place = any_vector(3, pow(10, random_between(0, 6)));
        trial shapes = {.dimensions = 3};
        shapes.a.shape = any_round_hull(place);
        shapes.b.shape = any_round_hull(place);
        answers += compare_collide(&shapes);
        answers += compare_passing(shapes, vec_scale(any_direction(3), 12), 0.75, 1);
        col_shape_release(&shapes.a.shape);
        col_shape_release(&shapes.b.shape);
    }
    assert_true(answers > 2 * rounds * 0.98);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_hard_cases_are_right_or_declined),
        cmocka_unit_test(test_ordinary_hulls_are_answered),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
