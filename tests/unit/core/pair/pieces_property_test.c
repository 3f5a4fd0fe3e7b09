/* Meshes and compounds answer as the best of their pieces, tried one by one. */
#include "core/math/pose.h"
#include "tests/unit/core/pair/trials.h"

enum { TRIANGLES = 120, GRID = 12 };

typedef struct soup {
    col_shape whole;
    col_shape pieces[TRIANGLES];
} soup;

static void make_mesh(soup *made, double range) {
    col_vec vertices[3 * TRIANGLES];
    uint32_t indices[3 * TRIANGLES];
    made->whole = any_mesh(TRIANGLES, 5);
    made->whole.pose = any_pose(3, range);
    col_mesh_geometry(made->whole.as.mesh, vertices, indices);
    for (size_t i = 0; i < TRIANGLES; i++) {
        const uint32_t *corners = &indices[3 * i];
        made->pieces[i] =
            col_triangle(vertices[corners[0]], vertices[corners[1]], vertices[corners[2]]);
        made->pieces[i].pose = made->whole.pose;
    }
}

static void make_compound(soup *made, double range) {
    for (int i = 0; i < TRIANGLES; i++) {
        made->pieces[i] = i ? any_specimen(GENERIC, 3).shape : any_mesh(5, 2);
        made->pieces[i].pose.position = any_vector(3, 12);
    }
    assert_int_equal(col_compound_create(made->pieces, NULL, TRIANGLES, &made->whole), COL_OK);
    made->whole.pose = any_pose(3, range);
    for (int i = 0; i < TRIANGLES; i++) {
        made->pieces[i].pose = pose_compose(&made->whole.pose, &made->pieces[i].pose);
        col_shape_release(&made->pieces[i]); /* the compound still holds it */
    }
}

static col_shape any_probe(const soup *near) {
    int choice = random_whole(0, 9);
    col_shape probe = choice == 0   ? col_halfspace(any_direction(3), -8)
                      : choice == 1 ? any_mesh(6, 1)
                                    : any_specimen(GENERIC, 3).shape;
    probe.pose.position = vec_add(near->whole.pose.position, any_vector(3, 8));
    return probe;
}

static void check_contact(const soup *target, const col_shape *probe, double tolerance) {
    double least = INFINITY;
    bool overlap = false;
    for (int i = 0; i < TRIANGLES; i++) {
        col_contact_result piece = contact_of(probe, &target->pieces[i]);
        least = lesser(least, piece.distance);
        overlap |= piece.overlap;
    }
    col_contact_result found = contact_of(probe, &target->whole);
    assert_near(found.distance, least, tolerance);
    assert_near(contact_of(&target->whole, probe).distance, least, tolerance);
    if (target->whole.type == COL_MESH) {
        assert_near(contact_of(probe, &target->pieces[found.piece.triangle]).distance, least,
                    tolerance);
    }
    col_collision collision;
    assert_int_equal(col_collide(&target->whole, probe, NULL, &collision), COL_OK);
    assert_true(collision.overlap == overlap && found.overlap == overlap);
}

static double first_fraction(const col_shape *a, col_vec motion, const col_shape *b) {
    col_sweep_hit hit;
    assert_int_equal(col_sweep(a, &motion, b, NULL, NULL, &hit), COL_OK);
    return hit.hit ? hit.fraction : 2;
}

static void check_sweep(const soup *target, const col_shape *probe, double tolerance) {
    col_vec motion = any_vector(3, 10);
    double first = 2;
    for (int i = 0; i < TRIANGLES; i++) {
        first = lesser(first, first_fraction(probe, motion, &target->pieces[i]));
    }
    assert_near(first_fraction(probe, motion, &target->whole), first, 100 * tolerance);
    assert_near(first_fraction(&target->whole, vec_negate(motion), probe), first, 100 * tolerance);
}

static double ray_distance(const col_shape *target, const col_ray *ray) {
    col_ray_hit hit;
    bool any;
    assert_int_equal(col_raycast(target, ray, NULL, &hit), COL_OK);
    assert_int_equal(col_raycast_any(target, ray, NULL, &any), COL_OK);
    assert_true(any == hit.hit);
    return hit.hit ? hit.distance : 1000;
}

static void check_ray(const soup *target, const col_shape *probe, double tolerance) {
    col_ray ray = {probe->pose.position, any_direction(3), random_whole(0, 1) ? INFINITY : 6};
    double nearest = 1000;
    for (int i = 0; i < TRIANGLES; i++) {
        nearest = lesser(nearest, ray_distance(&target->pieces[i], &ray));
    }
    assert_near(ray_distance(&target->whole, &ray), nearest, 100 * tolerance);
}

static void test_trees_agree_with_brute_force(void **state) {
    (void)state;
    for (int round = 0; round < property_rounds(12); round++) {
        double range = round % 3 ? 10 : 1e7;
        soup target;
        (round % 2 ? make_mesh : make_compound)(&target, range);
        for (int i = 0; i < 40; i++) {
            col_shape probe = any_probe(&target);
            check_contact(&target, &probe, 1e-11 + 1e-15 * range);
            check_sweep(&target, &probe, 1e-11 + 1e-15 * range);
            check_ray(&target, &probe, 1e-11 + 1e-15 * range);
            col_shape_release(&probe);
        }
        col_shape_release(&target.whole);
    }
}

