/* Triggers. Events are written "+trigger:body" for an entry and "-trigger:body" for an exit. */
#include "tests/unit/core/referee/fixture.h"

#include <stdio.h>
#include <string.h>

/* Ends the changes of this tick, and begins the next. */
static const char *sense(arena *place) {
    static char text[256];
    col_events events = {0};
    require_ok(col_world_sense(place->world, NULL, &events));
    text[0] = '\0';
    for (size_t i = 0; i < events.count; i++) {
        const col_event *event = &events.items[i];
        size_t used = strlen(text);
        snprintf(text + used, sizeof text - used, "%s%c%s:%s", i ? " " : "",
                 event->enter ? '+' : '-', event->trigger, event->body);
    }
    col_free(events.items);
    arena_tick(place, place->time + 1);
    return text;
}

static col_body zone_at(const char *id, double x) {
    col_body zone = col_body_default(id, col_box(vec(0.1, 1, 1)));
    zone.position.x = x;
    zone.trigger = true;
    return zone;
}

static void add_ball(arena *place, const char *id, col_vec position) {
    arena_add(place, id, col_sphere(0.25), pose_at(position));
}

static void move_to(arena *place, const char *id, double x) {
    arena_place(place, id, pose_at(vec(x, 0, 0)), false);
}

/* A thin zone at the origin and a ball, with the first tick open. */
static arena *open_zone(double ball_x) {
    arena *place = open_empty(3, 0);
    arena_put(place, zone_at("zone", 0), false);
    add_ball(place, "ball", vec(ball_x, 0, 0));
    arena_tick(place, 1);
    return place;
}

static void the_first_tick_reports_who_is_inside_and_only_once(void **state) {
    (void)state;
    arena *place = open_zone(0);
    assert_string_equal(sense(place), "+zone:ball");
    assert_string_equal(sense(place), "");
    move_to(place, "ball", 0.3);
    assert_string_equal(sense(place), "");
    move_to(place, "ball", 0.4);
    assert_string_equal(sense(place), "-zone:ball");
}

static void a_fast_crossing_gives_both_events_in_order(void **state) {
    (void)state;
    arena *place = open_zone(50);
    arena_put(place, zone_at("a", -10), false);
    sense(place);
    move_to(place, "ball", -50);
    assert_string_equal(sense(place), "+zone:ball -zone:ball +a:ball -a:ball");
}

static void a_teleport_skips_what_lies_between(void **state) {
    (void)state;
    arena *place = open_zone(-5);
    arena_place(place, "ball", pose_at(vec(5, 0, 0)), true);
    assert_string_equal(sense(place), "");
    arena_place(place, "zone", pose_at(vec(9, 0, 0)), true);
    assert_string_equal(sense(place), "");
    arena_place(place, "ball", pose_at(vec(9, 0, 0)), true);
    assert_string_equal(sense(place), "+zone:ball");
}

/* The ball is in "zone". The id of "a" sorts before that one, and the id of "zz" after it. */
static arena *open_three_zones(int dimensions) {
    arena *place = open_empty(dimensions, 0);
    arena_put(place, zone_at("a", -10), false);
    arena_put(place, zone_at("zone", 0), false);
    arena_put(place, zone_at("zz", 10), false);
    add_ball(place, "ball", vec_all(0));
    arena_tick(place, 1);
    assert_string_equal(sense(place), "+zone:ball");
    return place;
}

static void teleport_to(arena *place, const char *id, double x) {
    arena_place(place, id, pose_at(vec(x, 0, 0)), true);
}

static void at_a_teleport_exits_come_first_whatever_the_ids(void **state) {
    (void)state;
    for (int dimensions = 2; dimensions <= 3; dimensions++) {
        arena *place = open_three_zones(dimensions);
        teleport_to(place, "ball", -10);
        assert_string_equal(sense(place), "-zone:ball +a:ball");
        teleport_to(place, "ball", 10);
        assert_string_equal(sense(place), "-a:ball +zz:ball");
        teleport_to(place, "ball", 0);
        teleport_to(place, "ball", -10);
        move_to(place, "ball", -20);
        assert_string_equal(sense(place), "-zz:ball +zone:ball -zone:ball +a:ball -a:ball");
    }
}

static void after_an_edit_exits_come_first(void **state) {
    (void)state;
    for (int dimensions = 2; dimensions <= 3; dimensions++) {
        arena *place = open_three_zones(dimensions);
        col_world_commit(place->world);
        require_ok(col_world_begin_edit(place->world));
        move_to(place, "ball", -10);
        arena_tick(place, place->time + 1);
        assert_string_equal(sense(place), "-zone:ball +a:ball");
    }
}

