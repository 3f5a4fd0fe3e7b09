/* Falls may meet drag: the air rule demands `glide_fall_speed` in the end, and never more. */
#include "tests/unit/core/referee/guarantees/cheater.h"
#include "tests/unit/core/referee/guarantees/fair_client.h"
#include "tests/unit/core/referee/guarantees/oracle.h"
#include "tests/unit/core/referee/guarantees/surfaces.h"

#define FALL_SECONDS 8.0

static void set_glide(trial *game, double speed) {
    game->settings.has_glide_fall_speed = true;
    game->settings.glide_fall_speed = speed;
}

/* In the open, or beside a wall with seams. There is no ground. */
static void enter_the_air(trial *game) {
    if (trial_chance(game, 0.5)) {
        build_slope(game, M_PI / 2, -500, 20);
    }
    trial_enter(game, vec(-0.4, 0, 0));
}

static double drop_with_linear_drag(double terminal, double time) {
    return terminal * time + square(terminal) / GRAVITY * expm1(-GRAVITY * time / terminal);
}

static double drop_with_quadratic_drag(double terminal, double time) {
    return square(terminal) / GRAVITY * log(cosh(GRAVITY * time / terminal));
}

/* It falls freely until it reaches the speed, and keeps to that. */
static double drop_with_speed_limit(double terminal, double time) {
    double speeding_up = lesser(time, terminal / GRAVITY);
    return GRAVITY * square(speeding_up) / 2 + terminal * (time - speeding_up);
}

static void fall_fairly(trial *game, double (*drop)(double terminal, double time), double terminal,
                        const char *doing) {
    enter_the_air(game);
    col_vec start = game->position;
    double drift = -game->settings.max_speed * clamp(trial_roll(game, -1, 2), 0, 1);
    for (int i = 1; i * game->interval < FALL_SECONDS && !game->failed; i++) {
        double time = i * game->interval;
        claim_fairly(game, vec_add(start, vec(drift * time, -drop(terminal, time), 0)), doing);
    }
}

static void a_quarter_of_terminal_speed_covers_drag(trial *game) {
    double terminal = trial_roll(game, 10, 55);
    set_glide(game, terminal / 4);
    bool is_linear = trial_chance(game, 0.5);
    fall_fairly(game, is_linear ? drop_with_linear_drag : drop_with_quadratic_drag, terminal,
                "falling against drag");
}

static void no_fall_faster_than_max_fall_speed_is_demanded(trial *game) {
    game->settings.max_fall_speed = trial_roll(game, 4, 30);
    fall_fairly(game, drop_with_speed_limit, game->settings.max_fall_speed,
                "falling at max_fall_speed");
}

/* It jumps, and opens the parachute at some time on the way down. */
static void a_parachute_is_accepted(trial *game) {
    double glide = trial_roll_scale(game, 0.5, 8);
    set_glide(game, glide);
    enter_the_air(game);
    double opens = (take_off_speed(game) + glide) / GRAVITY + trial_roll(game, 0.1, 1);
    fly_fairly(game, vec(0, take_off_speed(game), 0), opens, "before a parachute opens");
    col_vec velocity = vec(-trial_roll(game, 0, game->settings.max_speed), -glide, 0);
    walk_fairly(game, velocity, FALL_SECONDS, "under a parachute");
}

static void no_claims_fall_slower_than_the_glide(trial *game) {
    if (trial_chance(game, 0.7)) {
        set_glide(game, trial_roll_scale(game, 0.5, 15));
    }
    enter_the_air(game);
    expect_fall(game, 5);
}

int main(void) {
    const property properties[] = {
        {"a quarter of terminal speed covers drag", a_quarter_of_terminal_speed_covers_drag,
         WITH_GRAVITY, .rounds = 40},
        {"no fall faster than max_fall_speed is demanded",
         no_fall_faster_than_max_fall_speed_is_demanded, WITH_GRAVITY, .rounds = 24},
        {"a parachute is accepted", a_parachute_is_accepted, WITH_GRAVITY, .rounds = 40},
        {"no claims fall slower than the glide", no_claims_fall_slower_than_the_glide, WITH_GRAVITY,
         .rounds = 40},
    };
    return run_properties(properties, sizeof properties / sizeof *properties);
}
