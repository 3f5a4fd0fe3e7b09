/* Slopes redirect: ramps and banks turn speed into rise, but no more than the mover had. */
#include "tests/unit/core/referee/guarantees/cheater.h"
#include "tests/unit/core/referee/guarantees/fair_client.h"
#include "tests/unit/core/referee/guarantees/oracle.h"
#include "tests/unit/core/referee/guarantees/surfaces.h"

enum { SUBSTEPS = 20 };

/* At an edge or a crease, footing is found by a shrunk or widened shape, whose corners differ. */
static double edge_slack(const trial *game) {
    bool is_round = game->kind.figure == CAPSULE || game->kind.figure == SPHERE;
    return is_round ? 0 : game->settings.tolerance;
}

static double roll_ramp_angle(trial *game) {
    return trial_roll(game, 18, game->settings.max_slope - 2) * DEGREE;
}

/* The ramp's lip is at the origin, and the player starts `run_up` before it. */
static void enter_ramp(trial *game, double angle, double run_up) {
    build_slope(game, angle, -24, 0);
    trial_enter(game, figure_on_plane(game, slope_normal(angle), vec(-run_up, 0, 0)));
}

/* The bank's foot is at the origin. */
static void enter_before_bank(trial *game, double angle, double run_up) {
    build_floor(game);
    build_slope(game, angle, 0, 24);
    trial_enter(game, vec(-run_up, 0, 0));
}

/* How far ahead of its feet the figure touches a ramp. */
static double touch_ahead(const trial *game, double angle) {
    const double ahead[] = {[CAPSULE] = 0.4 * sin(angle),
                            [SPHERE] = 0.4 * sin(angle),
                            [BOX] = 0.4,
                            [HULL] = 0.25,
                            [CYLINDER] = 0.4,
                            [CONE] = 0.4};
    return ahead[game->kind.figure];
}

static void a_launch_off_a_ramp_is_accepted(trial *game) {
    double angle = roll_ramp_angle(game);
    double speed = game->settings.max_speed * lesser(trial_roll(game, 0.8, 1.3), 1);
    double seconds = game->interval * ceil(0.8 / game->interval);
    enter_ramp(game, angle, speed * seconds + touch_ahead(game, angle));
    col_vec velocity = vec(speed, speed * tan(angle), 0);
    walk_fairly(game, velocity, seconds + game->interval / 2, "running up a ramp");
    bool jumps = trial_chance(game, 0.5);
    velocity.y += jumps ? take_off_speed(game) : 0;
    fly_fairly(game, velocity, 2.5, jumps ? "jumping off a ramp" : "running off a ramp");
}

/* It spends its saved distance on a dash to the lip, and then goes as high as it can. */
static void no_launch_off_a_ramp_beats_top_speed(trial *game) {
    double angle = roll_ramp_angle(game);
    double run_up = saved_distance(game) * trial_roll(game, 0.3, 1);
    enter_ramp(game, angle, run_up + touch_ahead(game, angle));
    int strides = (int)trial_roll(game, 1, 8);
    scheme dash = {.steps = {vec_scale(vec(1, tan(angle), 0), run_up / strides)}, .step_count = 1};
    cheater jumper = {.game = game, .heading = vec(0, 1, 0)};
    double wait = trial_roll_scale(game, 0.001, 0.05);
    for (int i = 0; i < strides; i++) {
        cheater_send(&jumper, &dash, wait);
    }
    cheat(&jumper, 12);
    double fastest_rise = take_off_speed(game) + game->settings.max_speed * tan(angle);
    double limit = height_of_launch(fastest_rise) + game->settings.tolerance + edge_slack(game);
    trial_expect(game, jumper.highest <= limit + SLACK,
                 "a dash launches it to %.4f, and the limit is %.4f", jumper.highest, limit);
}

/* It never dashes, so its footing is at best the ramp a swerve and its own outline ahead. */
static void a_slow_walk_up_a_ramp_earns_only_its_own_rise(trial *game) {
    double angle = roll_ramp_angle(game);
    double speed = trial_roll(game, 0, 0.6);
    enter_ramp(game, angle, 8);
    walk_fairly(game, vec(speed, speed * tan(angle), 0), 1.5, "walking up a ramp");
    double ahead = game->settings.max_speed / 10 + 0.4 + game->settings.tolerance;
    double limit = game->position.y + ahead * tan(angle) + game->settings.tolerance +
                   height_of_launch(take_off_speed(game) + speed * tan(angle));
    cheater jumper = {.game = game, .heading = vec(0, 1, 0), .only_vertical = true};
    cheat(&jumper, 10);
    trial_expect(game, jumper.highest <= limit + SLACK,
                 "jumps %.4f too high after a walk at %.2f a second", jumper.highest - limit,
                 speed);
}

