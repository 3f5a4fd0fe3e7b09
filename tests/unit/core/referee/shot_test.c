/* Shots along +x from the shooter's head, at a ball of radius 0.5 that crosses the line at 0.8. */
#include "tests/unit/core/referee/fixture.h"

#define EYE 1.5

static col_pose ball_at(double time) {
    return pose_at(vec(10, EYE, 10 * (time - 0.8)));
}

/* The time is then 1. */
static arena *open_range(void) {
    arena *place = open_floor(vec_all(0), NULL);
    arena_add(place, "ball", col_sphere(0.5), ball_at(0));
    for (int tick = 1; tick <= 4; tick++) {
        arena_tick(place, tick * 0.25);
        arena_place(place, "ball", ball_at(place->time), false);
    }
    return place;
}

static col_shot aimed(const arena *place, col_vec origin, double at) {
    col_shot shot = col_shot_default(PLAYER, arena_outward(place, origin),
                                     arena_direction(place, vec(1, 0, 0)));
    shot.target = "ball";
    shot.has_at = true;
    shot.at = place->clock_start + at;
    return shot;
}

static col_shot_result fire(const arena *place, col_shot shot) {
    col_shot_result result;
    require_ok(col_world_shoot(place->world, &shot, NULL, &result, NULL));
    return result;
}

static col_shot_result fire_at(const arena *place, double at) {
    return fire(place, aimed(place, vec(0, EYE, 0), at));
}

static col_reason fire_from(const arena *place, col_vec origin) {
    col_shot shot = aimed(place, origin, place->time);
    shot.target = NULL;
    return fire(place, shot).reason;
}

static void the_target_is_rewound_between_ticks(void **state) {
    (void)state;
    arena *place = open_range();
    col_shot_result result = fire_at(place, 0.83);
    assert_accepted(result);
    assert_false(result.clamped);
    assert_near(result.first.distance, 9.6, 1e-5);
    assert_vec_near(result.first.normal, arena_direction(place, vec(-0.8, 0, -0.6)), 1e-5);
}

static void a_miss_gives_its_distance(void **state) {
    (void)state;
    arena *place = open_range();
    col_shot shot = aimed(place, vec(0, EYE, 0), 1);
    col_shot_result result = fire(place, shot);
    assert_refused(result, COL_MISSED);
    assert_near(result.miss_distance, 1.5, 1e-5);
    shot.radius = 0.25;
    assert_near(fire(place, shot).miss_distance, 1.25, 1e-5);
    shot = aimed(place, vec(0, EYE, 0), 0.8);
    shot.ray.max_distance = 7;
    assert_near(fire(place, shot).miss_distance, 2.5, 1e-5);
}

static void the_time_is_clamped_both_ways(void **state) {
    (void)state;
    arena *place = open_range();
    const double cases[][2] = {{0.1, 0.5}, {5, 1}};
    for (int i = 0; i < 2; i++) {
        col_shot_result result = fire_at(place, cases[i][0]);
        assert_true(result.clamped);
        assert_near(result.at - place->clock_start, cases[i][1], 1e-6);
    }
    place = open_floor(vec_all(0), NULL);
    arena_tick(place, 0.1);
    assert_near(fire_at(place, -0.2).at, place->clock_start, 1e-6);
}

static void doors_and_existence_are_rewound(void **state) {
    (void)state;
    arena *place = open_range();
    arena_box(place, "door", vec(5, 0, -9), vec(6, 9, 9));
    require_ok(col_world_remove(place->world, "ball"));
    assert_accepted(fire_at(place, 0.7999));
    col_shot_result result = fire_at(place, 1);
    assert_refused(result, COL_MISSED);
    assert_false(result.has_miss_distance);
    assert_string_equal(result.first.piece.body, "door");
}

