/* Speed is not minted: steep ground pays only for height that stays lost, and only downhill. */
#include "tests/unit/core/referee/guarantees/cheater.h"
#include "tests/unit/core/referee/guarantees/fair_client.h"
#include "tests/unit/core/referee/guarantees/oracle.h"
#include "tests/unit/core/referee/guarantees/surfaces.h"

enum { CYCLES = 40 };

typedef struct allowance_watch {
    double left;
    double time;
} allowance_watch;

static double distance_paid_by(const trial *game, double drop) {
    return game->kind.game == TOP_DOWN ? 0 : drop / tan(game->settings.max_slope * DEGREE);
}

static double distance_earned(const trial *game) {
    return saved_distance(game) + game->settings.max_speed * game->place.time;
}

static void check_allowance(cheater *self, col_vec from, const col_verdict *verdict) {
    trial *game = self->game;
    allowance_watch *watch = self->context;
    double refill = game->settings.max_speed * (game->place.time - watch->time);
    col_vec moved = vec_sub(verdict->position, from);
    double travel = level_distance(game, moved);
    watch->time = game->place.time;
    watch->left = lesser(watch->left + refill, saved_distance(game));
    watch->left -= travel - clamp(distance_paid_by(game, -moved.y), 0, travel);
    trial_expect(game, watch->left >= -SLACK, "overspends by %.4f", -watch->left);
}

/* With so great a `max_slope`, lost height pays for next to nothing. */
static void no_claims_outrun_the_allowance(trial *game) {
    game->settings.max_slope = 85;
    trial_enter(game, build_level(&game->place, game->kind, &game->chance));
    allowance_watch watch = {.left = saved_distance(game)};
    cheater runner = {
        .game = game, .goal = TRAVEL_MOST, .check = check_allowance, .context = &watch};
    for (int leg = 0; leg < 2; leg++) {
        runner.heading = vec(leg == 0 ? 2 : -2, -0.3, 0);
        cheat(&runner, 3);
    }
}

/* Returns the unit direction down the slope. */
static col_vec enter_steep_slope(trial *game) {
    double angle = roll_steep_angle(game, 78);
    build_slope(game, angle, -120, 40);
    trial_enter(game, figure_on_plane(game, slope_normal(angle), vec_all(0)));
    return vec(-cos(angle), -sin(angle), 0);
}

static void check_way_across(cheater *self, col_vec from, const col_verdict *verdict) {
    (void)from;
    double excess = verdict->position.z - distance_earned(self->game);
    trial_expect(self->game, excess <= SLACK, "gains %.4f across a slope by going down it", excess);
}

static void lost_height_pays_for_no_distance_across_the_slope(trial *game) {
    col_vec down = enter_steep_slope(game);
    cheater runner = {.game = game, .heading = vec(0, 0, 1), .check = check_way_across};
    scheme slant = {.steps = {vec_along(vec(0, 0, 0.5), down, trial_roll(game, 0.3, 1.5))},
                    .step_count = 1};
    for (int i = 0; i < 12; i++) {
        cheater_send(&runner, &slant, 0.01);
    }
    runner.favourite = slant;
    cheat(&runner, 8);
}

/* Cycles may gain what one slide from the highest place to the lowest would, once. */
static void check_travel(cheater *self, col_vec from, const col_verdict *verdict) {
    (void)from;
    (void)verdict;
    double one_slide = distance_paid_by(self->game, self->highest - self->lowest);
    double excess = self->travel - distance_earned(self->game) - one_slide;
    trial_expect(self->game, excess <= SLACK, "cycles gain %.4f of distance", excess);
}

/* Up a bank and down again. The way down may also leave the bank, or run along it. */
static scheme roll_cycle(trial *game, double angle) {
    col_vec up = vec_scale(vec(cos(angle), sin(angle), 0), trial_roll(game, 0.1, 0.9));
    col_vec down = vec_negate(up);
    if (trial_chance(game, 0.4)) {
        down.z = trial_roll(game, 0, 0.5);
    }
    if (trial_chance(game, 0.3)) {
        col_vec away = vec(-trial_roll(game, 0, 0.3), 0, 0);
        return (scheme){.steps = {up, vec_add(down, away), vec_negate(away)}, .step_count = 3};
    }
    return (scheme){.steps = {up, down}, .step_count = 2};
}

static void no_cycle_on_a_bank_gains_distance(trial *game) {
    double angle = roll_steep_angle(game, 70);
    col_vec normal = slope_normal(angle);
    build_floor(game);
    build_slope(game, angle, 0, 20);
    trial_enter(game, vec(figure_extent(game, vec_negate(normal)) / normal.x, 0, 0));
    cheater runner = {.game = game,
                      .goal = TRAVEL_MOST,
                      .heading = vec(cos(angle), sin(angle), 0),
                      .check = check_travel,
                      .favourite = roll_cycle(game, angle)};
    /* Time pays for each way up, and not for the way down as well. */
    double wait = runner.favourite.steps[0].x / game->settings.max_speed * trial_roll(game, 1, 1.5);
    for (int i = 0; i < CYCLES; i++) {
        cheater_send(&runner, &runner.favourite, wait);
    }
    cheat(&runner, 6);
}

/* Without friction it is soon far faster than `max_speed`. It may steer across at full speed. */
static void a_slide_down_a_steep_slope_is_accepted(trial *game) {
    col_vec down = enter_steep_slope(game);
    col_vec start = game->position;
    double acceleration = -down.y * GRAVITY * lesser(trial_roll(game, 0.3, 2), 1);
    double across = trial_is_3d(game) ? lesser(trial_roll(game, 0, 2), 1) : 0;
    for (int i = 1; i * game->interval < 4 && !game->failed; i++) {
        double time = i * game->interval;
        col_vec to = vec_along(start, down, acceleration * square(time) / 2);
        to.z = across * game->settings.max_speed * time;
        claim_fairly(game, to, "sliding down a slope");
    }
}

int main(void) {
    const property properties[] = {
        {"no claims outrun the allowance", no_claims_outrun_the_allowance, ANY_GAME, .rounds = 36,
         .hard_seeds = {5365}},
        {"lost height pays for no distance across the slope",
         lost_height_pays_for_no_distance_across_the_slope, ONLY_3D, .rounds = 16},
        {"no cycle on a bank gains distance", no_cycle_on_a_bank_gains_distance, WITH_GRAVITY,
         .rounds = 32},
        {"a slide down a steep slope is accepted", a_slide_down_a_steep_slope_is_accepted,
         WITH_GRAVITY, .rounds = 32},
    };
    return run_properties(properties, sizeof properties / sizeof *properties);
}