/* The ridge has walkable sides, and is far narrower than one frame's run. */
static void a_tiny_ridge_is_no_ramp(trial *game) {
    double angle = roll_ramp_angle(game);
    double width = trial_roll_scale(game, 0.002, 0.02);
    build_floor(game);
    build_slope(game, angle, 0, width);
    col_vec on_ridge = vec(width / 2 - touch_ahead(game, angle), width * sin(angle), 0);
    col_vec stride = vec(game->settings.max_speed / 60, on_ridge.y, 0);
    trial_enter(game, vec_sub(on_ridge, stride));
    cheater jumper = {.game = game, .heading = vec(0, 1, 0)};
    cheater_send(&jumper, &(scheme){.steps = {stride}, .step_count = 1}, 0.001);
    cheat(&jumper, 4);
    double limit = on_ridge.y + height_of_launch(take_off_speed(game) + 60 * on_ridge.y) +
                   game->settings.tolerance + edge_slack(game);
    trial_expect(game, jumper.highest <= limit + SLACK,
                 "a ridge launches it to %.4f, and the limit is %.4f", jumper.highest, limit);
}

/* Some controllers do not slide at all. */
static void a_run_across_steep_ground_is_accepted(trial *game) {
    double angle = roll_steep_angle(game, 85);
    double sinking = trial_chance(game, 0.5) ? 0 : trial_roll(game, 0, 0.5);
    build_slope(game, angle, -24, 24);
    trial_enter(game, figure_on_plane(game, slope_normal(angle), vec(0, 0, -40)));
    col_vec velocity = vec(-sinking / tan(angle), -sinking, 0.95 * game->settings.max_speed);
    walk_fairly(game, velocity, 8, "running across steep ground");
}

/* A client without friction: a surface takes away only the velocity that heads into it. */
typedef struct skater {
    col_vec position, velocity;
} skater;

static void stay_above(skater *self, col_vec normal, double clearance) {
    double depth = clearance - vec_dot(self->position, normal);
    if (depth > 0) {
        self->position = vec_along(self->position, normal, depth);
        self->velocity =
            vec_along(self->velocity, normal, greater(-vec_dot(self->velocity, normal), 0));
    }
}

static void skate(skater *self, double seconds, col_vec bank_normal, double clearance) {
    self->velocity.y -= GRAVITY * seconds;
    self->position = vec_along(self->position, self->velocity, seconds);
    stay_above(self, vec(0, 1, 0), 0);
    stay_above(self, bank_normal, clearance);
}

static void a_run_or_jump_up_a_bank_is_accepted(trial *game) {
    game->settings.max_speed = trial_roll(game, 7, 14);
    double angle = roll_steep_angle(game, 75);
    col_vec normal = slope_normal(angle);
    double clearance = figure_extent(game, vec_negate(normal));
    enter_before_bank(game, angle, game->settings.max_speed * 0.8);
    skater client = {game->position, vec(game->settings.max_speed, 0, 0)};
    int jump_at = trial_chance(game, 0.7) ? (int)(trial_roll(game, 0.4, 0.7) / game->interval) : -1;
    for (int i = 0; client.velocity.x > -2 && i * game->interval < 3 && !game->failed; i++) {
        client.velocity.y = i == jump_at ? take_off_speed(game) : client.velocity.y;
        for (int substep = 0; substep < SUBSTEPS; substep++) {
            skate(&client, game->interval / SUBSTEPS, normal, clearance);
        }
        claim_fairly(game, client.position, "going up a bank");
    }
}

static void a_bank_is_worth_top_speed_once(trial *game) {
    enter_before_bank(game, roll_steep_angle(game, 80), trial_roll(game, 0.5, 2));
    expect_climb_limit(game, air_ceiling(game, 0) + height_of_launch(game->settings.max_speed) +
                                 edge_slack(game));
}

static void a_face_steeper_than_80_degrees_gives_nothing(trial *game) {
    enter_before_bank(game, trial_roll(game, 80.5, 90) * DEGREE, trial_roll(game, 0.5, 2));
    expect_climb_limit(game, air_ceiling(game, 0) + edge_slack(game));
}

int main(void) {
    const property properties[] = {
        {"a launch off a ramp is accepted", a_launch_off_a_ramp_is_accepted, WITH_GRAVITY,
         .rounds = 40},
        {"no launch off a ramp beats top speed", no_launch_off_a_ramp_beats_top_speed, WITH_GRAVITY,
         .rounds = 16},
        {"a slow walk up a ramp earns only its own rise",
         a_slow_walk_up_a_ramp_earns_only_its_own_rise, WITH_GRAVITY, .rounds = 16},
        {"a tiny ridge is no ramp", a_tiny_ridge_is_no_ramp, WITH_GRAVITY, .rounds = 16},
        {"a run across steep ground is accepted", a_run_across_steep_ground_is_accepted, ONLY_3D,
         .rounds = 12},
        {"a run or jump up a bank is accepted", a_run_or_jump_up_a_bank_is_accepted, WITH_GRAVITY,
         .rounds = 40},
        {"a bank is worth top speed once", a_bank_is_worth_top_speed_once, WITH_GRAVITY,
         .rounds = 16, .hard_seeds = {3219, 8547}},
        {"a face steeper than 80 degrees gives nothing",
         a_face_steeper_than_80_degrees_gives_nothing, WITH_GRAVITY, .rounds = 8},
    };
    return run_properties(properties, sizeof properties / sizeof *properties);
}
