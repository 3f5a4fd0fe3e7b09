/*
 * `motion` climbs whatever is no higher than `step_height` and leaves it room. A slow walker, which
 * only asks where the figure fits, says whether there is room. Each course runs along +x from 0.
 */
#include "tests/unit/core/referee/guarantees/oracle.h"
#include "tests/unit/core/referee/guarantees/surfaces.h"

#define WALKER_STRIDE 0.02
#define WALKER_LIFT 0.004

/* The gap that the walker keeps above the ground. */
#define WALKER_GAP 1e-4

/* Lifts it, a little at a time, until it can go forward. Returns false if it never can. */
static bool take_slow_step(const trial *game, col_vec *position) {
    for (int lifts = 0; lifts * WALKER_LIFT <= game->settings.step_height; lifts++) {
        col_vec lifted = vec_add(*position, vec(0, WALKER_GAP + lifts * WALKER_LIFT, 0));
        col_vec ahead = vec_add(lifted, vec(WALKER_STRIDE, 0, 0));
        if (!figure_fits(game, lifted)) {
            return false;
        }
        if (figure_fits(game, ahead)) {
            *position = figure_lowered(game, ahead, 1);
            return true;
        }
    }
    return false;
}

static bool walker_gets_through(const trial *game, double finish) {
    col_vec position = game->position;
    while (position.x < finish) {
        if (!take_slow_step(game, &position)) {
            return false;
        }
    }
    return true;
}

/* It may take three times as many moves as on open ground. */
static bool motion_gets_through(trial *game, col_vec motion, double finish) {
    int moves = 10 + (int)(3 * (finish - game->position.x) / motion.x);
    for (int i = 0; i < moves && game->position.x < finish; i++) {
        trial_wait(game, game->interval);
        trial_move(game, motion);
        double depth = arena_depth(&game->place, PLAYER);
        trial_expect(game, depth <= SLACK, "motion ends %.4f deep in the course", depth);
    }
    return game->position.x >= finish;
}

/* `sideways` is how hard it presses toward +z, as a share of its stride. */
static void compare_with_walker(trial *game, double finish, double sideways) {
    build_floor(game);
    trial_enter(game, vec(-trial_roll(game, 0.41, 0.7), 0, 0));
    bool has_room = walker_gets_through(game, finish);
    double stride = trial_roll_scale(game, 0.004, 1.5);
    double fall = trial_chance(game, 0.2) ? 0 : trial_roll_scale(game, 0.001, 0.1);
    bool passed = motion_gets_through(game, vec(stride, -fall, stride * sideways), finish);
    trial_expect(game, passed == has_room,
                 "the walker %s, but motion by (%.4f, %.4f) ends at (%.4f, %.4f)",
                 has_room ? "gets through" : "is stopped", stride, -fall, game->position.x,
                 game->position.y);
}

static double roll_step_height(trial *game) {
    double highest = 0.97 * game->settings.step_height;
    return trial_chance(game, 0.5) ? trial_roll(game, 0.1, highest)
                                   : trial_roll_scale(game, 0.01, highest);
}

/* A face of the step's edge, from one corner of its outline to the next. */
static void build_facet(trial *game, col_vec from, col_vec to) {
    col_vec run = vec_sub(to, from);
    col_pose pose = {from, turn_about(vec(0, 0, 1), atan2(run.y, run.x))};
    col_vec half = vec(vec_length(run) / 2, game->kind.thin ? 0 : 0.001, 2);
    col_pose middle = pose_at(vec(half.x, -half.y, 0));
    scenery_box(&game->built, pose_compose(&pose, &middle), half);
}

/* One facet makes a bevel, and several a round edge. */
static void build_cut_step(trial *game, int facets) {
    double height = roll_step_height(game);
    double cut_height = height * lesser(trial_roll(game, 0.1, 1.3), 1);
    double cut_width = cut_height * (facets == 1 ? trial_roll_scale(game, 0.3, 2) : 1);
    col_vec corner = vec(0, height - cut_height, 0);
    build_beam(game, 0, -0.1, 6, corner.y);
    build_beam(game, cut_width, -0.1, 6, height);
    for (int i = 1; i <= facets; i++) {
        double turned = i * M_PI / 2 / facets;
        col_vec next =
            vec(cut_width * (1 - cos(turned)), height - cut_height * (1 - sin(turned)), 0);
        build_facet(game, corner, next);
        corner = next;
    }
}

