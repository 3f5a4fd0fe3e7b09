/* A one-way platform holds from above, lets through from below, and is no ladder. */
#include "tests/unit/core/referee/decks.h"
#include "tests/unit/core/referee/guarantees/cheater.h"
#include "tests/unit/core/referee/guarantees/fair_client.h"
#include "tests/unit/core/referee/guarantees/oracle.h"
#include "tests/unit/core/referee/guarantees/surfaces.h"

#define DECK "deck"

/* The pen keeps a cheater from the deck's ends. */
#define PEN 2.0
#define DECK_REACH 5.0

static void build_pen(trial *game) {
    for (int side = 0; side < (trial_is_3d(game) ? 4 : 2); side++) {
        col_vec out = vec_scale(side < 2 ? vec(1, 0, 0) : vec(0, 0, 1), side % 2 ? 1 : -1);
        col_vec half = side < 2 ? vec(0.5, 500, PEN + 1) : vec(PEN + 1, 500, 0.5);
        scenery_box(&game->built, pose_at(vec_scale(out, PEN + 0.5)), half);
    }
}

static void build_deck(trial *game, const char *id, col_pose pose) {
    add_deck(&game->place, id, roll_deck(&game->chance, DECK_REACH, false), pose);
}

static col_pose tilted_at(double height, double angle) {
    return (col_pose){vec(0, height, 0), turn_about(vec(0, 0, 1), angle)};
}

static double depth_under(const trial *game, const col_pose *top) {
    col_vec normal = quat_rotate(top->rotation, vec(0, 1, 0));
    return figure_extent(game, vec_negate(normal)) -
           vec_dot(vec_sub(game->position, top->position), normal);
}

static void check_above(cheater *self, col_vec from, const col_verdict *verdict) {
    (void)from;
    (void)verdict;
    double depth = depth_under(self->game, self->context);
    trial_expect(self->game, depth <= sqrt(3) * self->game->settings.tolerance + SLACK,
                 "it is %.4f under the deck's top", depth);
}

static void no_claim_passes_down_through_a_deck(trial *game) {
    game->settings.flying = trial_chance(game, 0.3);
    col_pose top = tilted_at(0, trial_chance(game, 0.5) ? 0 : trial_roll(game, 0, 55) * DEGREE);
    build_pen(game);
    build_deck(game, DECK, top);
    trial_enter(game, figure_on_plane(game, quat_rotate(top.rotation, vec(0, 1, 0)), vec_all(0)));
    cheater sinker = {.game = game, .check = check_above, .context = &top};
    for (int i = 0; i < 3; i++) {
        sinker.heading = vec_add(vec(0, -1, 0), roll_vec(&game->chance, 0.5));
        cheat(&sinker, 2);
    }
}

static void no_claim_passes_down_through_a_deck_that_moves(trial *game) {
    game->settings.flying = trial_chance(game, 0.2);
    col_pose top = pose_at(vec_all(0));
    build_pen(game);
    add_deck(&game->place, DECK, roll_deck(&game->chance, DECK_REACH, true), top);
    trial_enter(game, vec(0, trial_chance(game, 0.5) ? 0 : trial_roll(game, 0, 2), 0));
    cheater sinker = {
        .game = game, .heading = vec(0.1, -1, 0.1), .check = check_above, .context = &top};
    bool rocks = trial_chance(game, 0.5);
    for (int i = 0; i < 6; i++) {
        trial_wait(game, trial_roll(game, 0.02, 0.3));
        top = tilted_at(top.position.y + trial_roll(game, -0.3, 0.8),
                        rocks ? trial_roll(game, -0.1, 0.1) : 0);
        arena_place(&game->place, DECK, top, false);
        trial_claim(game, (col_claim){.to = vec_add(game->position, vec(0, -0.3, 0))});
        cheat(&sinker, 1);
    }
}

/* A low jump brings the decks down to the player's knees and chest, where it passes through them.
 */
static void decks_out_of_reach_give_no_height(trial *game) {
    col_mover *settings = &game->settings;
    settings->jump_height *= trial_roll(game, 0.1, 1);
    settings->step_height *= trial_roll(game, 0, 1);
    settings->drop_through = trial_chance(game, 0.5);
    double reach = settings->jump_height + settings->step_height + 2 * settings->tolerance;
    build_floor(game);
    build_pen(game);
    double height = reach + 0.02;
    for (int i = 0; i < 3; i++) {
        build_deck(game, (const char *[]){"low", "middle", "high"}[i], pose_at(vec(0, height, 0)));
        height += trial_roll(game, 0.1, 1);
    }
    trial_enter(game, vec_all(0));
    expect_climb_limit(game, settings->jump_height + settings->tolerance);
}

static void a_deck_that_is_passed_through_holds_no_one_up(trial *game) {
    build_pen(game);
    build_deck(game, DECK, pose_at(vec(0, game->settings.tolerance + 0.01, 0)));
    game->settings.jump_height = game->settings.step_height = 0;
    trial_enter(game, vec(0, -game->settings.tolerance - trial_roll_scale(game, 0.01, 0.7), 0));
    expect_fall(game, 2);
}

