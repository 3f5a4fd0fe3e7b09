/*
 * Tiles, concave polygons and polylines answer as their outlines do, with no trace of their seams.
 * Most probes lie and move on the same grid as they do, so that they meet seams and corners
 * exactly.
 */
#include "core/math/pose.h"
#include "tests/unit/core/pair/trials.h"
#include "tests/unit/core/shape/outlines.h"

#define NUDGE 1e-5

static const col_shape_type TYPES[] = {COL_TILES, COL_CONCAVE_POLYGON, COL_POLYLINE};

static col_vec grid_vector(int low, int high) {
    double x = random_whole(low, high);
    return vec(x, random_whole(low, high), 0);
}

static col_vec any_place(const outlined *near) {
    col_vec place = random_whole(0, 4) ? vec_scale(grid_vector(-2, 14), 0.5)
                                       : vec_add(vec(3, 3, 0), any_vector(2, 5));
    return pose_outward(&near->shape.pose, place);
}

static col_vec any_motion(const outlined *near) {
    col_vec motion = random_whole(0, 4) ? grid_vector(-2, 2) : any_vector(2, 2);
    motion = vec_is_zero(motion) ? vec(0, 3, 0) : motion;
    return quat_rotate(near->shape.pose.rotation, motion);
}

/* A point, or a shape with area round its position. */
static col_shape any_probe(const outlined *near) {
    const col_shape probes[] = {col_point(vec_all(0)), col_box(vec(0.5, 0.5, 0)), col_sphere(0.5),
                                col_capsule(vec(0, -0.5, 0), vec(0, 0.5, 0), 0.5),
                                col_triangle(vec(0, -0.5, 0), vec(0.5, 0.5, 0), vec(-0.5, 0, 0))};
    col_shape probe = col_2d(probes[random_whole(0, 4)]);
    probe.pose = (col_pose){any_place(near), near->shape.pose.rotation};
    return probe;
}

static bool is_within(const outlined *target, col_vec place) {
    place = pose_inward(&target->shape.pose, place);
    return target->shape.type != COL_POLYLINE && outline_winding(target, place) != 0 &&
           outline_distance(target, place) > 1e-9;
}

static double distance_to_edges(const outlined *target, const col_shape *probe) {
    double least = INFINITY;
    for (int i = 0; i < target->count; i++) {
        col_shape edge = outline_segment(target, i);
        least = lesser(least, contact_of(probe, &edge).distance);
    }
    return least;
}

static bool is_sunk_after(const outlined *target, col_shape probe, col_vec motion, double time) {
    probe.pose.position = vec_along(probe.pose.position, motion, time);
    return is_within(target, probe.pose.position) || distance_to_edges(target, &probe) < -1e-9;
}

/* Either it is that of an edge which is touched, or it leads straight away from the whole shape. */
static void assert_outline_has(const outlined *target, col_shape probe, col_vec normal) {
    for (int i = 0; i < target->count; i++) {
        col_shape edge = outline_segment(target, i);
        col_vec along = vec_unit(vec_sub(target->edges[i].end, target->edges[i].start));
        col_vec outward = quat_rotate(edge.pose.rotation, vec_right(along));
        if (vec_distance(outward, normal) < 1e-7 && contact_of(&probe, &edge).distance < 1e-8) {
            return;
        }
    }
    probe.pose.position = vec_along(probe.pose.position, normal, NUDGE);
    if (!is_within(target, probe.pose.position)) {
        for (int i = 0; i < target->count; i++) {
            col_shape edge = outline_segment(target, i);
            col_contact_result found = contact_of(&probe, &edge);
            if (fabs(found.distance - NUDGE) < 1e-8 && vec_distance(found.normal, normal) < 1e-3) {
                return;
            }
        }
    }
    col_vec place =
        pose_inward(&target->shape.pose, vec_along(probe.pose.position, normal, -NUDGE));
    normal = quat_rotate(quat_inverse(target->shape.pose.rotation), normal);
    fail_msg("type %d at (%.17g, %.17g) on type %d has the normal (%g, %g)", probe.type, place.x,
             place.y, target->shape.type, normal.x, normal.y);
}

