/* Worked shots. The first ones go along +x, at a ball of radius 0.5 that crosses the line at 0.8.
 */
#include "tests/unit/core/referee/fixture.h"

#include <stdio.h>
#include <string.h>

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

/* ---- No shot passes a wall ---- */

static void add_person(arena *place, const char *id, col_vec position) {
    col_mover settings = col_mover_default(6);
    add_figure(place, id, CAPSULE, position, &settings);
}

/* One thin surface holds the floor and a wall at x = 5, which has the victim just behind it. */
static arena *open_walled_yard(int dimensions, double wall_height) {
    arena *place = open_empty(dimensions, GRAVITY);
    scenery built = {.place = place, .thin = true};
    scenery_tiles(&built, vec(-20, 0, -20), vec(20, 0, 20), vec(1, 1, 1));
    scenery_tiles(&built, vec(5, 0, -20), vec(5, wall_height, 20), vec(1, 1, 1));
    scenery_finish(&built);
    add_person(place, PLAYER, vec_all(0));
    add_person(place, "victim", vec(5.41, 0, 0));
    arena_tick(place, 0.1);
    return place;
}

static col_shot shot_toward(const arena *place, col_vec origin, col_vec aim, double radius) {
    col_shot shot = col_shot_default(PLAYER, arena_outward(place, origin),
                                     arena_direction(place, vec_sub(aim, origin)));
    shot.target = "victim";
    shot.radius = radius;
    return shot;
}

/* The ids, with spaces between. */
static const char *bodies_pierced(const arena *place, col_shot shot) {
    static char text[128];
    col_shot_result result;
    col_ray_hits hits = {0};
    require_ok(col_world_shoot(place->world, &shot, NULL, &result, &hits));
    text[0] = '\0';
    for (size_t i = 0; i < hits.count; i++) {
        size_t used = strlen(text);
        snprintf(text + used, sizeof text - used, "%s%s", i ? " " : "", hits.items[i].piece.body);
        assert_true(hits.items[i].exit_distance >= hits.items[i].distance);
    }
    col_free(hits.items);
    return text;
}

static void a_thick_shot_that_starts_in_the_floor_does_not_reach_through_the_wall(void **state) {
    (void)state;
    for (int dimensions = 2; dimensions <= 3; dimensions++) {
        arena *place = open_walled_yard(dimensions, 9);
        col_shot shot = shot_toward(place, vec(0, 0.3, 0), vec(5, 0.9, 0), 0.5);
        assert_refused(fire(place, shot), COL_OCCLUDED);
        assert_string_equal(bodies_pierced(place, shot), "surface victim");
        shot.target = NULL;
        shot.ray.max_distance = 4.8;
        col_shot_result result = fire(place, shot);
        assert_string_equal(result.first.piece.body, "surface");
        assert_near(arena_inward(place, result.first.point).x, 5, 1e-6);
        assert_string_equal(bodies_pierced(place, shot), "surface");
    }
}

static void a_thick_shot_strikes_the_part_that_shows_over_cover(void **state) {
    (void)state;
    for (int dimensions = 2; dimensions <= 3; dimensions++) {
        arena *place = open_walled_yard(dimensions, 1.1);
        col_shot_result result =
            fire(place, shot_toward(place, vec(0, 0.3, 0), vec(5, 0.9, 0), 0.6));
        assert_accepted(result);
        assert_true(arena_inward(place, result.first.point).y > 1.1);
    }
}

static arena *open_beside_a_wall(void) {
    arena *place = open_floor(vec_all(0), NULL);
    arena_box(place, "wall", vec(0.4, 0, -9), vec(0.5, 4, 9));
    add_person(place, "victim", vec(0.9, 0, 0));
    return place;
}

static void a_blow_does_not_land_through_a_wall_whichever_way_it_is_swung(void **state) {
    (void)state;
    arena *place = open_beside_a_wall();
    const col_vec aims[] = {{1, 1, 0}, {-1, 1, 0}, {0, 1, 1}, {0, 2, 0}};
    for (size_t i = 0; i < sizeof aims / sizeof *aims; i++) {
        col_shot shot = shot_toward(place, vec(0, 1, 0), aims[i], 0.6);
        shot.ray.max_distance = 1.5;
        col_shot_result result = fire(place, shot);
        assert_refused(result, COL_OCCLUDED);
        assert_string_equal(result.first.piece.body, "wall");
    }
}

static void a_hidden_bystander_does_not_shield_the_target(void **state) {
    (void)state;
    arena *place = open_beside_a_wall();
    arena_place(place, "victim", pose_at(vec(0, 0, 4)), true);
    add_person(place, "bystander", vec(0.9, 0, 2));
    col_shot shot = shot_toward(place, vec(0, 1, 0), vec(0, 1, 4), 0.6);
    assert_accepted(fire(place, shot));
    assert_string_equal(bodies_pierced(place, shot), "victim");
    shot.target = NULL;
    assert_string_equal(bodies_pierced(place, shot), "wall victim");
}

