/* No shooting from a hover: a client that goes silent in the air loses its shots, and no other. */
#include "tests/unit/core/referee/guarantees/cheater.h"
#include "tests/unit/core/referee/guarantees/fair_client.h"
#include "tests/unit/core/referee/guarantees/oracle.h"
#include "tests/unit/core/referee/guarantees/surfaces.h"

#define HOVER_HEIGHT 40.0

/* Longer than any of these movers may stay where it is in the air. */
#define LONG_SILENCE 2.5

static col_reason shoot(trial *game) {
    col_vec origin = arena_outward(&game->place, vec_add(game->position, vec(0, 0.5, 0)));
    col_shot shot = col_shot_default(PLAYER, origin, arena_direction(&game->place, vec(-1, 0, 0)));
    col_shot_result result;
    require_ok(col_world_shoot(game->place.world, &shot, NULL, &result, NULL));
    return result.reason;
}

static void expect_shot(trial *game, col_reason expected, const char *doing) {
    col_reason reason = shoot(game);
    trial_expect(game, reason == expected, "%s: the shot has reason %d, and not %d", doing,
                 (int)reason, (int)expected);
}

static void enter_high_up(trial *game) {
    build_floor(game);
    trial_enter(game, vec(0, HOVER_HEIGHT, 0));
}

static void teleport_aside(trial *game) {
    game->position.x += 1;
    arena_place(&game->place, PLAYER, pose_at(game->position), true);
}

/* Returns what it did. None of these is the server placing or moving it. */
static const char *claim_in_some_way(trial *game) {
    trial_wait(game, 0.05);
    switch ((int)trial_roll(game, 0, 4)) {
    case 0:
        teleport_aside(game);
        trial_claim(game, (col_claim){.to = game->position, .has_epoch = true, .epoch = 0});
        return "after a stale claim";
    case 1:
        trial_claim(game, (col_claim){.to = vec_add(game->position, vec(20, 0, 0))});
        return "after a correction";
    case 2:
        claim_fairly(game, game->position, "staying for a moment");
        arena_push(&game->place, vec(3, 0, 0), 0.2);
        return "after a claim and a push";
    default:
        claim_fairly(game, game->position, "staying for a moment");
        return "after a claim";
    }
}

static void a_silent_hoverer_cannot_shoot(trial *game) {
    enter_high_up(game);
    const char *doing = claim_in_some_way(game);
    expect_shot(game, COL_ACCEPTED, doing);
    trial_wait(game, LONG_SILENCE + trial_roll_scale(game, 0.01, 100));
    expect_shot(game, COL_BAD_ORIGIN, doing);
}

static bool may_stay(trial *game) {
    col_reason reason = arena_claim(&game->place, game->position).reason;
    trial_undo_tick(game);
    return reason != COL_AIRBORNE;
}

/* The cheater gets as high as it can, from the ground or the air, and then goes silent. */
static void shots_end_when_a_claim_to_stay_would_be_refused(trial *game) {
    build_floor(game);
    build_trimmed_wall(game, 9, 0.02);
    trial_enter(game, vec(-0.42, trial_chance(game, 0.3) ? 0 : trial_roll(game, 2, 5), 0));
    cheat(&(cheater){.game = game, .heading = vec(0.3, 1, 0)}, (int)trial_roll(game, 1, 4));
    for (int i = 0; i < 20; i++) {
        trial_wait(game, trial_roll(game, 0, 0.25));
        bool is_legal = may_stay(game);
        expect_shot(game, is_legal ? COL_ACCEPTED : COL_BAD_ORIGIN,
                    is_legal ? "where it may stay" : "where it may not stay");
    }
}

/* Returns why the rule does not bind the mover. */
static const char *enter_unbound(trial *game) {
    int exemption = (int)trial_roll(game, 0, 5);
    game->settings.enforce = exemption != 0;
    game->settings.flying = exemption == 1;
    enter_high_up(game);
    if (exemption == 2) {
        return "never having claimed";
    }
    claim_fairly(game, game->position, "staying for a moment");
    trial_wait(game, trial_roll(game, 0, LONG_SILENCE));
    if (exemption == 3) {
        teleport_aside(game);
        return "after a teleport";
    }
    if (exemption == 4) {
        trial_move(game, vec(0.1, 0, 0));
        return "after the server's own move";
    }
    return game->settings.flying ? "flying" : "without enforce";
}

static void a_mover_that_the_rule_does_not_bind_shoots_from_the_air(trial *game) {
    const char *doing = enter_unbound(game);
    trial_wait(game, LONG_SILENCE + trial_roll_scale(game, 0.01, 100));
    expect_shot(game, COL_ACCEPTED, doing);
}

/* Steep ground is no footing, but a claim to stay on it is legal. */
static void a_silent_mover_on_the_ground_shoots(trial *game) {
    double angle = trial_chance(game, 0.3) ? 0 : trial_roll(game, 0, 75) * DEGREE;
    build_slope(game, angle, -8, 8);
    trial_enter(game, figure_on_plane(game, slope_normal(angle), vec_all(0)));
    claim_fairly(game, game->position, "standing");
    trial_wait(game, trial_roll_scale(game, 0.1, 100));
    expect_shot(game, COL_ACCEPTED, "standing");
}

static void a_rider_shoots(trial *game) {
    build_slope(game, 0, -2, 2);
    trial_enter(game, vec_all(0));
    col_vec velocity = roll_vec(&game->chance, 4);
    velocity.z = trial_is_3d(game) ? velocity.z : 0;
    col_vec step = vec_scale(velocity, game->interval);
    while (game->place.time < LONG_SILENCE && !game->failed) {
        trial_wait(game, game->interval);
        shift_level(game, step);
        col_verdict ridden = trial_claim(game, (col_claim){.to = vec_add(game->position, step)});
        trial_expect(game, ridden.reason == COL_ACCEPTED, "the ride is refused for reason %d",
                     (int)ridden.reason);
        expect_shot(game, COL_ACCEPTED, "riding");
    }
}

int main(void) {
    const property properties[] = {
        {"a silent hoverer cannot shoot", a_silent_hoverer_cannot_shoot, WITH_GRAVITY,
         .rounds = 80},
        {"shots end when a claim to stay would be refused",
         shots_end_when_a_claim_to_stay_would_be_refused, WITH_GRAVITY, .rounds = 40},
        {"a mover that the rule does not bind shoots from the air",
         a_mover_that_the_rule_does_not_bind_shoots_from_the_air, ANY_GAME, .rounds = 120},
        {"a silent mover on the ground shoots", a_silent_mover_on_the_ground_shoots, WITH_GRAVITY,
         .rounds = 80},
        {"a rider shoots", a_rider_shoots, WITH_GRAVITY, .rounds = 24},
    };
    return run_properties(properties, sizeof properties / sizeof *properties);
}