static void what_stands_in_front_occludes_unless_its_layer_is_left_out(void **state) {
    (void)state;
    arena *place = open_range();
    arena_place(place, "ball", ball_at(0.8), true);
    col_body fence = col_body_default("fence", col_box(vec(0.5, 9, 9)));
    fence.position.x = 5;
    fence.layer = "fences";
    arena_put(place, fence, false);
    col_shot shot = aimed(place, vec(0, EYE, 0), 1);
    col_shot_result result = fire(place, shot);
    assert_refused(result, COL_OCCLUDED);
    assert_string_equal(result.first.piece.body, "fence");
    shot.layers = col_world_layer(place->world, "default");
    assert_accepted(fire(place, shot));
}

static void a_hit_gives_the_epoch_that_the_body_had_then(void **state) {
    (void)state;
    arena *place = open_range();
    arena_tick(place, 1.1);
    arena_place(place, "ball", ball_at(0.8), true);
    assert_int_equal(fire_at(place, 0.8).epoch, 0);
    assert_int_equal(fire_at(place, 1.1).epoch, 1);
}

static void hitboxes_stand_in_for_the_shape(void **state) {
    (void)state;
    arena *place = open_range();
    col_shape parts[] = {col_sphere(0.1), col_sphere(0.3)};
    parts[1].pose.position.y = -0.5;
    col_shape hitboxes;
    require_ok(col_compound_create(parts, (const char *[]){"head", "chest"}, 2, &hitboxes));
    col_body ball = col_body_default("ball", col_sphere(0.5));
    ball.position = ball_at(0.8).position;
    ball.hitboxes = &hitboxes;
    arena_put(place, ball, true);
    col_shape_release(&hitboxes);
    assert_string_equal(fire_at(place, 1).first.piece.part, "head");
    assert_string_equal(fire(place, aimed(place, vec(0, 1, 0), 1)).first.piece.part, "chest");
    assert_near(fire(place, aimed(place, vec(0, EYE + 0.3, 0), 1)).miss_distance, 0.2, 1e-6);
}

static void a_thick_shot_is_not_stopped_by_a_wall_that_it_starts_in(void **state) {
    (void)state;
    arena *place = open_range();
    arena_box(place, "wall", vec(-9, 0, -1), vec(20, 9, -0.4));
    arena_place(place, "ball", ball_at(0.88), true);
    col_shot shot = aimed(place, vec(0, EYE, 0), 1);
    shot.radius = 0.5;
    col_shot_result result = fire(place, shot);
    assert_accepted(result);
    assert_near(result.first.distance, 9.4, 1e-6);
}

static void a_piercing_shot_lists_every_body(void **state) {
    (void)state;
    arena *place = open_range();
    arena_box(place, "wall", vec(12, 0, -9), vec(14, 9, 9));
    arena_place(place, "ball", ball_at(0.8), true);
    col_shot shot = aimed(place, vec(0, EYE, 0), 1);
    col_shot_result result;
    col_ray_hits hits = {0};
    require_ok(col_world_shoot(place->world, &shot, NULL, &result, &hits));
    assert_int_equal(hits.count, 2);
    assert_near(hits.items[0].exit_distance, 10.5, 1e-6);
    assert_string_equal(hits.items[1].piece.body, "wall");
    assert_near(hits.items[1].exit_distance, 14, 1e-6);
    col_free(hits.items);
}

static void the_origin_must_be_within_reach(void **state) {
    (void)state;
    arena *place = open_range();
    assert_int_equal(fire_from(place, vec(0.69, 1, 0)), COL_ACCEPTED);
    assert_int_equal(fire_from(place, vec(0.71, 1, 0)), COL_BAD_ORIGIN);
    col_shot shot = aimed(place, vec(2, EYE, 0), 0.8);
    assert_false(fire(place, shot).first.hit);
    shot.reach = 2;
    assert_accepted(fire(place, shot));
}