static void exits_come_first_when_triggers_jump_too(void **state) {
    (void)state;
    for (int dimensions = 2; dimensions <= 3; dimensions++) {
        arena *place = open_three_zones(dimensions);
        teleport_to(place, "a", 0);
        teleport_to(place, "zone", -10);
        assert_string_equal(sense(place), "-zone:ball +a:ball");
        teleport_to(place, "ball", 10);
        require_ok(col_world_remove(place->world, "a"));
        assert_string_equal(sense(place), "-a:ball +zz:ball");
    }
}

static void a_moving_trigger_sweeps_over_a_body(void **state) {
    (void)state;
    arena *place = open_zone(5);
    move_to(place, "zone", 10);
    assert_string_equal(sense(place), "+zone:ball -zone:ball");
    move_to(place, "zone", 30); /* the two move together */
    move_to(place, "ball", 25);
    assert_string_equal(sense(place), "");
}

static void a_turning_trigger_sweeps_over_a_body(void **state) {
    (void)state;
    for (int degrees = 5; degrees < 90; degrees += 4) {
        arena *place = open_empty(3, 0);
        col_body blade = zone_at("blade", 0);
        blade.shape = col_box(vec(20, 1, 0.01));
        arena_put(place, blade, false);
        col_quat bearing = turn_about(vec(0, 1, 0), degrees * M_PI / 180);
        add_ball(place, "ball", quat_rotate(bearing, vec(19, 0, 0)));
        arena_tick(place, 1);
        arena_place(place, "blade", (col_pose){vec_all(0), turn_about(vec(0, 1, 0), 2)}, false);
        assert_string_equal(sense(place), "+blade:ball -blade:ball");
    }
}

static void removal_gives_an_exit_and_creation_an_entry(void **state) {
    (void)state;
    arena *place = open_zone(0);
    sense(place);
    require_ok(col_world_remove(place->world, "ball"));
    assert_string_equal(sense(place), "-zone:ball");
    add_ball(place, "ball", vec_all(0));
    assert_string_equal(sense(place), "+zone:ball");
    require_ok(col_world_remove(place->world, "ball"));
    add_ball(place, "ball", vec_all(0));
    assert_string_equal(sense(place), "-zone:ball +zone:ball");
    require_ok(col_world_remove(place->world, "zone"));
    assert_string_equal(sense(place), "-zone:ball");
}

static void edits_are_reported_by_the_next_tick(void **state) {
    (void)state;
    arena *place = open_zone(5);
    sense(place);
    const char *const expected[] = {"+zone:ball", "-zone:ball"};
    for (int i = 0; i < 2; i++) {
        col_world_rollback(place->world);
        require_ok(col_world_begin_edit(place->world));
        move_to(place, "ball", -5 * i);
        arena_tick(place, place->time);
        assert_string_equal(sense(place), expected[i]);
    }
}

static void a_trigger_senses_its_layers_and_no_trigger(void **state) {
    (void)state;
    arena *place = open_zone(0);
    col_body picky = zone_at("picky", 0);
    picky.senses = (col_layer_names){true, (const char *[]){"players"}, 1};
    arena_put(place, picky, false);
    assert_string_equal(sense(place), "+zone:ball");
    col_body ball = col_body_default("ball", col_sphere(0.25));
    ball.layer = "players";
    arena_put(place, ball, false);
    assert_string_equal(sense(place), "+picky:ball");
    picky.trigger = false;
    arena_put(place, picky, false);
    assert_string_equal(sense(place), "-picky:ball +zone:picky");
}

static void claims_are_followed_along_their_path_and_only_as_far_as_allowed(void **state) {
    (void)state;
    arena *place = open_zone(50);
    col_mover settings = col_mover_default(6);
    arena_mover(place, PLAYER, col_sphere(0.25), vec(-1, 0, 0), &settings);
    sense(place);
    col_claim claim = {.to = vec(-1, 0, 0), .via = &(col_vec){0, 0, 0}, .via_count = 1};
    assert_accepted(arena_judge(place, claim));
    assert_string_equal(sense(place), "+zone:player -zone:player");
    arena_place(place, PLAYER, pose_at(vec(-5, 0, 0)), true);
    assert_refused(arena_claim(place, vec(0, 0, 0)), COL_TOO_FAST);
    assert_string_equal(sense(place), "");
}