static col_shape terrain(col_vec *vertices, double roughness) {
    uint32_t indices[6 * GRID * GRID];
    size_t count = 0;
    for (uint32_t i = 0; i < GRID * GRID; i++) {
        uint32_t row = i / GRID;
        vertices[i] = vec(i % GRID, random_between(0, roughness), row);
        if (i % GRID + 1 < GRID && row + 1 < GRID) {
            const uint32_t cell[6] = {i, i + 1, i + GRID, i + 1, i + GRID + 1, i + GRID};
            for (int corner = 0; corner < 6; corner++) {
                indices[count++] = cell[corner];
            }
        }
    }
    col_shape mesh;
    assert_int_equal(col_mesh_create(vertices, GRID * GRID, indices, count / 3, NULL, &mesh),
                     COL_OK);
    return mesh;
}

static void test_no_ray_slips_through_a_vertex_or_an_edge(void **state) {
    (void)state;
    col_vec vertices[GRID * GRID];
    col_shape mesh = terrain(vertices, 0.4);
    for (int i = 0; i < property_rounds(4000); i++) {
        double range = pow(10, random_between(0, 8));
        mesh.pose = any_pose(3, range);
        int corner = random_whole(1, GRID - 2) * GRID + random_whole(1, GRID - 2);
        const int others[] = {corner, corner + 1, corner + GRID, corner + GRID - 1};
        col_vec aim = vec_between(vertices[corner], vertices[others[i % 4]], random_between(0, 1));
        col_vec from = vec_add(aim, vec(random_between(-9, 9), 20, random_between(-9, 9)));
        col_ray ray = {pose_outward(&mesh.pose, from),
                       quat_rotate(mesh.pose.rotation, vec_unit(vec_sub(aim, from))), INFINITY};
        assert_near(ray_distance(&mesh, &ray), vec_distance(from, aim), 1e-8 + 1e-14 * range);
    }
    col_shape_release(&mesh);
}

/* The sieve settles the clear cases, and must leave the rest to the touching rules. */
static void test_a_ray_that_ends_near_a_mesh_hits_as_its_triangle_does(void **state) {
    (void)state;
    soup target;
    make_mesh(&target, 100);
    for (int i = 0; i < property_rounds(1500); i++) {
        col_ray ray = {vec_add(target.whole.pose.position, any_vector(3, 5)), any_direction(3),
                       INFINITY};
        col_ray_hit hit;
        assert_int_equal(col_raycast(&target.whole, &ray, NULL, &hit), COL_OK);
        if (hit.hit) {
            double overshoot = (i % 2 ? 1 : -1) * pow(10, random_between(-12, -4));
            ray.max_distance = greater(hit.distance + overshoot, 0);
            assert_near(ray_distance(&target.whole, &ray),
                        ray_distance(&target.pieces[hit.piece.triangle], &ray), 1e-10);
        }
    }
    col_shape_release(&target.whole);
}

static void test_a_vast_piece_touches_within_its_own_band(void **state) {
    (void)state;
    const col_vec corners[] = {{-1e8, 0, -1e8}, {1e8, 0, -1e8}, {0, 0, 1e8}};
    col_shape triangle = col_triangle(corners[0], corners[1], corners[2]);
    col_shape floors[3] = {triangle};
    assert_int_equal(col_mesh_create(corners, 3, (uint32_t[]){0, 1, 2}, 1, NULL, &floors[1]),
                     COL_OK);
    assert_int_equal(col_compound_create(&triangle, NULL, 1, &floors[2]), COL_OK);
    col_shape ball = col_sphere(0.01);
    ball.pose.position.y = 0.01 + 5e-8;
    for (int i = 0; i < 3; i++) {
        col_collision collision;
        assert_int_equal(col_collide(&ball, &floors[i], NULL, &collision), COL_OK);
        assert_true(collision.touching);
        col_shape_release(&floors[i]);
    }
}

static void test_no_seam_stops_a_shape_that_slides_on_a_flat_mesh(void **state) {
    (void)state;
    col_vec vertices[GRID * GRID];
    col_shape floor = terrain(vertices, 0);
    const col_shape sliders[] = {col_sphere(0.5), col_box(vec(0.7, 0.5, 0.2)),
                                 col_capsule(vec(-1, 0, 0), vec(1, 0, 0), 0.5)};
    for (int i = 0; i < property_rounds(300); i++) {
        floor.pose = any_pose(3, pow(10, random_between(0, 6)));
        col_shape slider = sliders[i % 3];
        col_pose resting = pose_at(vec(random_whole(2, 9), 0.5, random_between(2, 9)));
        slider.pose = pose_compose(&floor.pose, &resting);
        col_vec level = vec(random_between(-3, 3), 0, random_whole(-3, 3));
        assert_true(first_fraction(&slider, quat_rotate(floor.pose.rotation, level), &floor) == 2);
    }
    col_shape_release(&floor);
}

static void test_the_work_allowance_ends_a_query(void **state) {
    (void)state;
    col_shape mesh = any_mesh(2000, 1);
    col_work work = {.remaining = 1000};
    col_contact_result result;
    assert_int_equal(col_contact(&mesh, &mesh, &work, &result), COL_TOO_COMPLEX);
    assert_true(work.remaining > -1000);
    col_shape_release(&mesh);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_trees_agree_with_brute_force),
        cmocka_unit_test(test_no_ray_slips_through_a_vertex_or_an_edge),
        cmocka_unit_test(test_a_ray_that_ends_near_a_mesh_hits_as_its_triangle_does),
        cmocka_unit_test(test_a_vast_piece_touches_within_its_own_band),
        cmocka_unit_test(test_no_seam_stops_a_shape_that_slides_on_a_flat_mesh),
        cmocka_unit_test(test_the_work_allowance_ends_a_query),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
