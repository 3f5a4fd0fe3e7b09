/* Walls hold: no claim takes a mover out of a room or deeper into its sides, even if it is sunk. */
#include "tests/unit/core/referee/guarantees/cheater.h"
#include "tests/unit/core/referee/guarantees/fair_client.h"
#include "tests/unit/core/referee/guarantees/room.h"

enum { HEADINGS = 3, TURNS_PER_HEADING = 2 };

typedef struct depth_watch {
    room inside;
    const char *start;
    double least; /* the least depth beyond tolerance that the mover has had */
} depth_watch;

/* Tolerance holds for the faces of a box or hull, so its corners go in farther. */
static double deepest_sinking(const trial *game) {
    bool is_round = game->kind.figure == CAPSULE || game->kind.figure == SPHERE;
    return game->settings.tolerance * (is_round ? 1 : sqrt(3));
}

static void check_depth(cheater *self, col_vec from, const col_verdict *verdict) {
    trial *game = self->game;
    depth_watch *watch = self->context;
    double depth = room_overreach(game, &watch->inside, deepest_sinking(game));
    trial_expect(game, depth <= watch->least + SLACK,
                 "%s: a move of %.3g takes it %.4f too deep, from %.4f", watch->start,
                 vec_distance(from, verdict->position), depth, watch->least);
    watch->least =
        lesser(watch->least, room_overreach(game, &watch->inside, game->settings.tolerance));
}

static void check_inside(cheater *self, col_vec from, const col_verdict *verdict) {
    (void)from;
    const room *inside = self->context;
    col_vec waist = vec_add(verdict->position, vec(0, 0.45, 0));
    double margin = vec_least(vec_min(vec_sub(waist, inside->min), vec_sub(inside->max, waist)));
    trial_expect(self->game, margin > 0, "its waist is %.3f outside the room", -margin);
}

static void push_every_way(cheater *self, col_vec first_heading) {
    self->heading = first_heading;
    for (int i = 0; i < HEADINGS; i++) {
        cheat(self, TURNS_PER_HEADING);
        self->heading = roll_vec(&self->game->chance, 1);
    }
}

static void push_deeper(trial *game, room inside, const char *start, col_vec first_heading) {
    depth_watch watch = {inside, start, room_overreach(game, &inside, game->settings.tolerance)};
    push_every_way(&(cheater){.game = game, .check = check_depth, .context = &watch},
                   first_heading);
}

static void no_claim_goes_deeper_than_tolerance(trial *game) {
    game->settings.flying = trial_chance(game, 0.3);
    room inside = enter_room(game, 0);
    push_deeper(game, inside, "clear at first", roll_vec(&game->chance, 1));
}

static void no_claim_leaves_by_a_narrow_gap(trial *game) {
    game->settings.flying = trial_chance(game, 0.3);
    room inside = enter_room(game, trial_roll_scale(game, 0.001, 0.3));
    col_vec toward_a_gap = trial_chance(game, 0.5) ? vec(1, 0.3, 0) : vec(0, -1, 0);
    push_every_way(&(cheater){.game = game, .check = check_inside, .context = &inside},
                   toward_a_gap);
}

static void no_claim_takes_a_sunk_mover_deeper(trial *game) {
    game->settings.flying = trial_chance(game, 0.3);
    sinking how = roll_sinking(game, GROWN_UNDER_CEILING);
    room inside = enter_room_sunk(game, how);
    col_vec through = how == GROWN_UNDER_CEILING ? vec(0.1, 1, 0) : vec(1, 0.1, 0);
    push_deeper(game, inside, sinking_name(how), through);
}

/*
 * It crosses a seam. In 2D the way along a wall is up, so there it flies, and does not come back:
 * that could take it into the floor again.
 */
static void a_sunk_mover_goes_along_and_out(trial *game) {
    sinking how = roll_sinking(game, GROWN_UNDER_CEILING);
    col_vec along = trial_is_3d(game) ? vec(0, 0, 0.7) : vec(0, 0.9, 0);
    if (how == GROWN_UNDER_CEILING) {
        along = vec(0.7, 0, trial_is_3d(game) ? 0.3 : 0);
    }
    game->settings.flying = along.y > 0;
    enter_room_sunk(game, how);
    double seconds = trial_roll(game, 0.25, 1);
    walk_fairly(game, vec_scale(along, 1 / seconds), seconds, sinking_name(how));
    if (!game->settings.flying) {
        walk_fairly(game, vec_scale(along, -1 / seconds), seconds, sinking_name(how));
    }
    if (how >= GROWN_BY_WALL) {
        walk_fairly(game, vec(-1.4 / seconds, 0, 0), seconds, sinking_name(how));
    }
}

int main(void) {
    const property properties[] = {
        {"no claim goes deeper than tolerance", no_claim_goes_deeper_than_tolerance, ANY_GAME,
         .rounds = 12},
        {"no claim leaves by a narrow gap", no_claim_leaves_by_a_narrow_gap, ANY_GAME,
         .rounds = 12},
        {"no claim takes a sunk mover deeper", no_claim_takes_a_sunk_mover_deeper, ANY_GAME,
         .rounds = 36, .hard_seeds = {2035, 8991, 9102}},
        {"a sunk mover goes along and out", a_sunk_mover_goes_along_and_out, ANY_GAME,
         .rounds = 120, .hard_seeds = {4884, 39183, 48951}},
    };
    return run_properties(properties, sizeof properties / sizeof *properties);
}
