/* Random walls with openings of known width, and random clutter against sampled lines. */
#include "tests/unit/core/visibility/stage.h"

/* In grains: an opening that must let a line through, and one that must not. */
#define OPEN_HALF_WIDTH 10.1
#define SHUT_HALF_WIDTH 1.95

/* The target lies within this of the x axis, and walls reach farther. */
#define WALL_HALF 4.0

static stage any_stage(int round) {
    int dimensions = 2 + round % 2;
    col_pose outlook = any_pose(dimensions, round % 5 == 0 ? 1e6 : 10);
    if (round % 3 == 0) {
        outlook.rotation = quat_identity();
    }
    col_vec center = vec_add(vec(random_between(12, 40), 0, 0), any_vector(dimensions, 0.15));
    col_vec half = vec_add(vec_all(0.7), any_vector(3, 0.4));
    return stage_open(dimensions, outlook, center, half);
}

static col_shape made(col_status status, const col_shape *shape) {
    assert_int_equal(status, COL_OK);
    return *shape;
}

static col_shape hull_slab(int dimensions, col_vec half) {
    col_vec corners[8];
    for (int i = 0; i < 8; i++) {
        corners[i] =
            vec((i + 1) & 2 ? half.x : -half.x, i & 2 ? half.y : -half.y, i & 4 ? half.z : -half.z);
    }
    col_shape shape;
    return made(dimensions == 2 ? col_polygon_create(corners, 4, &shape)
                                : col_hull_create(corners, 8, &shape),
                &shape);
}

static col_shape mesh_slab(col_vec half, bool scaled) {
    col_vec reach = scaled ? vec_all(1) : half;
    const col_vec corners[] = {{0, -reach.y, -reach.z},
                               {0, reach.y, -reach.z},
                               {0, reach.y, reach.z},
                               {0, -reach.y, reach.z}};
    const uint32_t indices[] = {0, 1, 2, 0, 3, 2};
    col_shape mesh;
    made(col_mesh_create(corners, 4, indices, 2, NULL, &mesh), &mesh);
    if (!scaled) {
        return mesh;
    }
    col_shape shape;
    made(col_scaled_create(&mesh, vec(1, -half.y, half.z), &shape), &shape);
    col_shape_release(&mesh);
    return shape;
}

static col_shape heightfield_slab(col_vec half) {
    double heights[16];
    for (int i = 0; i < 16; i++) {
        heights[i] = i == 5 || i == 10 ? random_between(-half.x, half.x) : 0;
    }
    col_grid grid = {4, 4, 2 * half.y / 3, 2 * half.z / 3};
    col_shape shape;
    made(col_heightfield_create(&grid, heights, NULL, &shape), &shape);
    shape.pose = (col_pose){vec(0, -half.y, -half.z), col_quat_from_angle(M_PI / 2)};
    return shape;
}

static col_shape tiles_slab(col_vec half) {
    const bool solid[] = {true, false, true, true, false, true, true, true};
    col_shape shape;
    made(col_tiles_create(solid, 2, 4, half.x, half.y / 2, NULL, &shape), &shape);
    shape.pose.position = vec(-half.x, -half.y, 0);
    return shape;
}

static col_shape outline_slab(col_vec half, bool closed) {
    const col_vec points[] = {
        {0, -half.y, 0}, {half.x / 4, 0, 0}, {0, half.y, 0}, {half.x / 2, 0, 0}};
    col_shape shape;
    return made(closed ? col_polygon_create(points, 4, &shape)
                       : col_polyline_create(points, 3, NULL, &shape),
                &shape);
}

static col_shape in_a_compound(col_shape part) {
    col_shape shape;
    made(col_compound_create(&part, NULL, 1, &shape), &shape);
    col_shape_release(&part);
    return shape;
}

/* It fills its cross-section at x = 0, and nothing of it lies outside its box. */
static col_shape any_slab(int dimensions, col_vec half) {
    bool is_flat = dimensions == 2;
    half.z = is_flat ? 0 : half.z;
    switch (random_whole(0, 4)) {
    case 0:
        return is_flat ? col_2d(col_box(half)) : col_box(half);
    case 1:
        return hull_slab(dimensions, half);
    case 2:
        return is_flat ? tiles_slab(half) : heightfield_slab(half);
    default:
        return is_flat ? outline_slab(half, random_whole(0, 1))
                       : mesh_slab(half, random_whole(0, 1));
    }
}

