/* A wedge is footing, unless the line that it leaves free is too steep. A chimney is none. */
#include "tests/unit/core/referee/guarantees/cheater.h"
#include "tests/unit/core/referee/guarantees/fair_client.h"
#include "tests/unit/core/referee/guarantees/oracle.h"
#include "tests/unit/core/referee/guarantees/surfaces.h"

/* Two steep faces that meet in a line through the origin. One of them may be an upright wall. */
typedef struct gully {
    col_vec along; /* that line, toward +z */
    col_vec rest;  /* where the figure touches both faces */
} gully;

/* The point between two unit normals that lies so far along each. */
static col_vec point_off_faces(col_vec first, double off_first, col_vec second, double off_second) {
    double cosine = vec_dot(first, second);
    col_vec sum = vec_along(vec_scale(first, off_first - cosine * off_second), second,
                            off_second - cosine * off_first);
    return vec_scale(sum, 1 / (1 - square(cosine)));
}

/* Returns the face's normal. `side` is 1 for the face that rises toward +x, or else -1. */
static col_vec build_face(trial *game, col_quat pitch, double angle, int side) {
    col_quat turn = quat_multiply(pitch, turn_about(vec(0, 0, 1), side * angle));
    build_slab(game, (col_pose){vec_all(0), turn}, side > 0 ? 0 : -12, side > 0 ? 12 : 0);
    return quat_rotate(turn, vec(0, 1, 0));
}

static gully build_gully(trial *game, double incline) {
    col_quat pitch = turn_about(vec(1, 0, 0), -incline);
    col_vec right = build_face(game, pitch, roll_steep_angle(game, 78), 1);
    double left_angle = trial_chance(game, 0.4) ? M_PI / 2 : roll_steep_angle(game, 78);
    col_vec left = build_face(game, pitch, left_angle, -1);
    double off_right = figure_extent(game, vec_negate(right));
    double off_left = figure_extent(game, vec_negate(left));
    return (gully){quat_rotate(pitch, vec(0, 0, 1)),
                   point_off_faces(right, off_right, left, off_left)};
}

static gully enter_walkable_gully(trial *game) {
    double steepest = game->settings.max_slope - 3;
    bool inclined = trial_is_3d(game) && trial_chance(game, 0.6);
    gully built = build_gully(game, inclined ? trial_roll(game, -steepest, steepest) * DEGREE : 0);
    trial_enter(game, vec_along(built.rest, built.along, trial_is_3d(game) ? -2 : 0));
    return built;
}

static void claims_walk_and_jump_in_a_gully(trial *game) {
    gully built = enter_walkable_gully(game);
    double speed = trial_is_3d(game) ? trial_roll(game, 0, 4) : 0;
    expect_footing(game, vec_scale(built.along, speed), "in a gully");
}

static void motion_stands_and_walks_in_a_gully(trial *game) {
    gully built = enter_walkable_gully(game);
    col_vec start = game->position;
    double stride = trial_is_3d(game) ? trial_roll_scale(game, 0.005, 0.15) : 0;
    for (int i = 1; i <= 30; i++) {
        trial_wait(game, game->interval);
        col_verdict moved = trial_move(game, vec(0, -0.02, stride));
        col_vec expected = vec_along(start, built.along, i * stride / built.along.z);
        double astray = vec_distance(moved.position, expected);
        trial_expect(game, moved.grounded, "motion in a gully is not grounded");
        trial_expect(game, astray <= 0.01 + 0.02 * i * stride,
                     "motion is %.4f from where its level pace of %.4f leads", astray, stride);
    }
}

/* The place of its creation is its only footing. */
static void a_steep_gully_is_no_footing(trial *game) {
    gully built = build_gully(game, roll_steep_angle(game, 75) + DEGREE);
    trial_enter(game, built.rest);
    col_verdict stayed = claim_fairly(game, built.rest, "staying in a steep gully");
    trial_expect(game, !stayed.grounded, "it is grounded in a steep gully");
    cheater climber = {.game = game, .heading = built.along};
    cheat(&climber, 12);
    double limit = air_ceiling(game, 0) + height_of_launch(game->settings.max_speed);
    trial_expect(game, climber.highest - built.rest.y <= limit + SLACK,
                 "climbs a steep gully by %.4f, and the limit is %.4f",
                 climber.highest - built.rest.y, limit);
}

/* It may be narrower than the figure, by less than tolerance forgives. */
static void build_chimney(trial *game) {
    double half_width = 0.4 + game->settings.tolerance * trial_roll(game, -0.9, 0.5);
    for (int course = 0; course < 8; course++) {
        build_beam(game, half_width, course, half_width + 1, course + 1);
        build_beam(game, -half_width - 1, course, -half_width, course + 1);
    }
}

static void no_claims_climb_a_chimney(trial *game) {
    build_floor(game);
    build_chimney(game);
    trial_enter(game, vec_all(0));
    expect_climb_limit(game, air_ceiling(game, 0));
}

static void nothing_is_grounded_in_a_chimney(trial *game) {
    build_chimney(game);
    trial_enter(game, vec(0, trial_roll(game, 2, 5), 0));
    col_verdict stayed = claim_fairly(game, game->position, "staying in a chimney");
    trial_expect(game, !stayed.grounded, "a claim is grounded in a chimney");
    trial_expect(game, !trial_move(game, vec(0, -0.01, 0)).grounded,
                 "motion is grounded in a chimney");
}

int main(void) {
    const property properties[] = {
        {"claims walk and jump in a gully", claims_walk_and_jump_in_a_gully, WITH_GRAVITY,
         .rounds = 40},
        {"motion stands and walks in a gully", motion_stands_and_walks_in_a_gully, WITH_GRAVITY,
         .rounds = 80},
        {"a steep gully is no footing", a_steep_gully_is_no_footing, ONLY_3D, .rounds = 8,
         .hard_seeds = {4551, 8103}},
        {"no claims climb a chimney", no_claims_climb_a_chimney, WITH_GRAVITY, .rounds = 8},
        {"nothing is grounded in a chimney", nothing_is_grounded_in_a_chimney, WITH_GRAVITY,
         .rounds = 40},
    };
    return run_properties(properties, sizeof properties / sizeof *properties);
}