static void bodies_that_are_flush_do_not_hide_each_other(void **state) {
    (void)state;
    arena *place = open_floor(vec_all(0), NULL);
    arena_box(place, "left", vec(5, 0, -9), vec(6, 4, 0));
    arena_box(place, "right", vec(5, 0, 0), vec(6, 4, 9));
    col_shot shot = shot_toward(place, vec(0, 1, 0), vec(5, 1, 0), 0.5);
    shot.target = NULL;
    assert_near(fire(place, shot).first.distance, 4.5, 1e-6);
}

static void a_muzzle_that_touches_a_thin_wall_is_cut_off(void **state) {
    (void)state;
    for (int dimensions = 2; dimensions <= 3; dimensions++) {
        arena *place = open_walled_yard(dimensions, 9);
        arena_place(place, PLAYER, pose_at(vec(4.6, 0, 0)), true);
        col_shot shot = shot_toward(place, vec(5 - 8e-10, 1.6, 0), vec(6, 1.2, 0), 0);
        assert_refused(fire(place, shot), COL_BAD_ORIGIN);
    }
}

/* ---- Whoever shoots can be shot ---- */

static const col_vec HIDDEN = {0, 0, -1.2};
static const col_vec PEEKING = {0, 0, 0.1};

static arena *open_corner(bool enforce) {
    col_mover settings = col_mover_default(6);
    settings.enforce = enforce;
    arena *place = open_floor(HIDDEN, &settings);
    arena_box(place, "wall", vec(0.6, 0, -9), vec(0.9, 4, 0));
    add_person(place, "victim", vec(20, 0, 0.3));
    arena_tick(place, 1);
    return place;
}

static void peek_and_return(arena *place) {
    assert_accepted(arena_judge(place, (col_claim){.to = HIDDEN, .via = &PEEKING, .via_count = 1}));
}

static col_shot shot_round_the_corner(const arena *place) {
    return shot_toward(place, vec(0, EYE, 0.2), vec(20, 1.3, 0.3), 0);
}

static void a_peek_inside_one_tick_is_unexposed_for_as_long_as_it_is_remembered(void **state) {
    (void)state;
    arena *place = open_corner(true);
    peek_and_return(place);
    col_shot_result result = fire(place, shot_round_the_corner(place));
    assert_refused(result, COL_UNEXPOSED);
    assert_false(result.first.hit);
    assert_string_equal(bodies_pierced(place, shot_round_the_corner(place)), "");
    arena_tick(place, 1.4);
    assert_refused(fire(place, shot_round_the_corner(place)), COL_UNEXPOSED);
    arena_tick(place, 1.6);
    assert_refused(fire(place, shot_round_the_corner(place)), COL_BAD_ORIGIN);
}

static void a_peek_that_lasts_a_tick_is_exposed_even_after_a_breadth_walk_of_claims(void **state) {
    (void)state;
    arena *place = open_corner(true);
    assert_accepted(arena_claim(place, PEEKING));
    arena_tick(place, 1.03);
    for (int i = 0; i < 3000; i++) {
        assert_accepted(arena_claim(place, vec_add(HIDDEN, vec(i % 2 * 1e-5, 0, 0))));
    }
    arena_tick(place, 1.06);
    assert_accepted(fire(place, shot_round_the_corner(place)));
}

static void a_mover_that_is_only_watched_may_peek(void **state) {
    (void)state;
    arena *place = open_corner(false);
    peek_and_return(place);
    assert_accepted(fire(place, shot_round_the_corner(place)));
}

static void a_peek_may_hit_whoever_could_see_the_shooter(void **state) {
    (void)state;
    arena *place = open_corner(true);
    arena_place(place, "victim", pose_at(vec(2, 0, 6)), true);
    peek_and_return(place);
    assert_accepted(fire(place, shot_toward(place, vec(0, EYE, 0.2), vec(2, 1, 6), 0)));
}

static void a_piercing_shot_ends_where_its_shooter_could_not_be_seen(void **state) {
    (void)state;
    arena *place = open_corner(true);
    arena_box(place, "pane", vec(0.45, 0, 0), vec(0.46, 4, 1));
    peek_and_return(place);
    assert_string_equal(bodies_pierced(place, shot_round_the_corner(place)), "pane");
}

static void no_line_is_shown_across_a_teleport(void **state) {
    (void)state;
    arena *place = open_corner(true);
    arena_box(place, "far wall", vec(0.6, 0, 0.4), vec(0.9, 4, 9));
    arena_place(place, PLAYER, pose_at(PEEKING), true);
    assert_accepted(arena_claim(place, vec(0, 0, 2)));
    assert_refused(fire(place, shot_round_the_corner(place)), COL_UNEXPOSED);
}

