/* A pause of the game server's own refuses no honest claim, and gives a cheat only its own length.
 */
#include "tests/unit/core/referee/guarantees/cheater.h"
#include "tests/unit/core/referee/guarantees/oracle.h"
#include "tests/unit/core/referee/guarantees/surfaces.h"

static void resume_after(trial *game, double seconds, double paused) {
    trial_wait(game, seconds);
    require_ok(col_world_note_pause(game->place.world, paused));
}

/* Flat out, and off the floor's end in a jump. */
static col_vec place_at(const trial *game, double time) {
    double flown = greater(time - 0.5, 0);
    return vec(game->settings.max_speed * (time - 0.5),
               take_off_speed(game) * flown - GRAVITY * square(flown) / 2, 0);
}

/* What was not read comes in the tick after the pause, or in the next few. */
static void a_backlog_is_accepted(trial *game) {
    build_slab(game, pose_at(vec_all(0)), -30, 0);
    trial_enter(game, place_at(game, 0));
    double pause_at = trial_roll(game, 0, 1.5);
    double sent = game->interval;
    while (game->place.time < 4.5 && !game->failed) {
        if (game->place.time >= pause_at) {
            double seconds = trial_roll(game, 0.1, 2);
            resume_after(game, seconds, seconds);
            trial_wait(game, trial_roll(game, 0, game->settings.burst - game->interval));
            pause_at = game->place.time + trial_roll(game, 0.01, 3);
        } else {
            trial_wait(game, game->interval);
        }
        while (sent <= lesser(game->place.time, 4.5)) {
            col_verdict verdict = trial_claim(game, (col_claim){.to = place_at(game, sent)});
            trial_expect(game, verdict.reason == COL_ACCEPTED, "the claim of %.3f s has reason %d",
                         sent, (int)verdict.reason);
            sent += game->interval;
        }
    }
}

/* However often they come, pauses let it save up no more than those of the last `burst` seconds. */
static void pauses_lapse(trial *game) {
    trial_enter(game, vec_all(0));
    double step = trial_roll_scale(game, 0.01, 2);
    while (game->place.time < 12) {
        resume_after(game, step, 100);
    }
    bool waits = trial_chance(game, 0.5);
    trial_wait(game, waits ? game->settings.burst + 0.01 : 0);
    double paused = waits ? 0 : game->settings.burst + step;
    col_verdict verdict = trial_claim(game, (col_claim){.to = vec(900, 0, 0)});
    double farthest = saved_distance(game) + game->settings.max_speed * paused;
    trial_expect(game, verdict.position.x <= farthest + SLACK, "runs %.4f too far",
                 verdict.position.x - farthest);
    bool falls = game->kind.game != TOP_DOWN;
    trial_expect(
        game, !falls || verdict.position.y <= air_ceiling(game, game->place.time - paused) + SLACK,
        "hangs at %.4f", verdict.position.y);
}

static void a_pause_gains_no_height(trial *game) {
    game->settings.air_jumps = 1;
    build_floor(game);
    trial_enter(game, vec_all(0));
    resume_after(game, 5, 5);
    expect_climb_limit(game, air_ceiling(game, 0) + game->settings.jump_height);
}

static void a_pause_is_undone_with_its_tick(trial *game) {
    trial_enter(game, vec_all(0));
    resume_after(game, 0.9, 0.9);
    trial_undo_tick(game);
    col_verdict verdict =
        trial_claim(game, (col_claim){.to = vec(saved_distance(game) + 0.1, 0, 0)});
    trial_expect(game, verdict.reason == COL_TOO_FAST, "has reason %d", (int)verdict.reason);
}

int main(void) {
    const property properties[] = {
        {"a backlog is accepted", a_backlog_is_accepted, WITH_GRAVITY, .rounds = 40},
        {"pauses lapse", pauses_lapse, ANY_GAME, .rounds = 40},
        {"a pause gains no height", a_pause_gains_no_height, WITH_GRAVITY, .rounds = 8},
        {"a pause is undone with its tick", a_pause_is_undone_with_its_tick, ANY_GAME, .rounds = 3},
    };
    return run_properties(properties, sizeof properties / sizeof *properties);
}
