/* Sweeps and rays, against a search over the distances that `contact` gives along the way. */
#include "core/pair/general.h"
#include "tests/unit/core/pair/trials.h"

#define BAND TOUCHING_BAND
#define RAY_LENGTH 1e4

/* Toward `b`, along the surface that faces it, or anywhere. */
static col_vec motion_for(const trial *pair) {
    col_vec motion = vector_in(pair->kind, pair->dimensions, 2);
    col_contact_result found = contact_of(&pair->a.shape, &pair->b.shape);
    switch (random_whole(0, 4)) {
    case 0:
        return vec_across(motion, found.normal);
    case 1:
        return vec_scale(vec_sub(found.point_b, found.point_a), random_whole(1, 3));
    case 2:
        return vec_scale(vec_sub(pair->b.shape.pose.position, pair->a.shape.pose.position), 1000);
    default:
        return motion;
    }
}

static bool has_no_volume(const trial *pair) {
    convex a;
    convex b;
    convex_place(&a, &pair->a.shape, &pair->a.shape.pose);
    convex_place(&b, &pair->b.shape, &pair->b.shape.pose);
    return !convex_is_solid(&a) && !convex_is_solid(&b);
}

static void check_touch(const trial *pair, col_vec motion, const col_sweep_hit *hit) {
    specimen moved = pair->a;
    moved.shape.pose.position = vec_along(moved.shape.pose.position, motion, hit->fraction);
    double tolerance = 2 * BAND + 1e-10 * pair->size;
    require_near(pair, brute_distance(&moved, &pair->b), 0, tolerance, "distance at the hit");
    require_near(pair, brute_distance_to(&moved, hit->point), 0, 10 * tolerance, "point on a");
    require_near(pair, brute_distance_to(&pair->b, hit->point), 0, 10 * tolerance, "point on b");
    require_near(pair, brute_gap(&moved, &pair->b, hit->normal), 0, 1e3 * tolerance, "normal");
    double before = least_distance(&pair->a.shape, &pair->b.shape, motion, 0, hit->fraction);
    require(pair, before >= -tolerance, "overlap before the hit", before);
}

static void sweep_agrees(trial *pair) {
    const col_shape *a = &pair->a.shape;
    const col_shape *b = &pair->b.shape;
    if (random_whole(0, 1)) {
        pair->a.shape.pose.position =
            vec_add(a->pose.position, vector_in(pair->kind, pair->dimensions, 2));
    }
    col_vec motion = motion_for(pair);
    col_sweep_hit hit;
    assert_int_equal(col_sweep(a, &motion, b, NULL, NULL, &hit), COL_OK);
    col_contact_result start = contact_of(a, b);
    if (fabs(fabs(start.distance) - BAND) > 1e-11) {
        require(pair, hit.started_overlapping == start.overlap, "start", start.distance);
    }
    double least = least_distance(a, b, motion, 0, 1);
    double hits_below = has_no_volume(pair) ? 0.9 * BAND : -2.1 * BAND;
    double misses_above = has_no_volume(pair) ? 1.1 * BAND : -0.9 * BAND;
    require(pair, hit.hit ? least < misses_above : least > hits_below, "least distance", least);
    if (hit.hit && !hit.started_overlapping) {
        require(pair, hit.fraction >= 0 && hit.fraction <= 1, "fraction", hit.fraction);
        check_touch(pair, motion, &hit);
    }
}

static void test_sweep_finds_the_first_touch_that_goes_on_to_overlap(void **state) {
    (void)state;
    run_trials(sweep_agrees, 8);
}

static void check_strike(const trial *pair, const col_shape *origin, const col_ray *ray,
                         const col_ray_hit *hit) {
    double tolerance = 2 * BAND + 1e-10 * pair->size;
    require_near(pair, brute_distance_to(&pair->b, hit->point), 0, tolerance, "ray's point");
    double before = least_distance(origin, &pair->b.shape, ray->direction, 0, hit->distance);
    require(pair, before >= -tolerance, "inside before the hit", before);
    require(pair, hit->distance == 0 || vec_dot(hit->normal, ray->direction) <= 1e-6, "facing",
            vec_dot(hit->normal, ray->direction));
    require_near(pair, vec_length(hit->normal), 1, 1e-14, "length of the normal");
}

static void ray_agrees(trial *pair) {
    const col_shape *target = &pair->b.shape;
    col_shape origin = col_point(vec_scale(pair->a.shape.pose.position, random_whole(1, 4)));
    origin.dimensions = pair->dimensions;
    col_vec corner = pose_outward(&target->pose, pair->b.points[0]);
    col_ray ray = {origin.pose.position, vector_in(pair->kind, pair->dimensions, 1), RAY_LENGTH};
    ray.direction = random_whole(0, 2) ? ray.direction : vec_sub(corner, ray.origin);
    if (col_vec_normalize(&ray.direction) != COL_OK) {
        return;
    }
    col_ray_hit hit;
    assert_int_equal(col_raycast(target, &ray, NULL, &hit), COL_OK);
    double start = contact_of(&origin, target).distance;
    double least = least_distance(&origin, target, ray.direction, 0, RAY_LENGTH);
    if (start < -1.1 * BAND) {
        require(pair, hit.hit && hit.inside && hit.distance == 0, "inside", start);
    } else if (start > 2 * BAND) {
        require(pair, hit.hit ? least < 2 * BAND : least > 0.9 * BAND, "least distance", least);
    } else if (least < -1e-6) {
        require(pair, hit.hit, "enters from the surface", least);
    }
    if (hit.hit && !hit.inside) {
        check_strike(pair, &origin, &ray, &hit);
    }
}

static void test_a_ray_strikes_what_it_comes_within_the_band_of(void **state) {
    (void)state;
    run_trials(ray_agrees, 8);
}

static void sweeps_agree(trial *pair) {
    pair->a.shape.pose.position = vec_scale(pair->a.shape.pose.position, 4);
    convex a;
    convex b;
    convex_place(&a, &pair->a.shape, &pair->a.shape.pose);
    convex_place(&b, &pair->b.shape, &pair->b.shape.pose);
    convex_pair both = pair_of(&a, &b);
    col_vec motion = vec_along(any_vector(pair->dimensions, 2), both.offset, -1.5);
    passage quick;
    passage general;
    bool hit = pair_sweep(&both, motion, 1, &quick);
    require(pair, hit == general_sweep(&both, motion, 1, &general), "closed sweep", hit);
    if (hit) {
        double closing = fabs(vec_dot(general.touch.normal, motion));
        require_near(pair, quick.fraction * closing, general.fraction * closing, 2 * BAND,
                     "fraction");
    }
}

static void test_closed_sweeps_agree_with_the_general_path(void **state) {
    (void)state;
    run_trials(sweeps_agree, 40);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_sweep_finds_the_first_touch_that_goes_on_to_overlap),
        cmocka_unit_test(test_a_ray_strikes_what_it_comes_within_the_band_of),
        cmocka_unit_test(test_closed_sweeps_agree_with_the_general_path),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