/* ---- A shooter is taken as it saw itself ---- */

static void set_height(arena *place, double height) {
    col_mover settings = col_mover_default(6);
    col_shape shape = col_capsule(vec(0, 0.3, 0), vec(0, height - 0.3, 0), 0.3);
    arena_mover(place, PLAYER, shape, arena_position(place, PLAYER), &settings);
}

static void a_shot_just_before_a_crouch_clears_cover_wherever_the_tick_took_it(void **state) {
    (void)state;
    arena *place = open_range();
    arena_box(place, "cover", vec(0.32, 0, 1), vec(0.4, 1.15, 9));
    set_height(place, 0.6);
    assert_accepted(arena_claim(place, vec(-0.1, 0, 2)));
    assert_int_equal(fire_from(place, vec(0.5, EYE, 2)), COL_ACCEPTED);
    arena_tick(place, 1.6);
    assert_int_equal(fire_from(place, vec(0.5, EYE, 2)), COL_BAD_ORIGIN);
}

static void a_shape_that_does_not_fit_starts_no_clear_line(void **state) {
    (void)state;
    arena *place = open_range();
    scenery built = {.place = place, .thin = true};
    scenery_tiles(&built, vec(1, 0.7, -9), vec(9, 0.7, 9), vec(2, 1, 2));
    scenery_finish(&built);
    set_height(place, 0.6);
    assert_accepted(arena_claim(place, vec(2, 0, 0)));
    assert_int_equal(fire_from(place, vec(2, EYE, 0)), COL_BAD_ORIGIN);
    set_height(place, 1.8);
    assert_int_equal(fire_from(place, vec(2, EYE, 0)), COL_BAD_ORIGIN);
    assert_int_equal(fire_from(place, vec(2, 0.5, 0)), COL_ACCEPTED);
}

static void a_shooter_that_turns_keeps_its_earlier_heading_for_a_burst(void **state) {
    (void)state;
    arena *place = open_range();
    col_mover settings = col_mover_default(6);
    arena_mover(place, PLAYER, col_box(vec(3, 0.5, 0.5)), vec(0, 0.5, 0), &settings);
    for (int tick = 1; tick <= 40; tick++) {
        arena_tick(place, 1 + tick * 0.01);
        arena_place(place, PLAYER,
                    (col_pose){vec(0, 0.5, 0), turn_about(vec(0, 1, 0), tick * 0.04)}, false);
    }
    assert_int_equal(fire_from(place, vec(3.2, 0.5, 0)), COL_ACCEPTED);
    arena_tick(place, 2);
    assert_int_equal(fire_from(place, vec(3.2, 0.5, 0)), COL_BAD_ORIGIN);
}

static void a_shooter_that_is_sunk_may_still_fire(void **state) {
    (void)state;
    arena *place = open_range();
    set_height(place, 1.2);
    arena_box(place, "door", vec(0.05, 0, -9), vec(1, 9, 9));
    assert_int_equal(fire_from(place, vec(-0.3, 1, 0)), COL_ACCEPTED);
}

static void a_shooter_that_stays_sunk_may_fire_from_where_it_passed(void **state) {
    (void)state;
    arena *place = open_floor(vec(0, -0.3, 0), NULL);
    for (int tick = 1; tick <= 3; tick++) {
        arena_tick(place, tick * 0.1);
        arena_place(place, PLAYER, pose_at(vec(2 * tick, -0.3, 0)), false);
    }
    assert_int_equal(fire_from(place, vec(3, 1, 0)), COL_ACCEPTED);
}

static void a_head_that_was_through_a_roof_does_not_count_once_the_mover_is_clear(void **state) {
    (void)state;
    arena *place = open_floor(vec_all(0), NULL);
    arena_box(place, "roof", vec(1, 0.7, -9), vec(9, 0.75, 9));
    set_height(place, 0.6);
    assert_accepted(arena_claim(place, vec(2, 0, 0)));
    set_height(place, 1.8);
    arena_tick(place, 2);
    arena_place(place, PLAYER, pose_at(vec(-1, 0, 0)), true);
    assert_int_equal(fire_from(place, vec(2, EYE, 0)), COL_BAD_ORIGIN);
}

static void a_long_burst_of_many_ticks_keeps_its_oldest_places(void **state) {
    (void)state;
    col_mover settings = col_mover_default(6);
    settings.burst = 60;
    arena *place = open_floor(vec_all(0), &settings);
    for (int tick = 1; tick <= 2000; tick++) {
        arena_tick(place, tick * 0.01);
        arena_place(place, PLAYER, pose_at(vec(tick * 0.01, 0, 0)), false);
    }
    assert_int_equal(fire_from(place, vec(0, EYE, 0)), COL_ACCEPTED);
    assert_int_equal(fire_from(place, vec(18, EYE, 0)), COL_ACCEPTED);
    assert_int_equal(fire_from(place, vec(18, EYE, 1)), COL_BAD_ORIGIN);
}

