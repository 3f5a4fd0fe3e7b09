/* Heightfields and scaled meshes answer as the mesh of the same triangles does. */
#include "core/math/pose.h"
#include "tests/unit/core/terrains.h"

enum { QUERIES_A_TERRAIN = 25 };

typedef struct comparison {
    const terrain *land;
    const col_shape *tried;
    const int64_t *numbers; /* its number for each triangle of the mesh; NULL if the same */
    double tolerance;
} comparison;

static col_vec point_on(const comparison *pair) {
    return pose_outward(&pair->land->mesh.pose, terrain_point(pair->land));
}

static void assert_same_piece(const comparison *pair, col_piece found, col_piece expected) {
    assert_int_equal(found.triangle,
                     pair->numbers ? pair->numbers[expected.triangle] : expected.triangle);
}

static col_ray any_ray(const comparison *pair) {
    static const col_vec AXES[] = {{1, 0, 0}, {0, -1, 0}, {0, 1, 0}, {0, 0, -1}};
    col_vec direction = any_direction(3);
    if (random_whole(0, 2) == 0) {
        direction = quat_rotate(pair->land->mesh.pose.rotation, AXES[random_whole(0, 3)]);
    }
    double distance = pow(10, random_between(-1, 3));
    col_vec aim = vec_add(point_on(pair), any_vector(3, random_whole(0, 1)));
    return (col_ray){vec_along(aim, direction, -distance), direction,
                     random_whole(0, 1) ? INFINITY : distance * random_between(0.5, 2)};
}

static void compare_rays(const comparison *pair) {
    col_ray ray = any_ray(pair);
    col_ray_hit expected;
    col_ray_hit found;
    bool any = false;
    assert_int_equal(col_raycast(&pair->land->mesh, &ray, NULL, &expected), COL_OK);
    assert_int_equal(col_raycast(pair->tried, &ray, NULL, &found), COL_OK);
    assert_int_equal(col_raycast_any(pair->tried, &ray, NULL, &any), COL_OK);
    assert_true(found.hit == expected.hit && any == expected.hit);
    assert_near(found.distance, expected.distance, pair->tolerance);
    /* Where many triangles meet, rounding may choose another of them. */
    if (expected.hit && found.distance == expected.distance) {
        assert_same_piece(pair, found.piece, expected.piece);
        assert_vec_near(found.normal, expected.normal, 0);
        assert_int_equal(found.back, expected.back);
    }
}

static col_shape any_probe(const comparison *pair) {
    int choice = random_whole(0, 11);
    col_shape probe = choice == 0   ? col_halfspace(any_direction(3), -20)
                      : choice == 1 ? any_mesh(3, 1)
                                    : any_specimen(GENERIC, 3).shape;
    probe.pose.position = vec_add(point_on(pair), any_vector(3, random_whole(0, 3) ? 3 : 40));
    return probe;
}

static void compare_contacts(const comparison *pair, const col_shape *probe) {
    col_contact_result expected;
    col_contact_result found;
    col_contact_result reversed;
    col_collision collision;
    assert_int_equal(col_contact(probe, &pair->land->mesh, NULL, &expected), COL_OK);
    assert_int_equal(col_contact(probe, pair->tried, NULL, &found), COL_OK);
    assert_int_equal(col_contact(pair->tried, probe, NULL, &reversed), COL_OK);
    assert_int_equal(col_collide(pair->tried, probe, NULL, &collision), COL_OK);
    assert_near(found.distance, expected.distance, pair->tolerance);
    assert_near(reversed.distance, expected.distance, pair->tolerance);
    assert_true(found.overlap == expected.overlap && collision.overlap == expected.overlap);
}

static void compare_sweeps(const comparison *pair, const col_shape *probe) {
    col_vec motion = any_vector(3, random_whole(0, 1) ? 2 : 60);
    col_vec backward = vec_negate(motion);
    col_sweep_hit expected;
    col_sweep_hit found;
    col_sweep_hit reversed;
    assert_int_equal(col_sweep(probe, &motion, &pair->land->mesh, NULL, NULL, &expected), COL_OK);
    assert_int_equal(col_sweep(probe, &motion, pair->tried, NULL, NULL, &found), COL_OK);
    assert_int_equal(col_sweep(pair->tried, &backward, probe, NULL, NULL, &reversed), COL_OK);
    assert_true(found.hit == expected.hit && reversed.hit == expected.hit);
    assert_near(found.fraction, expected.fraction, pair->tolerance);
    assert_near(reversed.fraction, expected.fraction, 1000 * pair->tolerance);
}

static void compare(terrain *land, col_shape *tried, const int64_t *numbers) {
    double range = random_whole(0, 3) ? 10 : 1e6;
    land->mesh.pose = tried->pose = random_whole(0, 1) ? any_pose(3, range) : pose_at(vec_all(0));
    comparison pair = {land, tried, numbers, 1e-10 + 1e-14 * range};
    for (int i = 0; i < QUERIES_A_TERRAIN; i++) {
        col_shape probe = any_probe(&pair);
        compare_rays(&pair);
        compare_rays(&pair);
        compare_contacts(&pair, &probe);
        compare_sweeps(&pair, &probe);
        col_shape_release(&probe);
    }
}

