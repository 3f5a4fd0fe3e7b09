/* A turn is refused when, and only when, it goes too deep; and turns gain no depth or height. */
#include "tests/unit/core/referee/decks.h"
#include "tests/unit/core/referee/guarantees/oracle.h"
#include "tests/unit/core/referee/guarantees/room.h"
#include "tests/unit/core/referee/guarantees/surfaces.h"

/* No point of a figure is farther from its feet. */
#define LONGEST_ARM 1.9

enum { SAMPLES = 100 };

static col_quat roll_turn(trial *game, col_quat from) {
    col_vec axis = trial_chance(game, 0.3) ? vec(0, 1, 0) : roll_vec(&game->chance, 1);
    double angle = trial_roll_scale(game, 0.02, 3.1) * (trial_chance(game, 0.5) ? 1 : -1);
    return quat_multiply(turn_about(trial_is_3d(game) ? axis : vec(0, 0, 1), angle), from);
}

static col_verdict claim_turn(trial *game, col_vec to, col_quat rotation) {
    return trial_claim(game, (col_claim){.to = to, .rotation = &rotation});
}

static col_shape figure_at(const trial *game, col_quat rotation) {
    col_pose feet = pose_compose(&game->place.frame, &(col_pose){game->position, rotation});
    col_shape placed = game->figure;
    placed.pose = pose_compose(&feet, &game->figure.pose);
    return placed;
}

static double depth_at(const trial *game, col_quat rotation) {
    col_shape placed = figure_at(game, rotation);
    col_filter filter = col_filter_default();
    filter.layers = col_world_layer(game->place.world, "default");
    col_contacts found = {0};
    require_ok(col_world_contact(game->place.world, (col_probe){.shape = &placed}, 0, 1, &filter,
                                 NULL, &found));
    double depth = found.count > 0 ? -found.items[0].distance : 0;
    col_free(found.items);
    return depth;
}

static double deepest_in_turn(const trial *game, col_quat from, col_quat to) {
    double deepest = 0;
    for (int i = 1; i <= SAMPLES; i++) {
        col_pose between = pose_between(&(col_pose){.rotation = from}, &(col_pose){.rotation = to},
                                        (double)i / SAMPLES);
        deepest = greater(deepest, depth_at(game, between.rotation));
    }
    return deepest;
}

static void check_turn(trial *game) {
    col_quat from = arena_rotation(&game->place, PLAYER);
    col_quat to = roll_turn(game, from);
    double tolerance = game->settings.tolerance;
    double allowed = greater(tolerance, depth_at(game, from));
    double deepest = deepest_in_turn(game, from, to);
    double unseen = LONGEST_ARM * quat_angle_between(from, to) / SAMPLES;
    col_verdict verdict = claim_turn(game, game->position, to);
    bool accepted = verdict.reason == COL_ACCEPTED;
    trial_expect(game, accepted ? deepest <= allowed + SLACK : deepest + unseen >= tolerance,
                 "a turn %.4f deep, of %.4f allowed, gets reason %d", deepest, allowed,
                 (int)verdict.reason);
    col_quat now = arena_rotation(&game->place, PLAYER);
    trial_expect(game,
                 verdict.turned == accepted && (verdict.blocker == NULL) == accepted &&
                     quat_angle_between(now, accepted ? to : from) < 1e-9,
                 "the verdict and the body disagree");
}

static void a_turn_is_blocked_only_if_it_goes_too_deep(trial *game) {
    game->settings.flying = true;
    game->settings.turns = COL_TURNS_FREE;
    trial_enter(game, build_level(&game->place, game->kind, &game->chance));
    for (int i = 0; i < 12; i++) {
        trial_wait(game, 1);
        col_vec step = vec_add(roll_vec(&game->chance, 1.5), vec(0, -1, 0));
        trial_claim(game, (col_claim){.to = vec_add(game->position, step)});
        check_turn(game);
    }
}

/* How far the figure, as it is turned, reaches past a plane. */
static double reach_past(const trial *game, col_vec outward, double offset) {
    col_quat inward = quat_inverse(arena_rotation(&game->place, PLAYER));
    return vec_dot(game->position, outward) + figure_extent(game, quat_rotate(inward, outward)) -
           offset;
}

static double reach_past_room(const trial *game, const room *inside) {
    double most = 0;
    for (int i = 0; i < 2 * game->place.dimensions; i++) {
        col_vec axis = vec(i / 2 == 0, i / 2 == 1, i / 2 == 2);
        col_vec outward = i % 2 ? axis : vec_negate(axis);
        most = greater(
            most, reach_past(game, outward, vec_dot(i % 2 ? inside->max : inside->min, outward)));
    }
    return most;
}

/* It presses on, and rocks to and fro. Grinding over a fine mesh may take any amount of work. */
static void wriggle(trial *game, col_vec heading) {
    trial_wait(game, 0.1);
    col_vec step = vec_scale(vec_add(heading, roll_vec(&game->chance, 0.3)),
                             trial_roll_scale(game, 0.001, 0.5));
    col_quat rotation = roll_turn(game, arena_rotation(&game->place, PLAYER));
    col_claim claim = {.to = vec_add(game->position, step), .rotation = &rotation};
    game->position = arena_judge(&game->place, claim).position;
}

