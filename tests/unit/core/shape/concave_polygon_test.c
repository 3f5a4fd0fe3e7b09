/* An outline is refused if it crosses itself, and otherwise its pieces fill just what it encloses.
 */
#include "core/math/exact.h"
#include "core/shape/composite.h"
#include "core/shape/hull.h"
#include "tests/unit/core/shape/outlines.h"

#include <string.h>

enum { SIDE = 4, MOST_POINTS = 12, SAMPLES = 48, LONG_OUTLINE = 4096 };

typedef struct area_walk {
    piece_walk walk;
    double area;
    int count;
} area_walk;

static double area_of(const col_vec *points, size_t count) {
    double area = 0;
    for (size_t i = 0; i < count; i++) {
        area += exact_side(points[0], points[i], points[(i + 1) % count]) / 2;
    }
    return area;
}

static void add_area(piece_walk *walk, const composite_piece *piece) {
    const col_hull *hull = piece->shape->as.hull;
    for (size_t i = 0; i < hull->count; i++) {
        assert_true(exact_side(hull->points[i], hull->points[(i + 1) % hull->count],
                               hull->points[(i + 2) % hull->count]) >= 0);
    }
    ((area_walk *)walk)->area += area_of(hull->points, hull->count);
    ((area_walk *)walk)->count++;
}

/* Gives the number of pieces, which must be convex. */
static int assert_same_area(const col_shape *polygon, const col_vec *points, size_t count) {
    area_walk total = {.walk = {.visit = add_area, .query = {TREE_NEAR, .box = bounds_endless()}}};
    composite_walk(polygon, &total.walk);
    assert_near(total.area, fabs(area_of(points, count)), 1e-12 * (1 + total.area));
    return total.count;
}

static col_contact_result contact_at(const col_shape *polygon, col_vec place) {
    col_shape point = col_2d(col_point(place));
    col_contact_result found;
    assert_int_equal(col_contact(&point, polygon, NULL, &found), COL_OK);
    return found;
}

static bool parts_ends(outline_edge edge, outline_edge other) {
    return exact_side(edge.start, edge.end, other.start) *
               exact_side(edge.start, edge.end, other.end) <
           0;
}

static bool has_edges_that_cross(const outlined *given) {
    for (int i = 0; i < given->count * given->count; i++) {
        outline_edge first = given->edges[i / given->count];
        outline_edge second = given->edges[i % given->count];
        if (parts_ends(first, second) && parts_ends(second, first)) {
            return true;
        }
    }
    return false;
}

/* Every region lies beside some stretch of an edge, and no stretch is shorter than a quarter. */
static int winding_range(const outlined *given) {
    int least = 0;
    int most = 0;
    for (int i = 0; i < given->count * 2 * SIDE; i++) {
        outline_edge edge = given->edges[i / (2 * SIDE)];
        col_vec on = vec_between(edge.start, edge.end, (i / 2 % SIDE + 0.4321) / SIDE);
        col_vec aside = vec_right(vec_sub(edge.end, edge.start));
        int winding = outline_winding(given, vec_along(on, aside, i % 2 ? 1e-6 : -1e-6));
        least = winding < least ? winding : least;
        most = winding > most ? winding : most;
    }
    return most - least;
}

static bool is_surrounded(const outlined *given, col_vec point) {
    for (int i = 0; i < 400; i++) {
        if (outline_winding(given, vec_along(point, vec(cos(i), sin(i), 0), 1e-3)) == 0) {
            return false;
        }
    }
    return true;
}

/* Half of the samples lie on the grid's lines, as many edges and cuts do. */
static void assert_fills(const outlined *given) {
    for (int i = 0; i < SAMPLES; i++) {
        col_vec place = vec_add(any_vector(2, SIDE / 2.0), vec(SIDE / 2.0, SIDE / 2.0, 0));
        place = i % 2 ? place : vec(round(2 * place.x) / 2, round(2 * place.y) / 2, 0);
        double distance = outline_distance(given, place);
        bool is_inside =
            distance > 1e-12 ? outline_winding(given, place) != 0 : is_surrounded(given, place);
        col_contact_result found = contact_at(&given->shape, place);
        assert_int_equal(found.distance < -1e-9, is_inside);
        assert_near(greater(found.distance, 0), is_inside ? 0 : distance, 1e-12);
        assert_int_equal(found.piece.triangle, -1);
    }
}

/* On so small a grid, points repeat, lie in line, and land on other edges all the time. */
static int draw_outline(col_vec *points) {
    outlined drawn;
    int wanted = random_whole(4, MOST_POINTS);
    int count = 0;
    for (int tries = 0; count < wanted && tries < 100; tries++) {
        int place = random_whole(0, count);
        memmove(&points[place + 1], &points[place], (size_t)(count - place) * sizeof *points);
        points[place] = vec(random_whole(0, SIDE), 0, 0);
        points[place].y = random_whole(0, SIDE);
        drawn.count = 0;
        outline_add(&drawn, points, ++count);
        if (has_edges_that_cross(&drawn) && random_whole(0, 30) > 0) {
            memmove(&points[place], &points[place + 1], (size_t)(--count - place) * sizeof *points);
        }
    }
    return count;
}