static void motion_climbs_a_bevelled_edge(trial *game) {
    build_cut_step(game, 1);
    compare_with_walker(game, 0.9, 0);
}

static void motion_climbs_a_round_edge(trial *game) {
    if (game->kind.thin) {
        build_cut_step(game, 6);
    } else {
        double radius = roll_step_height(game) / 2;
        col_shape log = trial_is_3d(game) ? col_capsule(vec(0, 0, -2), vec(0, 0, 2), radius)
                                          : col_sphere(radius);
        arena_add(&game->place, "log", log, pose_at(vec(radius, radius, 0)));
    }
    compare_with_walker(game, 0.9, 0);
}

/* Most doorways leave less headroom than a full step would need, and some leave too little. */
static void motion_crosses_a_sill_under_a_lintel(trial *game) {
    double sill = roll_step_height(game);
    double depth = trial_roll(game, 0.05, 0.4);
    double headroom = trial_chance(game, 0.15) ? -0.03 : trial_roll_scale(game, 0.01, 0.4);
    double lintel = sill + figure_extent(game, vec(0, 1, 0)) + headroom;
    double overhang = headroom < 0 || trial_chance(game, 0.5) ? 0 : trial_roll(game, 0, 1);
    build_beam(game, 0, -0.1, depth, sill);
    build_beam(game, -overhang, lintel, depth + overhang, lintel + 2);
    compare_with_walker(game, depth + 0.45, 0);
}

/* Returns where the top step begins. */
static double build_stairs(trial *game) {
    enum { STEPS = 4 };
    double rise = trial_roll(game, 0.1, 0.97 * game->settings.step_height);
    double tread = trial_roll(game, greater(0.25, rise), 0.5);
    for (int i = 0; i < STEPS; i++) {
        build_beam(game, i * tread, i * rise, 6, (i + 1) * rise);
    }
    return (STEPS - 1) * tread;
}

static void motion_climbs_stairs(trial *game) {
    compare_with_walker(game, build_stairs(game), 0);
}

static void motion_climbs_stairs_while_it_presses_on_a_wall(trial *game) {
    double wall = figure_extent(game, vec(0, 0, 1)) + SLACK;
    scenery_tiles(&game->built, vec(-2, 0, wall), vec(4, 5, wall + 0.5), vec(3, 2, 1));
    double finish = build_stairs(game);
    compare_with_walker(game, finish, trial_roll_scale(game, 0.05, 3));
}

static void motion_climbs_nothing_higher_than_a_step(trial *game) {
    build_beam(game, 0, -0.1, 6, game->settings.step_height + trial_roll(game, 0.02, 0.3));
    build_floor(game);
    trial_enter(game, vec(-0.45, 0, 0));
    col_vec motion = vec(trial_roll_scale(game, 0.01, 1.5), -0.01, 0);
    trial_expect(game, !motion_gets_through(game, motion, 0),
                 "motion by %.4f climbs to %.4f, and a step is %.4f", motion.x, game->position.y,
                 game->settings.step_height);
}

int main(void) {
    const property properties[] = {
        {"motion climbs a bevelled edge", motion_climbs_a_bevelled_edge, WITH_GRAVITY,
         .rounds = 40},
        {"motion climbs a round edge", motion_climbs_a_round_edge, WITH_GRAVITY, .rounds = 40,
         .hard_seeds = {6586, 14430, 21534}},
        {"motion crosses a sill under a lintel", motion_crosses_a_sill_under_a_lintel, WITH_GRAVITY,
         .rounds = 40},
        {"motion climbs stairs", motion_climbs_stairs, WITH_GRAVITY, .rounds = 24},
        {"motion climbs stairs while it presses on a wall",
         motion_climbs_stairs_while_it_presses_on_a_wall, ONLY_3D, .rounds = 20},
        {"motion climbs nothing higher than a step", motion_climbs_nothing_higher_than_a_step,
         WITH_GRAVITY, .rounds = 24},
    };
    return run_properties(properties, sizeof properties / sizeof *properties);
}