static void no_turns_work_a_way_into_a_wall(trial *game) {
    game->settings.flying = trial_chance(game, 0.7);
    game->settings.turns = COL_TURNS_FREE;
    sinking how = roll_sinking(game, GROWN_UNDER_CEILING);
    bool is_sunk = trial_chance(game, 0.6);
    room inside = is_sunk ? enter_room_sunk(game, how) : enter_room(game, 0);
    double limit = reach_past_room(game, &inside) + 2 * game->settings.tolerance;
    col_vec heading = how == GROWN_UNDER_CEILING ? vec(0.1, 1, 0) : vec(1, 0.1, 0);
    for (int i = 0; i < 150; i++) {
        wriggle(game, heading);
        double reach = reach_past_room(game, &inside);
        trial_expect(game, reach <= limit, "%s: it reaches %.4f out of the room, past %.4f",
                     is_sunk ? sinking_name(how) : "clear", reach, limit);
    }
}

static void no_turns_work_a_way_down_through_a_deck(trial *game) {
    game->settings.turns = COL_TURNS_FREE;
    add_deck(&game->place, "deck", roll_deck(&game->chance, 8, false), pose_at(vec_all(0)));
    trial_enter(game, vec_all(0));
    for (int i = 0; i < 100; i++) {
        wriggle(game, vec(-game->position.x / 8, i % 10 < 3 ? 2 : -1, -game->position.z / 8));
        double depth = reach_past(game, vec(0, -1, 0), 0);
        trial_expect(game, depth <= 2 * game->settings.tolerance, "it is %.4f deep", depth);
    }
}

static double center_height(const trial *game) {
    col_quat rotation = arena_rotation(&game->place, PLAYER);
    return game->position.y +
           quat_rotate(rotation, vec(0, game->kind.figure == SPHERE ? 0.4 : 0.9, 0)).y;
}

/* A figure's position is at its feet, so a jump on its head that ends upright would lift it. */
static void no_turns_gain_height(trial *game) {
    game->settings.turns = COL_TURNS_FREE;
    build_floor(game);
    trial_enter(game, vec_all(0));
    double standing = game->kind.figure == SPHERE ? 0.4 : 1.15;
    double limit = standing + game->settings.jump_height + 2 * game->settings.tolerance;
    for (int i = 0; i < 60; i++) {
        trial_wait(game, trial_chance(game, 0.5) ? 0.01 : 0.3);
        col_quat rotation = trial_chance(game, 0.3)
                                ? quat_identity()
                                : turn_about(vec(0, 0, 1), trial_roll(game, -3, 3));
        claim_turn(game, vec_add(game->position, vec(0, trial_roll(game, 0, 1), 0)), rotation);
        trial_expect(game, center_height(game) <= limit, "its centre is at %.3f, above %.3f",
                     center_height(game), limit);
    }
}

/* It steers, and the server's own controller moves a twin that is turned by hand. */
static void a_driver_who_keeps_clear_is_never_refused(trial *game) {
    game->settings.turns = game->kind.game == SIDE_ON ? COL_TURNS_FREE : COL_TURNS_UPRIGHT;
    trial_enter(game, build_level(&game->place, game->kind, &game->chance));
    arena_mover(&game->place, "twin", game->figure, game->position, &game->settings);
    col_vec axis = trial_is_3d(game) ? vec(0, 1, 0) : vec(0, 0, 1);
    double heading = 0;
    double falling = 0;
    for (int tick = 0; tick < 300 && !game->failed; tick++) {
        trial_wait(game, 1.0 / 30);
        col_quat rotation = turn_about(axis, heading);
        col_vec run = quat_rotate(rotation, vec(game->settings.max_speed / 30, 0, 0));
        falling += game->kind.game == TOP_DOWN ? 0 : GRAVITY / 900;
        run.y = game->kind.game == TOP_DOWN ? run.y : -falling;
        col_verdict moved = arena_move(&game->place, "twin", run);
        falling = moved.grounded ? 0 : falling;
        game->position = moved.position;
        double steered = heading + 0.1 * sin(tick / 20.0 + (double)game->seed);
        steered = game->kind.game == SIDE_ON ? clamp(steered, -0.3, 0.3) : steered;
        if (depth_at(game, turn_about(axis, steered)) < game->settings.tolerance / 2) {
            heading = steered;
        }
        rotation = turn_about(axis, heading);
        arena_place(&game->place, "twin", (col_pose){moved.position, rotation}, false);
        col_verdict verdict = claim_turn(game, moved.position, rotation);
        trial_expect(game, verdict.reason == COL_ACCEPTED, "refused for reason %d",
                     (int)verdict.reason);
    }
}

int main(void) {
    const property properties[] = {
        {"a turn is blocked only if it goes too deep", a_turn_is_blocked_only_if_it_goes_too_deep,
         ANY_GAME, .rounds = 48},
        {"no turns work a way into a wall", no_turns_work_a_way_into_a_wall, ANY_GAME,
         .rounds = 48},
        {"no turns work a way down through a deck", no_turns_work_a_way_down_through_a_deck,
         WITH_GRAVITY, .rounds = 24},
        {"no turns gain height", no_turns_gain_height, WITH_GRAVITY, .rounds = 40},
        {"a driver who keeps clear is never refused", a_driver_who_keeps_clear_is_never_refused,
         ANY_GAME, .rounds = 48},
    };
    return run_properties(properties, sizeof properties / sizeof *properties);
}