static void an_earlier_life_lends_neither_places_nor_shapes(void **state) {
    (void)state;
    arena *place = open_range();
    require_ok(col_world_remove(place->world, PLAYER));
    col_mover settings = col_mover_default(6);
    add_figure(place, PLAYER, SPHERE, vec(0, 0, 5), &settings);
    assert_int_equal(fire_from(place, vec(0, 0.5, 5)), COL_ACCEPTED);
    assert_int_equal(fire_from(place, vec(0, 0.5, 0)), COL_BAD_ORIGIN);
    assert_int_equal(fire_from(place, vec(0, EYE, 5)), COL_BAD_ORIGIN);
}

static void a_body_that_has_just_stopped_being_a_mover_has_no_trail(void **state) {
    (void)state;
    arena *place = open_range();
    assert_accepted(arena_claim(place, vec(0, 0, 3)));
    arena_tick(place, 1.1);
    set_mover(place, NULL);
    assert_int_equal(fire_from(place, vec(0, EYE, 3)), COL_ACCEPTED);
    assert_int_equal(fire_from(place, vec(0, EYE, 0)), COL_BAD_ORIGIN);
}

static void a_lift_is_where_its_rider_saw_it(void **state) {
    (void)state;
    for (int dimensions = 2; dimensions <= 3; dimensions++) {
        arena *place = open_empty(dimensions, GRAVITY);
        arena_box(place, "lift", vec(-2, -0.2, -2), vec(2, 0, 2));
        add_person(place, PLAYER, vec_all(0));
        add_person(place, "victim", vec(10, -8.4, 0));
        for (int tick = 1; tick <= 20; tick++) {
            arena_tick(place, tick * 0.05);
            arena_place(place, "lift", pose_at(vec(0, -0.1 - 6 * place->time, 0)), false);
            assert_accepted(arena_claim(place, vec(0, -6 * place->time, 0)));
        }
        col_shot shot = shot_toward(place, vec(0, -4.5, 0), vec(10, -7.5, 0), 0);
        shot.has_at = true;
        shot.at = place->clock_start + 0.8;
        assert_accepted(fire(place, shot));
        shot.ray.direction = arena_direction(place, vec(0, -1, 0));
        assert_near(fire(place, shot).first.distance, 1.5, 1e-6);
    }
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
        cmocka_unit_test(a_thick_shot_that_starts_in_the_floor_does_not_reach_through_the_wall),
        cmocka_unit_test(a_thick_shot_strikes_the_part_that_shows_over_cover),
        cmocka_unit_test(a_blow_does_not_land_through_a_wall_whichever_way_it_is_swung),
        cmocka_unit_test(a_hidden_bystander_does_not_shield_the_target),
        cmocka_unit_test(bodies_that_are_flush_do_not_hide_each_other),
        cmocka_unit_test(a_muzzle_that_touches_a_thin_wall_is_cut_off),
        cmocka_unit_test(a_peek_inside_one_tick_is_unexposed_for_as_long_as_it_is_remembered),
        cmocka_unit_test(a_peek_that_lasts_a_tick_is_exposed_even_after_a_breadth_walk_of_claims),
        cmocka_unit_test(a_mover_that_is_only_watched_may_peek),
        cmocka_unit_test(a_peek_may_hit_whoever_could_see_the_shooter),
        cmocka_unit_test(a_piercing_shot_ends_where_its_shooter_could_not_be_seen),
        cmocka_unit_test(no_line_is_shown_across_a_teleport),
        cmocka_unit_test(a_shot_just_before_a_crouch_clears_cover_wherever_the_tick_took_it),
        cmocka_unit_test(a_shape_that_does_not_fit_starts_no_clear_line),
        cmocka_unit_test(a_shooter_that_turns_keeps_its_earlier_heading_for_a_burst),
        cmocka_unit_test(a_shooter_that_is_sunk_may_still_fire),
        cmocka_unit_test(a_shooter_that_stays_sunk_may_fire_from_where_it_passed),
        cmocka_unit_test(a_head_that_was_through_a_roof_does_not_count_once_the_mover_is_clear),
        cmocka_unit_test(a_long_burst_of_many_ticks_keeps_its_oldest_places),
        cmocka_unit_test(an_earlier_life_lends_neither_places_nor_shapes),
        cmocka_unit_test(a_body_that_has_just_stopped_being_a_mover_has_no_trail),
        cmocka_unit_test(a_lift_is_where_its_rider_saw_it),
    };
    return run_in_every_frame(tests, sizeof tests / sizeof *tests);
}
