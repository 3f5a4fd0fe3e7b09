/* `motion` never sticks while part of it is free, frees a sunk mover, and stays on a lift. */
#include "tests/unit/core/referee/guarantees/oracle.h"
#include "tests/unit/core/referee/guarantees/room.h"
#include "tests/unit/core/referee/guarantees/surfaces.h"

enum { MOVES = 24 };

/* Returns how far all the moves took it. */
static col_vec repeat_motion(trial *game, col_vec motion) {
    col_vec start = game->position;
    for (int i = 0; i < MOVES; i++) {
        trial_wait(game, game->interval);
        trial_move(game, motion);
    }
    return vec_sub(game->position, start);
}

/* Repeats a motion, of which `free_part` is not into any surface. */
static void expect_progress(trial *game, col_vec motion, col_vec free_part, const char *doing) {
    double share = vec_dot(repeat_motion(game, motion), free_part) / vec_square(free_part) / MOVES;
    trial_expect(game, share >= 0.9, "%s: motion by (%.3g, %.3g, %.3g) makes %.3f of its way",
                 doing, motion.x, motion.y, motion.z, share);
}

static void the_slowest_motion_keeps_its_pace_on_the_ground(trial *game) {
    double steepest = game->settings.max_slope - 2;
    double angle = trial_chance(game, 0.4) ? 0 : trial_roll(game, -steepest, steepest) * DEGREE;
    double stride = trial_roll_scale(game, 1e-7, 0.1);
    build_slope(game, angle, -8, 8);
    trial_enter(game, figure_on_plane(game, slope_normal(angle), vec(-10 * stride, 0, 0)));
    col_vec fall = vec(0, -trial_roll_scale(game, 1e-4, 0.1), 0);
    repeat_motion(game, fall);
    col_vec pace = vec(stride, 0, 0);
    expect_progress(game, vec_add(pace, fall), pace, "on the ground");
}

/* In 3D it walks along the wall, and in 2D it goes down it. */
static void the_slowest_motion_slides_along_a_wall(trial *game) {
    double stride = trial_roll_scale(game, 1e-7, 0.1);
    col_vec along = trial_is_3d(game) ? vec(0, 0, stride) : vec(0, -stride, 0);
    if (trial_is_3d(game)) {
        build_floor(game);
    }
    build_slope(game, M_PI / 2, -8, 8);
    trial_enter(game, vec_along(vec(-0.4, 0, 0), along, -10));
    col_vec press = vec(stride * trial_roll_scale(game, 0.01, 100), 0, 0);
    repeat_motion(game, press);
    expect_progress(game, vec_add(along, press), along, "along a wall");
}

/* From a wall that leans over by a hair to a ceiling that is nearly level. */
static void a_rise_slides_along_what_leans_over_it(trial *game) {
    double lean = trial_roll_scale(game, 0.01, 80) * DEGREE;
    col_vec normal = slope_normal(M_PI / 2 + lean);
    build_floor(game);
    build_slope(game, M_PI / 2 + lean, 0, 40);
    double height = trial_chance(game, 0.5) ? 0 : trial_roll(game, 0.5, 2);
    double clearance = figure_extent(game, vec_negate(normal));
    trial_enter(game, vec((clearance - height * normal.y) / normal.x, height, 0));
    col_vec rise = vec(0, trial_roll_scale(game, 0.002, 0.3), 0);
    expect_progress(game, rise, vec_across(rise, normal), "under a leaning face");
}

static col_vec roll_motion(trial *game) {
    double size =
        trial_chance(game, 0.3) ? trial_roll_scale(game, 1e-9, 300) : trial_roll(game, 0, 1.5);
    return roll_vec(&game->chance, size);
}

static void no_motion_ends_in_the_sides_of_a_room(trial *game) {
    room inside = enter_room(game, 0);
    trial_wait(game, 1);
    for (int i = 0; i < MOVES; i++) {
        trial_move(game, roll_motion(game));
        double depth = room_overreach(game, &inside, 0);
        trial_expect(game, depth <= SLACK, "motion ends %.4f past the room's sides", depth);
    }
}

static void motion_frees_a_sunk_mover_on_its_own_side(trial *game) {
    sinking how = roll_sinking(game, GROWN_BY_WALL);
    room inside = enter_room_sunk(game, how);
    if (trial_chance(game, 0.5)) {
        trial_wait(game, trial_roll_scale(game, 0.01, 5));
    }
    trial_wait(game, 0);
    trial_move(game, trial_chance(game, 0.3) ? vec_all(0) : roll_motion(game));
    double depth = room_overreach(game, &inside, 0);
    trial_expect(game, depth <= SLACK, "%s: motion ends %.4f past the room's sides",
                 sinking_name(how), depth);
}

static void motion_takes_a_mover_that_cannot_fit_no_deeper(trial *game) {
    sinking how = trial_chance(game, 0.5) ? GROWN_UNDER_CEILING : GROWN_IN_CORRIDOR;
    room inside = enter_room_sunk(game, how);
    double at_first = room_overreach(game, &inside, 0);
    for (int i = 0; i < MOVES; i++) {
        trial_wait(game, game->interval);
        trial_move(game, roll_motion(game));
        double depth = room_overreach(game, &inside, 0);
        trial_expect(game, depth <= at_first + SLACK, "%s: motion ends %.4f deep, from %.4f",
                     sinking_name(how), depth, at_first);
    }
}

static void a_mover_ends_on_its_lift(trial *game) {
    build_slope(game, 0, -4, 4);
    trial_enter(game, vec_all(0));
    double rise = trial_chance(game, 0.7) ? trial_roll_scale(game, 0.002, 0.6)
                                          : -trial_roll_scale(game, 0.002, 0.1);
    bool adds_rise = trial_chance(game, 0.5);
    double fall = trial_chance(game, 0.3) ? 0 : trial_roll_scale(game, 0.001, 0.05);
    col_vec motion = vec(trial_roll(game, -0.1, 0.1), (adds_rise ? rise : 0) - fall, 0);
    for (int i = 1; i <= MOVES; i++) {
        trial_wait(game, game->interval);
        shift_level(game, vec(0, rise, 0));
        col_verdict moved = trial_move(game, motion);
        double above = moved.position.y - i * rise;
        trial_expect(game, fabs(above) <= SLACK && moved.grounded,
                     "ends %.4f above a lift that rises by %.4f, %s that in its motion", above,
                     rise, adds_rise ? "with" : "without");
    }
}

int main(void) {
    const property properties[] = {
        {"the slowest motion keeps its pace on the ground",
         the_slowest_motion_keeps_its_pace_on_the_ground, WITH_GRAVITY, .rounds = 80},
        {"the slowest motion slides along a wall", the_slowest_motion_slides_along_a_wall, ANY_GAME,
         .rounds = 60},
        {"a rise slides along what leans over it", a_rise_slides_along_what_leans_over_it,
         WITH_GRAVITY, .rounds = 80},
        {"no motion ends in the sides of a room", no_motion_ends_in_the_sides_of_a_room, ANY_GAME,
         .rounds = 120},
        {"motion frees a sunk mover on its own side", motion_frees_a_sunk_mover_on_its_own_side,
         ANY_GAME, .rounds = 240},
        {"motion takes a mover that cannot fit no deeper",
         motion_takes_a_mover_that_cannot_fit_no_deeper, ANY_GAME, .rounds = 60},
        {"a mover ends on its lift", a_mover_ends_on_its_lift, WITH_GRAVITY, .rounds = 80,
         .hard_seeds = {240000888}},
    };
    return run_properties(properties, sizeof properties / sizeof *properties);
}