/* The piece that is named holds the point. */
static void assert_names(const outlined *target, const col_piece *piece, col_vec point) {
    size_t column = 0;
    size_t row = 0;
    assert_int_equal(col_piece_cell(piece, &column, &row), target->shape.type == COL_TILES);
    if (target->shape.type == COL_TILES) {
        col_vec middle = vec((double)column + 0.5, (double)row + 0.5, 0);
        assert_int_equal(outline_winding(target, middle), 1);
        assert_true(vec_magnitude(vec_sub(pose_inward(&target->shape.pose, point), middle)) <
                    0.501);
    } else if (target->shape.type == COL_POLYLINE) {
        col_shape edge = outline_segment(target, (int)piece->triangle);
        col_shape at = col_2d(col_point(point));
        assert_near(contact_of(&at, &edge).distance, 0, 1e-8);
    } else {
        assert_int_equal(piece->triangle, -1);
    }
}

static void check_contact(const outlined *target, const col_shape *probe) {
    bool is_sunk = is_sunk_after(target, *probe, vec_all(0), 0);
    col_contact_result found = contact_of(probe, &target->shape);
    col_contact_result swapped = contact_of(&target->shape, probe);
    col_collision collision;
    assert_int_equal(col_collide(&target->shape, probe, NULL, &collision), COL_OK);
    assert_true(collision.overlap == found.overlap && collision.touching == found.touching);
    assert_near(swapped.distance, found.distance, 1e-9);
    assert_names(target, &found.piece, found.point_b);
    assert_int_equal(found.distance < -1e-9, is_sunk);
    if (!is_sunk) {
        assert_near(found.distance, distance_to_edges(target, probe), 1e-9);
    }
    if (found.touching && target->shape.type != COL_POLYLINE) {
        assert_false(found.overlap);
        assert_outline_has(target, *probe, found.normal);
        assert_outline_has(target, *probe, vec_negate(swapped.normal));
    }
}

static void check_sweep(const outlined *target, const col_shape *probe, bool is_swapped) {
    col_vec motion = any_motion(target);
    col_sweep_hit hit;
    assert_int_equal(is_swapped ? col_sweep(&target->shape, NULL, probe, &motion, NULL, &hit)
                                : col_sweep(probe, &motion, &target->shape, NULL, NULL, &hit),
                     COL_OK);
    if (probe->type == COL_POINT && target->shape.type == COL_POLYLINE) {
        return; /* it never sinks in */
    }
    assert_int_equal(hit.started_overlapping, is_sunk_after(target, *probe, motion, 0));
    if (hit.started_overlapping) {
        return;
    }
    for (int i = 1; i <= 4; i++) {
        assert_false(is_sunk_after(target, *probe, motion, (hit.hit ? hit.fraction : 1) * i / 4.1));
    }
    if (hit.hit) {
        col_vec normal = is_swapped ? vec_negate(hit.normal) : hit.normal;
        col_shape moved = *probe;
        moved.pose.position = vec_along(probe->pose.position, motion, hit.fraction);
        assert_true(is_sunk_after(target, moved, motion, NUDGE) ||
                    is_sunk_after(target, moved, motion, 1e-3));
        assert_near(distance_to_edges(target, &moved), 0, 1e-8);
        assert_true(vec_dot(normal, motion) < 0);
        if (target->shape.type != COL_POLYLINE) {
            assert_outline_has(target, moved, normal);
        }
    }
}

static col_ray_hit cast_at(const col_shape *target, const col_ray *ray) {
    col_ray_hit hit;
    bool any;
    assert_int_equal(col_raycast(target, ray, NULL, &hit), COL_OK);
    assert_int_equal(col_raycast_any(target, ray, NULL, &any), COL_OK);
    assert_true(any == hit.hit);
    return hit;
}