static void test_any_outline_is_refused_or_filled(void **state) {
    (void)state;
    int filled = 0;
    for (int round = 0; round < property_rounds(600); round++) {
        col_vec points[MOST_POINTS];
        int count = draw_outline(points);
        outlined given = {.count = 0};
        outline_add(&given, points, count);
        if (col_polygon_create(points, (size_t)count, &given.shape) != COL_OK) {
            assert_true(has_edges_that_cross(&given) || winding_range(&given) > 1);
            continue;
        }
        if (given.shape.type == COL_CONCAVE_POLYGON) {
            assert_true(winding_range(&given) <= 1);
            assert_same_area(&given.shape, points, (size_t)count);
            assert_fills(&given);
            filled++;
        }
        col_shape_release(&given.shape);
    }
    assert_true(filled > 150);
}

/* Points that were in line, or on an edge, now miss by a rounding or by next to nothing. */
static void test_an_outline_that_all_but_touches_itself_is_refused_or_filled(void **state) {
    (void)state;
    for (int round = 0; round < property_rounds(400); round++) {
        col_vec points[MOST_POINTS];
        int count = draw_outline(points);
        col_quat turn = any_rotation(2);
        for (int i = 0; i < count; i++) {
            col_vec dust = any_vector(2, pow(10, random_between(-320, -150)));
            points[i] = round % 2 ? quat_rotate(turn, points[i])
                                  : vec_add(vec_sub(points[i], vec(1, 1, 0)), dust);
        }
        col_shape polygon;
        col_status status = col_polygon_create(points, (size_t)count, &polygon);
        assert_true(status == COL_OK || status == COL_CONCAVE);
        if (status == COL_OK && polygon.type == COL_CONCAVE_POLYGON) {
            assert_same_area(&polygon, points, (size_t)count);
        }
        if (status == COL_OK) {
            col_shape_release(&polygon);
        }
    }
}

static void test_a_keyhole_is_a_hole_with_no_slit(void **state) {
    (void)state;
    const col_vec points[] = {{0, 0, 0}, {6, 0, 0}, {6, 6, 0}, {0, 6, 0}, {0, 3, 0}, {2, 3, 0},
                              {2, 4, 0}, {4, 4, 0}, {4, 2, 0}, {2, 2, 0}, {2, 3, 0}, {0, 3, 0}};
    col_shape ring;
    assert_int_equal(col_polygon_create(points, 12, &ring), COL_OK);
    assert_near(contact_at(&ring, vec(3, 3, 0)).distance, 1, 1e-15);
    assert_true(contact_at(&ring, vec(1, 3, 0)).overlap);
    col_shape_release(&ring);
}

static void test_an_outline_that_crosses_itself_at_a_corner_is_refused(void **state) {
    (void)state;
    const col_vec eight[] = {{0, 0, 0}, {1, 1, 0}, {2, 2, 0}, {2, 0, 0}, {1, 1, 0}, {0, 2, 0}};
    const col_vec twice[] = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 0}, {1, 0, 0}, {0, 1, 0}};
    col_shape shape;
    assert_int_equal(col_polygon_create(eight, 6, &shape), COL_CONCAVE);
    assert_int_equal(col_polygon_create(twice, 6, &shape), COL_CONCAVE);
}

/* A star, a comb whose roots are in line but for rounding, and a spiral. */
static col_vec long_outline_point(int kind, int i) {
    if (kind == 0) {
        double angle = 6.28 * i / LONG_OUTLINE;
        return vec_scale(vec(cos(angle), sin(angle), 0), random_between(1, 100));
    }
    if (kind == 1) {
        col_vec point = vec(i == 0 || i == LONG_OUTLINE - 1 ? -1 : (i + 3) / 2 % 2 * 9, i >> 1, 0);
        return quat_rotate(col_quat_from_angle(0.3), point);
    }
    bool is_back = i >= LONG_OUTLINE / 2;
    double angle = 0.3 * (is_back ? LONG_OUTLINE - 1 - i : i);
    return vec_scale(vec(cos(angle), sin(angle), 0), 5 + angle + is_back);
}

static void test_long_outlines_take_little_work_and_obey_the_allowance(void **state) {
    (void)state;
    static col_vec points[LONG_OUTLINE];
    for (int kind = 0; kind < 3; kind++) {
        for (int i = 0; i < LONG_OUTLINE; i++) {
            points[i] = long_outline_point(kind, i);
        }
        col_shape polygon;
        const int64_t allowance = 1000 * (int64_t)LONG_OUTLINE;
        col_work work = {.remaining = allowance};
        assert_int_equal(col_polygon_create_within(points, LONG_OUTLINE, &work, &polygon), COL_OK);
        assert_true(assert_same_area(&polygon, points, LONG_OUTLINE) < LONG_OUTLINE);
        col_shape_release(&polygon);
        work.remaining = (allowance - work.remaining) * (kind + 1) / 4;
        assert_int_equal(col_polygon_create_within(points, LONG_OUTLINE, &work, &polygon),
                         COL_TOO_COMPLEX);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_any_outline_is_refused_or_filled),
        cmocka_unit_test(test_an_outline_that_all_but_touches_itself_is_refused_or_filled),
        cmocka_unit_test(test_a_keyhole_is_a_hole_with_no_slit),
        cmocka_unit_test(test_an_outline_that_crosses_itself_at_a_corner_is_refused),
        cmocka_unit_test(test_long_outlines_take_little_work_and_obey_the_allowance),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
