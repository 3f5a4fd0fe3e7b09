/* Footing can hold the mover: ledges, fences and cliff edges count, and trims and seams do not. */
#include "tests/unit/core/referee/guarantees/cheater.h"
#include "tests/unit/core/referee/guarantees/fair_client.h"
#include "tests/unit/core/referee/guarantees/oracle.h"
#include "tests/unit/core/referee/guarantees/surfaces.h"

#define HALF_WIDTH 0.4

/* The hull meets a wall with a corner, so a ledge reaches only cos 30° of its width inside it. */
#define AMPLE 1.25

static void roll_min_ledge(trial *game) {
    game->settings.has_min_ledge = trial_chance(game, 0.5);
    game->settings.min_ledge = game->settings.has_min_ledge ? trial_roll(game, 0.02, 0.09) : 0;
}

/* From a seam of a tenth of a millimetre up to nearly a ledge. */
static double roll_trim_width(trial *game) {
    double widest = 0.9 * least_ledge(game);
    return trial_chance(game, 0.5) ? widest : trial_roll_scale(game, 1e-4, widest);
}

static void no_claims_climb_trims(trial *game) {
    roll_min_ledge(game);
    double width = roll_trim_width(game);
    build_floor(game);
    build_trimmed_wall(game, 5, width);
    trial_enter(game, vec(-HALF_WIDTH - width, 0, 0));
    expect_climb_limit(game, air_ceiling(game, 0));
}

static void no_claims_climb_flush_seams(trial *game) {
    build_floor(game);
    build_trimmed_wall(game, 5, 0);
    trial_enter(game, vec(-HALF_WIDTH, 0, 0));
    expect_climb_limit(game, air_ceiling(game, 0));
}

/* The wall goes on so far above the start that its top is out of reach. */
static void no_claims_hang_on_a_trim(trial *game) {
    roll_min_ledge(game);
    double width = roll_trim_width(game);
    build_trimmed_wall(game, 9, width);
    trial_enter(game, vec(-HALF_WIDTH - width, 4, 0));
    expect_fall(game, 2.5);
}

/* The ground's top is at height 0. The player comes to rest on it, and walks along z. */
static void expect_footing_at(trial *game, double x, const char *doing) {
    trial_finish_level(game);
    trial_enter(game, figure_lowered(game, vec(x, 0.1, trial_is_3d(game) ? -3 : 0), 1));
    double speed = trial_is_3d(game) ? trial_roll(game, 0, game->settings.max_speed) : 0;
    expect_footing(game, vec(0, 0, speed), doing);
}

static void expect_ledge_holds(trial *game, double width, const char *doing) {
    build_slope(game, M_PI / 2, -6, 6);
    build_beam(game, -width, -trial_roll(game, 0.02, 1), 0, 0);
    expect_footing_at(game, -HALF_WIDTH - 1e-4, doing);
}

static void a_ledge_wider_than_min_ledge_holds(trial *game) {
    roll_min_ledge(game);
    expect_ledge_holds(game, least_ledge(game) * trial_roll(game, AMPLE, 2), "on a ledge");
}

static void any_trim_holds_if_min_ledge_is_zero(trial *game) {
    game->settings.has_min_ledge = true;
    game->settings.min_ledge = 0;
    expect_ledge_holds(game, trial_roll(game, 0.01, 0.04), "on a trim");
}

static void the_top_of_a_fence_holds(trial *game) {
    roll_min_ledge(game);
    double half_thickness = trial_roll_scale(game, 0.001, 0.05);
    build_beam(game, -half_thickness, -4, half_thickness, 0);
    expect_footing_at(game, trial_roll(game, -0.3, 0.3), "on a fence");
}

/* Nothing keeps the mover from the rest of the cliff's top, so even the last centimetre counts. */
static void the_edge_of_a_cliff_holds(trial *game) {
    roll_min_ledge(game);
    build_beam(game, 0, -4, 4, 0);
    expect_footing_at(game, trial_roll_scale(game, 0.01, HALF_WIDTH) - HALF_WIDTH, "on a cliff");
}

/* Walks by `motion` into a wall with one step at its foot. Returns the greatest height reached. */
static double press_on_step(trial *game, double width) {
    build_floor(game);
    build_slope(game, M_PI / 2, 0, 6);
    build_beam(game, -width, 0, 0, game->settings.step_height * trial_roll(game, 0.7, 0.97));
    trial_enter(game, vec(-HALF_WIDTH - width - 0.02, 0, 0));
    double stride = trial_roll_scale(game, 0.01, 0.5);
    col_vec motion = vec(stride, -0.01, trial_chance(game, 0.5) ? stride / 2 : 0);
    double highest = 0;
    for (int i = 0; i < 40; i++) {
        trial_wait(game, game->interval);
        highest = greater(highest, trial_move(game, motion).position.y);
    }
    return highest;
}

static void motion_steps_onto_no_trim(trial *game) {
    roll_min_ledge(game);
    double width = roll_trim_width(game);
    double highest = press_on_step(game, width);
    trial_expect(game, highest <= SLACK, "rises by %.4f on a trim %.4f wide", highest, width);
}

static void motion_steps_onto_a_ledge(trial *game) {
    roll_min_ledge(game);
    double width = least_ledge(game) * trial_roll(game, AMPLE, 3);
    press_on_step(game, width);
    double resting = figure_lowered(game, vec(-HALF_WIDTH - SLACK, 1, 0), 2).y;
    trial_expect(game, game->position.y >= resting - 0.02,
                 "ends at height %.4f by a ledge %.4f wide, on which it would rest at %.4f",
                 game->position.y, width, resting);
}

int main(void) {
    const property properties[] = {
        {"no claims climb trims", no_claims_climb_trims, WITH_GRAVITY, .rounds = 16},
        {"no claims climb flush seams", no_claims_climb_flush_seams, WITH_GRAVITY, .rounds = 8},
        {"no claims hang on a trim", no_claims_hang_on_a_trim, WITH_GRAVITY, .rounds = 16},
        {"a ledge wider than min_ledge holds", a_ledge_wider_than_min_ledge_holds, WITH_GRAVITY,
         .rounds = 24},
        {"any trim holds if min_ledge is zero", any_trim_holds_if_min_ledge_is_zero, WITH_GRAVITY,
         .rounds = 16},
        {"the top of a fence holds", the_top_of_a_fence_holds, WITH_GRAVITY, .rounds = 24},
        {"the edge of a cliff holds", the_edge_of_a_cliff_holds, WITH_GRAVITY, .rounds = 24},
        {"motion steps onto no trim", motion_steps_onto_no_trim, WITH_GRAVITY, .rounds = 40},
        {"motion steps onto a ledge", motion_steps_onto_a_ledge, WITH_GRAVITY, .rounds = 40},
    };
    return run_properties(properties, sizeof properties / sizeof *properties);
}