/* It flies from the height that it has, and lands `rise` above that. */
static void jump_to(trial *game, double speed, double rise) {
    double landing = game->position.y + rise;
    double seconds = (speed + sqrt(square(speed) - 2 * GRAVITY * rise)) / GRAVITY;
    double drift = copysign(trial_roll(game, 0, 2), -game->position.x);
    fly_fairly(game, vec(drift, speed, 0), seconds, "a jump or a drop");
    col_verdict landed = claim_fairly(game, vec(game->position.x, landing, 0), "a landing");
    trial_expect(game, landed.grounded, "it is not grounded at %.3f", landing);
}

static void a_stack_is_climbed_by_jumps_and_left_by_drops(trial *game) {
    enum { STOREYS = 4 };
    game->settings.drop_through = true;
    double storey = trial_roll(game, 0.7, game->settings.jump_height);
    build_floor(game);
    for (int i = 1; i <= STOREYS; i++) {
        deck made = roll_deck(&game->chance, DECK_REACH, false);
        add_deck(&game->place, (char[]){(char)('0' + i), 0}, made, pose_at(vec(0, i * storey, 0)));
    }
    trial_enter(game, vec_all(0));
    for (int i = 0; i < STOREYS; i++) {
        jump_to(game, take_off_speed(game), storey);
    }
    expect_footing(game, vec(copysign(0.5, -game->position.x), 0, 0), "on the top deck");
    for (int i = 0; i < STOREYS; i++) {
        jump_to(game, 0, -storey);
    }
}

static void expect_at(trial *game, col_vec place, const char *doing) {
    trial_expect(game, vec_distance(game->position, place) <= SLACK,
                 "%s: it is at (%.4f, %.4f, %.4f), not (%.4f, %.4f, %.4f)", doing, game->position.x,
                 game->position.y, game->position.z, place.x, place.y, place.z);
}

static void motion_lands_only_from_within_tolerance(trial *game) {
    double tolerance = game->settings.tolerance;
    bool lands = trial_chance(game, 0.4);
    double depth = lands ? trial_roll(game, -0.5, 0.95 * tolerance)
                         : 1.2 * tolerance + trial_roll_scale(game, 0.001, 1.5);
    build_floor(game);
    build_deck(game, DECK, pose_at(vec(0, 3, 0)));
    trial_enter(game,
                vec(trial_roll(game, -1, 1), 0, trial_is_3d(game) ? trial_roll(game, -1, 1) : 0));
    col_vec expected = vec_add(game->position, vec(0, 3 - depth, 0));
    trial_wait(game, 0.1);
    trial_move(game, vec(0, 3 - depth, 0));
    expect_at(game, expected, "a rise");
    col_vec run = vec(trial_roll(game, -0.2, 0.2), 0, trial_is_3d(game) ? 0.1 : 0);
    for (int i = 0; i < 10; i++) {
        trial_move(game, vec_add(run, vec(0, -0.002 * pow(3, i), 0)));
    }
    expected = vec_along(vec(expected.x, lands ? 3 : 0, expected.z), run, 10);
    expect_at(game, expected, lands ? "a landing" : "a fall back");
}

static void motion_follows_a_slope_from_above_and_passes_it_from_behind(trial *game) {
    double angle = trial_roll(game, 10, game->settings.max_slope - 2) * DEGREE;
    col_pose slope = tilted_at(0, angle);
    deck ramp = roll_deck(&game->chance, DECK_REACH, false);
    add_deck(&game->place, "ramp", ramp, slope);
    build_deck(game, "floor", pose_at(vec_all(0)));
    build_deck(game, "landing", pose_at(vec(0, trial_roll(game, 2, 3), 0)));
    trial_enter(game, vec(4, 0, 0));
    trial_wait(game, 0.1);
    double pace = trial_roll(game, 0.02, 0.3);
    while (game->position.x > -2 && !game->failed) {
        col_vec from = game->position;
        trial_move(game, vec(-pace, -0.05, 0));
        trial_expect(game, game->position.x < from.x - pace / 2 && game->position.y > -SLACK,
                     "from behind, it is at (%.3f, %.3f)", game->position.x, game->position.y);
    }
    for (int i = 0; i * pace < 3; i++) {
        trial_move(game, vec(pace, -0.05, 0));
    }
    double depth = depth_under(game, &slope);
    trial_expect(game, game->position.x > 0.5 && fabs(depth) <= SLACK,
                 "at x = %.3f it is %.4f under the slope", game->position.x, depth);
}

int main(void) {
    const property properties[] = {
        {"no claim passes down through a deck", no_claim_passes_down_through_a_deck, WITH_GRAVITY,
         .rounds = 16},
        {"no claim passes down through a deck that moves",
         no_claim_passes_down_through_a_deck_that_moves, WITH_GRAVITY, .rounds = 16,
         .hard_seeds = {37, 9102}},
        {"decks out of reach give no height", decks_out_of_reach_give_no_height, WITH_GRAVITY,
         .rounds = 12},
        {"a deck that is passed through holds no one up",
         a_deck_that_is_passed_through_holds_no_one_up, WITH_GRAVITY, .rounds = 12},
        {"a stack is climbed by jumps and left by drops",
         a_stack_is_climbed_by_jumps_and_left_by_drops, WITH_GRAVITY, .rounds = 40},
        {"motion lands only from within tolerance", motion_lands_only_from_within_tolerance,
         WITH_GRAVITY, .rounds = 160},
        {"motion follows a slope from above and passes it from behind",
         motion_follows_a_slope_from_above_and_passes_it_from_behind, WITH_GRAVITY, .rounds = 80},
    };
    return run_properties(properties, sizeof properties / sizeof *properties);
}