static void a_wall_cuts_off_the_origin_and_a_mover_does_not(void **state) {
    (void)state;
    arena *place = open_range();
    col_mover settings = col_mover_default(6);
    add_figure(place, "other", CAPSULE, vec(-0.5, 0, 0), &settings);
    arena_box(place, "wall", vec(0.45, 0, -9), vec(0.5, 9, 9));
    assert_int_equal(fire_from(place, vec(0.6, 1, 0)), COL_BAD_ORIGIN);
    assert_int_equal(fire_from(place, vec(-0.6, 1, 0)), COL_ACCEPTED);
}

static void the_origin_may_be_anywhere_that_it_passed_in_the_last_burst(void **state) {
    (void)state;
    arena *place = open_range();
    assert_accepted(arena_claim(place, vec(0, 0, 3)));
    arena_tick(place, 1.45);
    assert_int_equal(fire_from(place, vec(0, EYE, 0)), COL_ACCEPTED);
    assert_int_equal(fire_from(place, vec(0, EYE, 1.5)), COL_ACCEPTED);
    arena_tick(place, 1.55);
    assert_int_equal(fire_from(place, vec(0, EYE, 1.5)), COL_BAD_ORIGIN);
}

static void a_teleport_passes_nowhere(void **state) {
    (void)state;
    arena *place = open_range();
    arena_place(place, PLAYER, pose_at(vec(0, 0, 10)), true);
    assert_int_equal(fire_from(place, vec(0, EYE, 0)), COL_ACCEPTED);
    assert_int_equal(fire_from(place, vec(0, EYE, 5)), COL_BAD_ORIGIN);
}

static void a_shooter_that_is_no_mover_has_only_this_tick(void **state) {
    (void)state;
    arena *place = open_range();
    col_shot shot = aimed(place, ball_at(0.85).position, 1);
    shot.shooter = "ball";
    shot.target = NULL;
    assert_accepted(fire(place, shot));
    arena_tick(place, 1.01);
    assert_refused(fire(place, shot), COL_BAD_ORIGIN);
}

static void bad_shots_are_told_apart(void **state) {
    (void)state;
    arena *place = open_range();
    col_shot shot = aimed(place, vec(0, EYE, 0), 1);
    col_shot_result result;
    assert_int_equal(
        col_world_shoot(place->world, &shot, &(col_work){.remaining = 1}, &result, NULL),
        COL_TOO_COMPLEX);
    shot.radius = -1;
    assert_int_equal(col_world_shoot(place->world, &shot, NULL, &result, NULL), COL_INVALID);
    shot.shooter = "nobody";
    assert_int_equal(col_world_shoot(place->world, &shot, NULL, &result, NULL), COL_NOT_FOUND);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_target_is_rewound_between_ticks),
        cmocka_unit_test(a_miss_gives_its_distance),
        cmocka_unit_test(the_time_is_clamped_both_ways),
        cmocka_unit_test(doors_and_existence_are_rewound),
        cmocka_unit_test(what_stands_in_front_occludes_unless_its_layer_is_left_out),
        cmocka_unit_test(a_hit_gives_the_epoch_that_the_body_had_then),
        cmocka_unit_test(hitboxes_stand_in_for_the_shape),
        cmocka_unit_test(a_thick_shot_is_not_stopped_by_a_wall_that_it_starts_in),
        cmocka_unit_test(a_piercing_shot_lists_every_body),
        cmocka_unit_test(the_origin_must_be_within_reach),
        cmocka_unit_test(a_wall_cuts_off_the_origin_and_a_mover_does_not),
        cmocka_unit_test(the_origin_may_be_anywhere_that_it_passed_in_the_last_burst),
        cmocka_unit_test(a_teleport_passes_nowhere),
        cmocka_unit_test(a_shooter_that_is_no_mover_has_only_this_tick),
        cmocka_unit_test(bad_shots_are_told_apart),
    };
    return run_in_every_frame(tests, sizeof tests / sizeof *tests);
}
