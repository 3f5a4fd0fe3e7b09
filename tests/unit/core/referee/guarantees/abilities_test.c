/* No use of further jumps, walls, ladders and pads, alone or in a cycle, gains more than its due.
 */
#include "tests/unit/core/referee/gifts.h"
#include "tests/unit/core/referee/guarantees/cheater.h"
#include "tests/unit/core/referee/guarantees/oracle.h"
#include "tests/unit/core/referee/guarantees/surfaces.h"

#define RIGHT_ANGLE (90 * DEGREE)

enum { CYCLES = 60 };

/* The highest that a mover may be: `base`, and `rate` more for each second. */
typedef struct height_limit {
    double base, rate;
} height_limit;

static uint32_t roll_jumps(trial *game, double least) {
    return (uint32_t)trial_roll(game, least, 4);
}

/* From footing at height 0, with all of the jumps that it has. */
static double height_of_all_jumps(const trial *game) {
    const col_mover *settings = &game->settings;
    return air_ceiling(game, 0) +
           (settings->air_jumps + settings->wall_jumps) * settings->jump_height;
}

static void check_height(cheater *self, col_vec from, const col_verdict *verdict) {
    (void)from;
    const height_limit *limit = self->context;
    double excess = verdict->position.y - limit->base - limit->rate * self->game->place.time;
    trial_expect(self->game, verdict->reason != COL_ACCEPTED || excess <= SLACK, "is %.4f too high",
                 excess);
}

/* Goes up greedily, and in turn by cycles that dip or step aside. Returns the height reached. */
static double climb_by_any_means(trial *game, height_limit limit) {
    cheater climber = {
        .game = game, .heading = vec(0.3, 1, 0), .check = check_height, .context = &limit};
    for (int round = 0; round < 3; round++) {
        cheat(&climber, 3);
        col_vec away = vec(-trial_roll(game, 0, 1.5), -trial_roll_scale(game, 0.01, 3), 0);
        scheme cycle = {.steps = {away, vec_negate(away), vec(0, trial_roll(game, 0.1, 1), 0)},
                        .step_count = 3};
        double wait = trial_roll_scale(game, 0.02, 0.6);
        for (int i = 0; i < CYCLES / 3; i++) {
            cheater_send(&climber, &cycle, wait);
        }
    }
    return climber.highest;
}

static void enter_by_wall(trial *game, double height) {
    build_slope(game, RIGHT_ANGLE, -400, 400);
    trial_enter(game, vec(-figure_extent(game, vec(1, 0, 0)) - 0.01, height, 0));
}

static void air_jumps_gain_their_height_once(trial *game) {
    game->settings.air_jumps = roll_jumps(game, 1);
    build_floor(game);
    trial_enter(game, vec_all(0));
    double highest = climb_by_any_means(game, (height_limit){height_of_all_jumps(game), 0});
    trial_expect(game, highest > air_ceiling(game, 0) + 0.1, "never uses an air jump");
}

static void wall_jumps_and_slides_gain_their_height_once(trial *game) {
    game->settings.air_jumps = roll_jumps(game, 0);
    game->settings.wall_jumps = roll_jumps(game, 1);
    game->settings.has_wall_slide_speed = trial_chance(game, 0.7);
    game->settings.wall_slide_speed = greater(trial_roll(game, -2, 2), 0);
    build_floor(game);
    enter_by_wall(game, 0);
    double highest = climb_by_any_means(game, (height_limit){height_of_all_jumps(game), 0});
    trial_expect(game, highest > air_ceiling(game, 0) + 0.1, "never uses a further jump");
}

static void the_seams_of_a_floor_are_no_wall(trial *game) {
    game->settings.wall_jumps = 3;
    build_floor(game);
    trial_enter(game, vec_all(0));
    expect_climb_limit(game, air_ceiling(game, 0) + game->settings.tolerance);
}

static void a_bank_is_worth_top_speed_once_in_all_jumps(trial *game) {
    game->settings.air_jumps = roll_jumps(game, 0);
    game->settings.wall_jumps = roll_jumps(game, 1);
    build_floor(game);
    build_slope(game, roll_steep_angle(game, 80), 0, 60);
    trial_enter(game, vec(-1, 0, 0));
    double bank = height_of_launch(game->settings.max_speed) + game->settings.tolerance;
    climb_by_any_means(game, (height_limit){height_of_all_jumps(game) + bank, 0});
}

/* Each jump may hang for `burst`, and the rest of the time is best shared out among them. */
static void check_fall(cheater *self, col_vec from, const col_verdict *verdict) {
    (void)from;
    trial *game = self->game;
    double jumps = 1 + game->settings.air_jumps;
    double limit = jumps * air_ceiling(game, game->place.time / jumps - 0.2);
    trial_expect(game, verdict->reason != COL_ACCEPTED || verdict->position.y <= limit + SLACK,
                 "hangs %.4f too high", verdict->position.y - limit);
}