/* Fills a rectangle at the depth x with bricks of any kind, split at random. */
static void lay_bricks(stage *scene, bounds wall, int splits) {
    if (splits == 0) {
        col_shape brick = any_slab(scene->dimensions, bounds_half(&wall));
        col_vec center = bounds_center(&wall);
        stage_add(scene, random_whole(0, 3) ? brick : in_a_compound(brick), pose_at(center));
        return;
    }
    bounds first = wall;
    bounds second = wall;
    col_vec cut = vec_between(wall.min, wall.max, random_between(0.1, 0.9));
    if (scene->dimensions == 2 || splits % 2) {
        first.max.y = second.min.y = cut.y;
    } else {
        first.max.z = second.min.z = cut.z;
    }
    lay_bricks(scene, first, splits - 1);
    lay_bricks(scene, second, splits - 1);
}

/* With an opening round the x axis: a slit, or in 3D also a square window. */
static void build_wall(stage *scene, double opening) {
    double x = random_between(0.5, 9);
    double half_depth = random_between(0.01, 0.3);
    double near = x - half_depth;
    double far = x + half_depth;
    double side = scene->dimensions == 2 ? 0 : WALL_HALF;
    lay_bricks(scene, (bounds){{near, opening, -side}, {far, WALL_HALF, side}}, random_whole(0, 4));
    lay_bricks(scene, (bounds){{near, -WALL_HALF, -side}, {far, -opening, side}}, 2);
    if (scene->dimensions == 3 && random_whole(0, 1)) {
        lay_bricks(scene, (bounds){{near, -opening, opening}, {far, opening, side}}, 0);
        lay_bricks(scene, (bounds){{near, -opening, -side}, {far, opening, -opening}}, 0);
    }
}

static void test_the_finest_slit_is_seen_and_a_crack_is_not(void **state) {
    (void)state;
    for (int round = 0; round < property_rounds(600); round++) {
        stage scene = any_stage(round);
        bool is_open = random_whole(0, 1);
        double grains = is_open ? OPEN_HALF_WIDTH : random_between(0.01, SHUT_HALF_WIDTH);
        for (int walls = random_whole(1, 2); walls > 0; walls--) {
            build_wall(&scene, grains * stage_grain(&scene));
        }
        if (stage_sees(&scene) != is_open) {
            fail_msg("round %d: an opening of %g grains", round, grains);
        }
        stage_close(&scene);
    }
}

/* Its outline across x is the circle of that radius, as seen along a line beside it. */
static void add_round_thing(stage *scene, col_vec center, double radius) {
    const col_pose along_x = {center, col_quat_from_angle(M_PI / 2)};
    const col_shape things[] = {col_sphere(radius),
                                col_capsule(vec(0, -1, 0), vec(0, 1, 0), radius),
                                col_cylinder(radius, 1), col_cone(radius, 1)};
    stage_add(scene, things[random_whole(0, scene->dimensions == 2 ? 1 : 3)], along_x);
}

/* Round things at different depths overlap on all sides of the x axis, and just leave it clear. */
static void test_a_pinhole_between_round_things(void **state) {
    (void)state;
    for (int round = 0; round < property_rounds(200); round++) {
        stage scene = any_stage(round);
        bool is_open = random_whole(0, 1);
        double opening = (is_open ? OPEN_HALF_WIDTH : SHUT_HALF_WIDTH) * stage_grain(&scene);
        int count = scene.dimensions == 2 ? 2 : random_whole(4, 6);
        for (int i = 0; i < count; i++) {
            double radius = random_between(2, 3);
            double angle = 2 * M_PI * i / count;
            col_vec outward = vec(0, cos(angle), scene.dimensions == 2 ? 0 : sin(angle));
            add_round_thing(&scene,
                            vec_along(vec(random_between(4.5, 6), 0, 0), outward, radius + opening),
                            radius);
        }
        if (stage_sees(&scene) != is_open) {
            fail_msg("round %d: the pinhole is %s", round, is_open ? "missed" : "seen through");
        }
        stage_close(&scene);
    }
}

/* No ball hides much, and they overlap by little where four meet. */
static void test_a_heap_of_balls_hides_until_one_is_taken_out(void **state) {
    (void)state;
    for (int round = 0; round < property_rounds(8); round++) {
        stage scene = stage_open_plain(3);
        bool has_hole = round % 2;
        double spacing = random_between(0.15, 0.4);
        for (int row = -7; row <= 7; row++) {
            for (int column = -4; column <= 4; column++) {
                col_vec center = vec(random_between(8, 8.01), row * spacing, column * spacing);
                if (!has_hole || row != 1 || column != 0) {
                    stage_add(&scene, col_sphere(0.73 * spacing), pose_at(center));
                }
            }
        }
        assert_int_equal(stage_sees(&scene), has_hole);
        stage_close(&scene);
    }
}