static terrain any_terrain(int round) {
    int most = round % 5 ? 20 : 70;
    col_grid grid = {(size_t)random_whole(2, most), (size_t)random_whole(2, most), 1, 1};
    if (random_whole(0, 2)) {
        grid.spacing_x = random_between(0.3, 4);
        grid.spacing_z = random_between(0.3, 4);
    }
    return terrain_of((terrain_kind)(round % TERRAIN_KINDS), grid);
}

static double any_factor(void) {
    double size = random_whole(0, 15) ? pow(10, random_between(-0.7, 1)) : 1e-3;
    return random_whole(0, 2) ? size : -size;
}

/* Some squash the heights so flat that dividing by the factor would overflow a float. */
static col_vec any_scale(void) {
    double x = any_factor();
    double y = random_whole(0, 7) ? any_factor() : 1e-60;
    return vec(x, y, any_factor());
}

static void a_heightfield_answers_as_its_mesh(void **state) {
    (void)state;
    for (int round = 0; round < property_rounds(40); round++) {
        terrain land = any_terrain(round);
        col_heightfield_info field = col_heightfield_describe(land.field.as.heightfield);
        col_mesh_info mesh = col_mesh_describe(land.mesh.as.mesh);
        assert_int_equal(field.triangle_count, mesh.triangle_count);
        assert_true(vec_equal(field.min, mesh.min) && vec_equal(field.max, mesh.max));
        compare(&land, &land.field, land.numbers);
        terrain_free(&land);
    }
}

static void a_scaled_surface_answers_as_a_mesh_of_scaled_vertices(void **state) {
    (void)state;
    for (int round = 0; round < property_rounds(16); round++) {
        terrain land = any_terrain(round);
        col_vec scale = any_scale();
        col_shape scaled_mesh;
        assert_int_equal(col_scaled_create(&land.mesh, scale, &scaled_mesh), COL_OK);
        terrain_scale(&land, scale);
        compare(&land, &land.field, land.numbers);
        compare(&land, &scaled_mesh, NULL);
        col_shape_release(&scaled_mesh);
        terrain_free(&land);
    }
}

static void a_heightfield_answers_alike_as_a_part(void **state) {
    (void)state;
    for (int round = 0; round < property_rounds(4); round++) {
        terrain land = any_terrain(round);
        terrain_scale(&land, any_scale());
        col_shape compound;
        assert_int_equal(col_compound_create(&land.field, NULL, 1, &compound), COL_OK);
        compare(&land, &compound, land.numbers);
        col_shape_release(&compound);
        terrain_free(&land);
    }
}

static int64_t work_of_contact(const col_shape *ball, const col_shape *ground) {
    col_work work = {.remaining = INT32_MAX};
    col_contact_result contact;
    assert_int_equal(col_contact(ball, ground, &work, &contact), COL_OK);
    return INT32_MAX - work.remaining;
}

static void an_uneven_scale_does_not_widen_the_search_for_the_nearest(void **state) {
    (void)state;
    const col_vec widening = {1000, 1, 1000};
    terrain land = terrain_of(ROUGH, (col_grid){60, 60, 0.001, 0.001});
    col_shape scaled_mesh;
    assert_int_equal(col_scaled_create(&land.mesh, widening, &scaled_mesh), COL_OK);
    terrain_scale(&land, widening);
    col_shape ball = col_sphere(0.5);
    ball.pose.position = vec(16, 6, 17);
    int64_t usual = work_of_contact(&ball, &land.mesh);
    assert_in_range(work_of_contact(&ball, &scaled_mesh), 1, 5 * usual);
    assert_in_range(work_of_contact(&ball, &land.field), 1, 5 * usual);
    col_shape_release(&scaled_mesh);
    terrain_free(&land);
}

/* Squashed to a speck, all of its triangles are in the ray's way. */
static void the_work_allowance_ends_a_ray_among_many_triangles(void **state) {
    (void)state;
    terrain land = terrain_of(ROUGH, (col_grid){60, 60, 1, 1});
    terrain_scale(&land, vec_all(1e-12));
    col_work work = {.remaining = 100};
    col_ray ray = {{1, 1, 0}, {0, -1, 0}, INFINITY};
    col_ray_hit hit;
    assert_int_equal(col_raycast(&land.field, &ray, &work, &hit), COL_TOO_COMPLEX);
    assert_true(work.remaining > -100);
    terrain_free(&land);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_heightfield_answers_as_its_mesh),
        cmocka_unit_test(a_scaled_surface_answers_as_a_mesh_of_scaled_vertices),
        cmocka_unit_test(a_heightfield_answers_alike_as_a_part),
        cmocka_unit_test(an_uneven_scale_does_not_widen_the_search_for_the_nearest),
        cmocka_unit_test(the_work_allowance_ends_a_ray_among_many_triangles),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
