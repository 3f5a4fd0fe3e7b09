/*
 * Straight-edged shapes on a grid, against brute force in whole numbers: the region's corners are
 * those crossings of any two bounding lines that no other bounding line rules out.
 */
#include "tests/unit/core/planar/region_support.h"

enum { MOST_POINTS = 14, MOST_LIMITS = 2 * MOST_POINTS + 8 };

__extension__ typedef __int128 whole;

/* Where a x + b y + c >= 0. */
typedef struct limit {
    whole a, b, c;
} limit;

typedef struct limits {
    limit items[MOST_LIMITS];
    int count;
} limits;

/* Points lie `step` apart, each moved by up to `jitter`: nearly degenerate, but not quite. */
typedef struct grid {
    double step;
    int jitter;
} grid;

static col_vec grid_point(const grid *lattice, int x, int y) {
    return xy(x * lattice->step + random_whole(-lattice->jitter, lattice->jitter),
              y * lattice->step + random_whole(-lattice->jitter, lattice->jitter));
}

static void add_limit(limits *all, col_vec inward, col_vec through) {
    whole a = (whole)inward.x;
    whole b = (whole)inward.y;
    all->items[all->count++] = (limit){a, b, -a * (whole)through.x - b * (whole)through.y};
}

static bool allows(const limit *bound, whole x, whole y, whole divisor) {
    return bound->a * x + bound->b * y + bound->c * divisor >= 0;
}

/* Keeps the line through two points if all the others lie to its left. */
static void add_if_side(limits *all, const col_vec *points, int count, int from, int to) {
    add_limit(all, vec_right(vec_sub(points[from], points[to])), points[from]);
    for (int i = 0; i < count; i++) {
        if (!allows(&all->items[all->count - 1], (whole)points[i].x, (whole)points[i].y, 1)) {
            all->count--;
            return;
        }
    }
}

/* A hull is what lies within its sides and, should it be flat, within its bounding box. */
static void add_hull(limits *all, const col_vec *points, int count) {
    col_vec min = points[0];
    col_vec max = points[0];
    for (int from = 0; from < count; from++) {
        min = vec_min(min, points[from]);
        max = vec_max(max, points[from]);
        for (int to = 0; to < count; to++) {
            if (!vec_equal(points[from], points[to])) {
                add_if_side(all, points, count, from, to);
            }
        }
    }
    add_limit(all, xy(1, 0), min);
    add_limit(all, xy(0, 1), min);
    add_limit(all, xy(-1, 0), max);
    add_limit(all, xy(0, -1), max);
}

/* Enough corners to be clipped by bisection, in one of several frames. */
static col_shape many_sided(const grid *lattice, limits *all) {
    static const int half[][2] = {{2, 0}, {2, 1}, {1, 3}, {0, 4}, {-1, 4}};
    enum { HALF = sizeof half / sizeof half[0] };
    int across = random_whole(-2, 2);
    int up = random_whole(-2, 2);
    int shear = random_whole(-1, 1);
    col_vec points[2 * HALF];
    for (int i = 0; i < 2 * HALF; i++) {
        int x = i < HALF ? half[i][0] : -1 - half[i - HALF][0];
        int y = i < HALF ? half[i][1] - 1 : 1 - half[i - HALF][1];
        points[i] = grid_point(lattice, x + across, y + shear * x + up);
    }
    add_hull(all, points, 2 * HALF);
    col_shape polygon;
    assert_int_equal(col_polygon_create(points, (size_t)2 * HALF, &polygon), COL_OK);
    return polygon;
}

static col_shape endless(const col_vec *points, limits *all) {
    col_vec normal = vec_right(vec_sub(points[1], points[0]));
    add_limit(all, vec_negate(normal), points[0]);
    if (random_whole(0, 1)) {
        add_limit(all, normal, points[0]);
        return col_line(points[0], points[1]);
    }
    col_shape halfplane = halfplane_2d(normal, 0);
    halfplane.pose.position = points[0];
    return halfplane;
}

static col_shape random_shape(const grid *lattice, bool may_be_endless, limits *all) {
    col_vec points[3];
    for (int i = 0; i < 3; i++) {
        int x = random_whole(-3, 3);
        points[i] = grid_point(lattice, x, random_whole(-3, 3));
    }
    int choice = random_whole(0, 7);
    if (choice < 2 && may_be_endless && !vec_equal(points[0], points[1])) {
        return endless(points, all);
    }
    if (choice < 4) {
        return many_sided(lattice, all);
    }
    int count = choice < 6 ? choice - 3 : 3;
    add_hull(all, points, count);
    return triangle_2d(points[0], points[1 % count], points[2 % count]);
}

static bool find_corner(const limits *all, const limit *first, const limit *second,
                        col_vec *corner) {
    whole divisor = first->a * second->b - first->b * second->a;
    whole x = first->b * second->c - first->c * second->b;
    whole y = first->c * second->a - first->a * second->c;
    bool is_corner = divisor > 0;
    for (int i = 0; is_corner && i < all->count; i++) {
        is_corner = allows(&all->items[i], x, y, divisor);
    }
    *corner = is_corner ? xy((double)x / (double)divisor, (double)y / (double)divisor) : xy(0, 0);
    return is_corner;
}

static void compare_with_brute_force(const limits *all, const col_region *region,
                                     double tolerance) {
    col_vec found[MOST_LIMITS * MOST_LIMITS];
    col_region brute = {.points.items = found};
    for (int i = 0; i < all->count * all->count; i++) {
        col_vec corner;
        if (find_corner(all, &all->items[i / all->count], &all->items[i % all->count], &corner)) {
            found[brute.points.count++] = corner;
            /* Rounding may flatten a corner away, except on the plain grid. */
            assert_true(tolerance > 0 || has_point(region, corner, 0));
        }
    }
    assert_int_equal(region->kind == COL_REGION_EMPTY, brute.points.count == 0);
    for (size_t i = 0; i < region->points.count; i++) {
        assert_true(has_point(&brute, region->points.items[i], tolerance));
    }
}

static void run_on(grid lattice, double tolerance) {
    int kinds[COL_REGION_UNBOUNDED + 1] = {0};
    for (int round = 0; round < 6000; round++) {
        limits all = {.count = 0};
        col_shape a = random_shape(&lattice, true, &all);
        col_shape b = random_shape(&lattice, false, &all);
        col_region region = region_of(&a, &b);
        col_region swapped = region_of(&b, &a);
        compare_with_brute_force(&all, &region, tolerance);
        check_region(&a, &b, &region);
        assert_int_equal(swapped.points.count, region.points.count);
        for (size_t i = 0; i < region.points.count; i++) {
            assert_true(vec_equal(swapped.points.items[i], region.points.items[i]));
        }
        kinds[region.kind]++;
        col_free(region.points.items);
        col_free(swapped.points.items);
        col_shape_release(&a);
        col_shape_release(&b);
    }
    for (int kind = COL_REGION_EMPTY; kind <= COL_REGION_POLYGON; kind++) {
        assert_true(kinds[kind] > 100);
    }
}

static void regions_on_a_small_grid_are_right_to_the_bit(void **state) {
    (void)state;
    run_on((grid){1, 0}, 0);
}

static void nearly_degenerate_regions_are_right(void **state) {
    (void)state;
    run_on((grid){1 << 26, 1}, 2e-7);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(regions_on_a_small_grid_are_right_to_the_bit),
        cmocka_unit_test(nearly_degenerate_regions_are_right),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