/* Some of it cuts through the box, and some lies behind. */
static void scatter_clutter(stage *scene, double distance) {
    for (int count = random_whole(1, scene->dimensions == 2 ? 5 : 14); count > 0; count--) {
        col_pose pose = any_pose(scene->dimensions, 2);
        pose.position.x =
            random_whole(0, 1) ? random_between(4, distance) : distance + random_between(-2, 1);
        int kind = random_whole(0, 9);
        if (kind == 0) {
            stage_add(scene, col_halfspace(vec(-1, 0, 0), 0), pose);
        } else if (kind < 4) {
            stage_add(scene, any_slab(scene->dimensions, vec(0.3, 1.5, 2)), pose);
        } else if (kind < 6) {
            add_round_thing(scene, pose.position, random_between(0.2, 1.5));
        } else {
            stage_add(scene, any_specimen(GENERIC, scene->dimensions).shape, pose);
        }
    }
}

/* By the world's own sweep of a ball that is as wide as the tolerance allows. */
static bool line_is_clear(const stage *scene, col_vec end) {
    col_shape ball = col_sphere(10 * stage_grain(scene));
    ball.dimensions = scene->dimensions;
    ball.pose.position = scene->outlook.position;
    col_vec motion = vec_sub(end, ball.pose.position);
    col_filter filter = {.layers = col_world_layer(scene->world, "scenery")};
    col_sweep_hit hit;
    assert_int_equal(
        col_world_sweep(scene->world, (col_probe){&ball, NULL}, &motion, &filter, NULL, &hit),
        COL_OK);
    return !hit.hit;
}

/* Most samples lie on the box's faces, edges and corners. */
static bool sampling_sees(const stage *scene, int samples) {
    for (int i = 0; i < samples; i++) {
        col_vec spread = vec_scale(any_vector(scene->dimensions, 1), 2.5);
        col_vec end =
            vec_add(bounds_center(&scene->box), vec_multiply(spread, bounds_half(&scene->box)));
        if (line_is_clear(scene, vec_min(vec_max(end, scene->box.min), scene->box.max))) {
            return true;
        }
    }
    return false;
}

static stage cluttered_stage(int round) {
    stage scene = any_stage(round);
    scatter_clutter(&scene, vec_distance(bounds_center(&scene.box), scene.outlook.position));
    return scene;
}

/* Lines run along faces and through corners, and things are flat, flush or in the eye's plane. */
static stage stage_on_a_grid(int round) {
    int dimensions = 2 + round % 2;
    col_vec center = vec_add(vec(9, 0, 0), vector_in(ON_GRID, dimensions, 1));
    stage scene = stage_open(dimensions, pose_at(vec_all(0)), center, vec_all(1));
    for (int count = random_whole(1, dimensions == 2 ? 12 : 70); count > 0; count--) {
        col_vec place = vec_add(vec(random_whole(7, 8), 0, 0), vector_in(ON_GRID, dimensions, 1));
        stage_add(&scene, any_specimen(ON_GRID, dimensions).shape, pose_at(place));
    }
    return scene;
}

static void compare_with_sampling(stage (*make_stage)(int round)) {
    int rounds = property_rounds(400);
    int left_out = 0;
    int unconfirmed = 0;
    for (int round = 0; round < rounds; round++) {
        stage scene = make_stage(round);
        if (stage_sees(&scene)) {
            unconfirmed += !sampling_sees(&scene, 5000);
        } else {
            left_out++;
            if (sampling_sees(&scene, 200)) {
                fail_msg("round %d: a target that can be seen is left out", round);
            }
        }
        stage_close(&scene);
    }
    assert_in_range(left_out, rounds / 5, 4 * rounds / 5);
    assert_in_range(unconfirmed, 0, rounds / 100);
}

static void test_clutter_hides_what_sampling_cannot_see(void **state) {
    (void)state;
    compare_with_sampling(cluttered_stage);
    compare_with_sampling(stage_on_a_grid);
}

/* Between the tolerances either answer is right, but bodies out of the way must not change it. */
static void test_an_answer_does_not_depend_on_the_trees(void **state) {
    (void)state;
    for (int round = 0; round < property_rounds(100); round++) {
        stage scene = any_stage(round);
        build_wall(&scene, random_between(2, 8) * stage_grain(&scene));
        bool before = stage_sees(&scene);
        for (int i = 0; i < 60; i++) {
            col_vec place = any_vector(scene.dimensions, 10);
            place.y = copysign(4, place.y);
            stage_add(&scene, col_sphere(0.5), pose_at(place));
        }
        col_world_commit(scene.world);
        assert_int_equal(col_world_begin_edit(scene.world), COL_OK);
        assert_int_equal(stage_sees(&scene), before);
        stage_close(&scene);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_the_finest_slit_is_seen_and_a_crack_is_not),
        cmocka_unit_test(test_a_pinhole_between_round_things),
        cmocka_unit_test(test_a_heap_of_balls_hides_until_one_is_taken_out),
        cmocka_unit_test(test_clutter_hides_what_sampling_cannot_see),
        cmocka_unit_test(test_an_answer_does_not_depend_on_the_trees),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