static void air_jumps_end_in_a_fall(trial *game) {
    game->settings.air_jumps = roll_jumps(game, 1);
    trial_enter(game, vec_all(0));
    cheater hanger = {
        .game = game, .goal = GO_FAR_ALLOWED, .heading = vec(0, 1, 0), .check = check_fall};
    scheme stay = {.step_count = 1};
    while (game->place.time < 10 && !game->failed) {
        cheat(&hanger, 1);
        cheater_send(&hanger, &stay, trial_roll_scale(game, 0.01, 1));
    }
}

static void a_slide_is_no_slower_than_its_speed(trial *game) {
    double speed = trial_roll(game, 0.5, 3);
    game->settings.has_wall_slide_speed = true;
    game->settings.wall_slide_speed = speed;
    enter_by_wall(game, 0);
    /* It may be late once as it slides, and once more as it lets go. */
    double hang = 2 * game->settings.burst + (take_off_speed(game) + 2 * speed) / GRAVITY;
    height_limit limit = {air_ceiling(game, 0) + speed * hang, -speed};
    cheater hanger = {.game = game,
                      .goal = GO_FAR_ALLOWED,
                      .heading = vec(0.3, 1, 0),
                      .check = check_height,
                      .context = &limit};
    while (game->place.time < 8 && !game->failed) {
        cheat(&hanger, 1);
        cheater_send(&hanger, &(scheme){.step_count = 1}, game->interval);
    }
}

static void height_lost_on_a_wall_stays_lost(trial *game) {
    game->settings.has_wall_slide_speed = true;
    enter_by_wall(game, 0);
    cheater faller = {.game = game};
    for (int i = 0; i < 40; i++) {
        cheater_send(&faller, &(scheme){.steps = {vec(0, i < 20 ? -0.5 : 0, 0)}, .step_count = 1},
                     0.1);
    }
    climb_by_any_means(game, (height_limit){-10 + 2 * game->settings.tolerance, 0});
}

/* Rungs with gaps between them, so that it leaves and enters zones all the way up. */
static void build_ladders(trial *game, double speed) {
    double length = trial_roll(game, 2, 30);
    double gap = trial_roll(game, 0, 2.5);
    for (int i = 0; i < 20; i++) {
        char id[] = {'l', (char)('a' + i), 0};
        double foot = i * (length + gap);
        add_ladder(&game->place, id, vec(-0.5, foot, -9), vec(60, foot + length, 9), speed);
    }
}

/* It may take hold at the top of its jumps from the floor, and use them all again from there. */
static void no_cycle_climbs_faster_than_the_ladder(trial *game) {
    double speed = trial_roll(game, 0.3, 3.5);
    if (trial_chance(game, 0.6)) {
        game->settings.air_jumps = roll_jumps(game, 0);
        game->settings.wall_jumps = roll_jumps(game, 0);
        game->settings.has_wall_slide_speed = trial_chance(game, 0.5);
    }
    build_floor(game);
    build_ladders(game, speed);
    enter_by_wall(game, 0);
    double saved = speed * game->settings.burst;
    climb_by_any_means(game, (height_limit){2 * height_of_all_jumps(game) + saved, speed});
}

static void jumps_in_a_ladder_gain_one_height_in_all(trial *game) {
    double speed = trial_roll(game, 0, 3.5);
    build_floor(game);
    add_ladder(&game->place, "water", vec(-90, -1, -90), vec(90, 900, 90), speed);
    trial_enter(game, vec_all(0));
    double saved = speed * game->settings.burst;
    climb_by_any_means(
        game, (height_limit){air_ceiling(game, 0) + saved + game->settings.tolerance, speed});
}

/* It is never out of the zone, so it has no other footing to arrive from. */
static void further_jumps_in_a_ladder_count_once(trial *game) {
    double speed = trial_chance(game, 0.5) ? 0 : trial_roll(game, 0, 0.5);
    game->settings.air_jumps = roll_jumps(game, 0);
    game->settings.wall_jumps = roll_jumps(game, game->settings.air_jumps == 0);
    build_floor(game);
    add_ladder(&game->place, "water", vec(-900, -1, -900), vec(900, 900, 900), speed);
    enter_by_wall(game, 0);
    double slack = speed * game->settings.burst + game->settings.tolerance;
    height_limit limit = {height_of_all_jumps(game) + slack, speed};
    cheater creeper = {.game = game, .check = check_height, .context = &limit};
    for (int i = 0; i < CYCLES; i++) {
        cheater_send(&creeper, &(scheme){.steps = {vec(0, 0.3, 0)}, .step_count = 1}, 0.05);
    }
    climb_by_any_means(game, limit);
}

static void a_ladder_behind_a_wall_is_no_help(trial *game) {
    build_floor(game);
    build_beam(game, 0, 0, 0.2, 90);
    add_ladder(&game->place, "ladder", vec(0.25, 0, -9), vec(1, 90, 9), 3);
    trial_enter(game, vec(-1, 0, 0));
    climb_by_any_means(game, (height_limit){air_ceiling(game, 0), 0});
}