static void check_ray(const outlined *target) {
    col_ray ray = {any_place(target), vec_unit(any_motion(target)), 99};
    col_ray_hit hit = cast_at(&target->shape, &ray);
    assert_int_equal(hit.inside, is_within(target, ray.origin));
    if (hit.inside || is_within(target, vec_along(ray.origin, ray.direction, NUDGE))) {
        assert_true(hit.hit && hit.distance < 2 * NUDGE);
    } else {
        double nearest = 99;
        for (int i = 0; i < target->count; i++) {
            col_shape edge = outline_segment(target, i);
            col_ray_hit on_edge = cast_at(&edge, &ray);
            nearest = on_edge.hit ? lesser(nearest, on_edge.distance) : nearest;
        }
        assert_near(hit.hit ? hit.distance : 99, nearest, 1e-8);
    }
    if (hit.hit) {
        assert_names(target, &hit.piece, hit.point);
        assert_true(vec_dot(hit.normal, ray.direction) < 1e-9);
    }
    if (hit.hit && !hit.inside && target->shape.type != COL_POLYLINE) {
        assert_outline_has(target, col_2d(col_point(hit.point)), hit.normal);
    }
}

static void test_queries_agree_with_the_outline(void **state) {
    (void)state;
    for (int round = 0; round < property_rounds(60); round++) {
        outlined target;
        any_outlined(&target, TYPES[round % 3]);
        target.shape.pose = round % 2 ? any_pose(2, 100) : target.shape.pose;
        for (int i = 0; i < 50; i++) {
            col_shape probe = any_probe(&target);
            check_contact(&target, &probe);
            check_sweep(&target, &probe, i % 2);
            check_ray(&target);
        }
        col_shape_release(&target.shape);
    }
}

static void check_pair(const outlined *a, const outlined *b) {
    double least = INFINITY;
    double first = 2;
    col_vec motion = vec_scale(vec_sub(b->shape.pose.position, a->shape.pose.position), 0.9);
    col_sweep_hit hit;
    for (int i = 0; i < a->count; i++) {
        col_shape edge = outline_segment(a, i);
        least = lesser(least, distance_to_edges(b, &edge));
        assert_int_equal(col_sweep(&edge, &motion, &b->shape, NULL, NULL, &hit), COL_OK);
        first = hit.hit ? lesser(first, hit.fraction) : first;
    }
    col_shape wrapped;
    assert_int_equal(col_compound_create(&b->shape, (const char *[]){"only"}, 1, &wrapped), COL_OK);
    col_contact_result found = contact_of(&a->shape, &wrapped);
    assert_near(found.distance, least, 1e-9);
    assert_string_equal(found.piece.part, "only");
    assert_names(b, &found.piece, found.point_b);
    assert_int_equal(col_sweep(&a->shape, &motion, &wrapped, NULL, NULL, &hit), COL_OK);
    assert_near(hit.hit ? hit.fraction : 2, first, 1e-9);
    col_shape_release(&wrapped);
}

static void test_they_meet_each_other_and_serve_as_parts(void **state) {
    (void)state;
    for (int round = 0; round < property_rounds(18); round++) {
        outlined a;
        outlined b;
        any_outlined(&a, TYPES[round % 3]);
        any_outlined(&b, TYPES[round / 3 % 3]);
        a.shape.pose = any_pose(2, 1);
        b.shape.pose = (col_pose){vec_scale(any_direction(2), 20), any_rotation(2)};
        check_pair(&a, &b);
        col_shape floor = col_2d(col_halfspace(any_direction(2), -30));
        assert_near(contact_of(&floor, &b.shape).distance, distance_to_edges(&b, &floor), 1e-9);
        col_shape_release(&a.shape);
        col_shape_release(&b.shape);
    }
}

static void test_a_box_that_lands_on_a_joint_meets_the_face(void **state) {
    (void)state;
    const col_vec points[] = {{-4, 0, 0}, {0, 0, 0}, {4, 0, 0}};
    col_shape line;
    assert_int_equal(col_polyline_create(points, 3, NULL, &line), COL_OK);
    for (int side = -1; side <= 1; side += 2) {
        col_shape box = col_2d(col_box(vec(1, 1, 0)));
        box.pose.position = vec(3 * side, 2, 0);
        col_sweep_hit hit;
        assert_int_equal(col_sweep(&box, &(col_vec){-4 * side, -2, 0}, &line, NULL, NULL, &hit),
                         COL_OK);
        assert_vec_near(hit.normal, vec(0, 1, 0), 1e-12);
    }
    col_shape_release(&line);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_queries_agree_with_the_outline),
        cmocka_unit_test(test_they_meet_each_other_and_serve_as_parts),
        cmocka_unit_test(test_a_box_that_lands_on_a_joint_meets_the_face),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