static void a_body_that_passes_a_hollow_trigger_twice_is_reported_twice(void **state) {
    (void)state;
    arena *place = open_empty(3, 0);
    col_shape parts[] = {col_box(vec(0.1, 1, 1)), col_box(vec(0.1, 1, 1))};
    parts[1].pose.position.x = 5;
    col_body gates = zone_at("gates", 0);
    require_ok(col_compound_create(parts, NULL, 2, &gates.shape));
    arena_put(place, gates, false);
    col_shape_release(&gates.shape);
    add_ball(place, "ball", vec(-3, 0, 0));
    arena_tick(place, 1);
    move_to(place, "ball", 2.5);
    move_to(place, "ball", 9);
    assert_string_equal(sense(place), "+gates:ball -gates:ball +gates:ball -gates:ball");
}

static void each_separate_part_of_a_trigger_is_a_visit(void **state) {
    (void)state;
    arena *place = open_zone(-9);
    const double centers[] = {-4, 3, 5}; /* the last two meet */
    col_shape parts[3];
    for (int i = 0; i < 3; i++) {
        parts[i] = col_box(vec_all(1));
        parts[i].pose.position.x = centers[i];
    }
    col_body rooms = zone_at("rooms", 0);
    require_ok(col_compound_create(parts, NULL, 3, &rooms.shape));
    arena_put(place, rooms, false);
    col_shape_release(&rooms.shape);
    sense(place);
    move_to(place, "ball", 9);
    assert_string_equal(sense(place),
                        "+rooms:ball -rooms:ball +zone:ball -zone:ball +rooms:ball -rooms:ball");
    move_to(place, "ball", 3);
    assert_string_equal(sense(place), "+rooms:ball");
    move_to(place, "ball", -4);
    assert_string_equal(sense(place), "-rooms:ball +zone:ball -zone:ball +rooms:ball");
}

static void a_rollback_restores_who_is_inside(void **state) {
    (void)state;
    arena *place = open_zone(0);
    sense(place);
    move_to(place, "ball", 5);
    col_events events = {0};
    require_ok(col_world_sense(place->world, NULL, &events));
    assert_int_equal(events.count, 1);
    col_free(events.items);
    col_world_rollback(place->world);
    arena_tick(place, place->time);
    assert_string_equal(sense(place), "");
    move_to(place, "ball", 5);
    assert_string_equal(sense(place), "-zone:ball");
}

static void restored_occupants_are_not_reported_again(void **state) {
    (void)state;
    arena *place = open_zone(0);
    col_world_rollback(place->world);
    require_ok(col_world_begin_edit(place->world));
    require_ok(col_world_restore_occupant(place->world, "zone", "ball"));
    require_ok(col_world_restore_occupant(place->world, "zone", "gone"));
    arena_tick(place, 1);
    assert_string_equal(sense(place), "-zone:gone");
    col_pairs occupants = {0};
    require_ok(col_world_occupants(place->world, &occupants));
    assert_int_equal(occupants.count, 1);
    assert_string_equal(occupants.items[0].b, "ball");
    col_free(occupants.items);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_first_tick_reports_who_is_inside_and_only_once),
        cmocka_unit_test(a_fast_crossing_gives_both_events_in_order),
        cmocka_unit_test(a_teleport_skips_what_lies_between),
        cmocka_unit_test(at_a_teleport_exits_come_first_whatever_the_ids),
        cmocka_unit_test(after_an_edit_exits_come_first),
        cmocka_unit_test(exits_come_first_when_triggers_jump_too),
        cmocka_unit_test(a_moving_trigger_sweeps_over_a_body),
        cmocka_unit_test(a_turning_trigger_sweeps_over_a_body),
        cmocka_unit_test(removal_gives_an_exit_and_creation_an_entry),
        cmocka_unit_test(edits_are_reported_by_the_next_tick),
        cmocka_unit_test(a_trigger_senses_its_layers_and_no_trigger),
        cmocka_unit_test(claims_are_followed_along_their_path_and_only_as_far_as_allowed),
        cmocka_unit_test(a_body_that_passes_a_hollow_trigger_twice_is_reported_twice),
        cmocka_unit_test(each_separate_part_of_a_trigger_is_a_visit),
        cmocka_unit_test(a_rollback_restores_who_is_inside),
        cmocka_unit_test(restored_occupants_are_not_reported_again),
    };
    return run_in_every_frame(tests, sizeof tests / sizeof *tests);
}