static void no_cycle_of_pad_wall_and_ladder_beats_one_launch(trial *game) {
    col_launch launch = {vec(0, trial_roll(game, 5, 16), 0), trial_roll(game, 0, 1)};
    game->settings.air_jumps = roll_jumps(game, 0);
    game->settings.wall_jumps = roll_jumps(game, 0);
    bool has_ladder = trial_chance(game, 0.5);
    build_floor(game);
    add_pad(&game->place, "pad", vec(-3, 0, -9), vec(0, 0.1, 9), launch);
    if (has_ladder) {
        build_ladders(game, 0);
    }
    enter_by_wall(game, 0);
    double further = height_of_all_jumps(game) - air_ceiling(game, 0);
    double half_frame = launch.velocity.y / 120;
    double flown = half_frame + height_of_launch(launch.velocity.y);
    double top =
        0.1 + greater(flown, game->settings.jump_height) + game->settings.tolerance + further;
    climb_by_any_means(game, (height_limit){top + (has_ladder ? height_of_all_jumps(game) : 0), 0});
}

static void check_run(cheater *self, col_vec from, const col_verdict *verdict) {
    (void)from;
    const col_launch *launch = self->context;
    trial *game = self->game;
    double limit = saved_distance(game) + game->settings.max_speed * game->place.time +
                   launch->velocity.x * (launch->seconds + game->place.time);
    trial_expect(game, verdict->position.x <= limit + SLACK, "runs %.4f too far",
                 verdict->position.x - limit);
}

static void a_row_of_pads_pushes_no_faster_than_one(trial *game) {
    col_launch launch = {vec(trial_roll(game, 2, 20), 0, 0), trial_roll(game, 0.1, 1)};
    for (int i = 0; i < 26; i++) {
        char id[] = {'p', (char)('a' + i), 0};
        add_pad(&game->place, id, vec(3 * i, -50, -50), vec(3 * i + 1, 50, 50), launch);
    }
    trial_enter(game, vec_all(0));
    cheater runner = {
        .game = game, .heading = vec(4, 0, 0), .check = check_run, .context = &launch};
    cheat(&runner, 8);
}

/* The pad is out of reach, or behind a wall, and each claim goes right through it. */
static void a_pad_that_is_not_reached_gives_nothing(trial *game) {
    bool is_walled = trial_chance(game, 0.5);
    double far = 2 * saved_distance(game) + 8;
    col_launch launch = {vec(is_walled ? -20 : 20, 0, 0), 2};
    add_pad(&game->place, "pad", vec(is_walled ? 4 : far, -50, -50), vec(far + 1, 50, 50), launch);
    if (is_walled) {
        build_beam(game, 0.5, -50, 0.6, 50);
    }
    trial_enter(game, vec_all(0));
    trial_wait(game, 0.1);
    trial_claim(game, (col_claim){.to = vec(far + 5, 0, 0)});
    trial_claim(game, (col_claim){.to = vec(is_walled ? -30 : 30, 0, 0)});
    trial_expect(game, fabs(game->position.x) <= saved_distance(game) + SLACK, "gets to %.4f",
                 game->position.x);
}

int main(void) {
    const property properties[] = {
        {"air jumps gain their height once", air_jumps_gain_their_height_once, WITH_GRAVITY,
         .rounds = 8},
        {"wall jumps and slides gain their height once",
         wall_jumps_and_slides_gain_their_height_once, WITH_GRAVITY, .rounds = 8},
        {"the seams of a floor are no wall", the_seams_of_a_floor_are_no_wall, WITH_GRAVITY,
         .rounds = 8},
        {"a bank is worth top speed once in all jumps", a_bank_is_worth_top_speed_once_in_all_jumps,
         WITH_GRAVITY, .rounds = 8},
        {"air jumps end in a fall", air_jumps_end_in_a_fall, WITH_GRAVITY, .rounds = 8},
        {"a slide is no slower than its speed", a_slide_is_no_slower_than_its_speed, WITH_GRAVITY,
         .rounds = 8},
        {"height lost on a wall stays lost", height_lost_on_a_wall_stays_lost, WITH_GRAVITY,
         .rounds = 8},
        {"no cycle climbs faster than the ladder", no_cycle_climbs_faster_than_the_ladder,
         WITH_GRAVITY, .rounds = 12},
        {"jumps in a ladder gain one height in all", jumps_in_a_ladder_gain_one_height_in_all,
         WITH_GRAVITY, .rounds = 8},
        {"further jumps in a ladder count once", further_jumps_in_a_ladder_count_once, WITH_GRAVITY,
         .rounds = 12},
        {"a ladder behind a wall is no help", a_ladder_behind_a_wall_is_no_help, WITH_GRAVITY,
         .rounds = 8},
        {"no cycle of pad, wall and ladder beats one launch",
         no_cycle_of_pad_wall_and_ladder_beats_one_launch, WITH_GRAVITY, .rounds = 12},
        {"a row of pads pushes no faster than one", a_row_of_pads_pushes_no_faster_than_one,
         ANY_GAME, .rounds = 9},
        {"a pad that is not reached gives nothing", a_pad_that_is_not_reached_gives_nothing,
         ANY_GAME, .rounds = 9},
    };
    return run_properties(properties, sizeof properties / sizeof *properties);
}
