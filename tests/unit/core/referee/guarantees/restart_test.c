/* A restart gives a cheat one fresh start: full allowances and a jump, and no push a second time.
 */
#include "tests/unit/core/referee/guarantees/cheater.h"
#include "tests/unit/core/referee/guarantees/oracle.h"
#include "tests/unit/core/referee/guarantees/surfaces.h"
#include "tests/unit/core/referee/journal.h"

#define PUSH_SECONDS 0.5

/* Returns the number of restarts. */
static int cheat_through_restarts(cheater *self, col_vec push) {
    trial *game = self->game;
    journal *kept = journal_open(&game->place);
    trial_wait(game, 0);
    arena_push(&game->place, push, PUSH_SECONDS);
    int restarts = (int)trial_roll(game, 1, 3);
    for (int i = 0; i < restarts; i++) {
        cheat(self, (int)trial_roll(game, 0, 3));
        journal_note(kept, &game->place);
        journal_reload(kept, &game->place);
        cheat(self, 1);
    }
    cheat(self, 3);
    journal_close(kept);
    return restarts;
}

static void a_restart_is_worth_one_allowance_of_distance(trial *game) {
    trial_enter(game, vec_all(0));
    double speed = trial_roll(game, 10, 40);
    cheater runner = {.game = game, .heading = vec(4, 0, 0)};
    int restarts = cheat_through_restarts(&runner, vec(speed, 0, 0));
    double limit = (1 + restarts) * saved_distance(game) + speed * PUSH_SECONDS +
                   game->settings.max_speed * game->place.time;
    trial_expect(game, game->position.x <= limit + SLACK, "runs %.4f too far",
                 game->position.x - limit);
}

static void a_restart_is_worth_one_jump(trial *game) {
    build_floor(game);
    trial_enter(game, vec_all(0));
    double speed = trial_roll(game, 5, 12);
    cheater climber = {.game = game, .heading = vec(0, 1, 0)};
    int restarts = cheat_through_restarts(&climber, vec(0, speed, 0));
    double limit = (1 + restarts) * air_ceiling(game, 0) + height_of_launch(speed);
    trial_expect(game, climber.highest <= limit + SLACK, "climbs %.4f too high",
                 climber.highest - limit);
}

int main(void) {
    const property properties[] = {
        {"a restart is worth one allowance of distance",
         a_restart_is_worth_one_allowance_of_distance, ANY_GAME, .rounds = 48},
        {"a restart is worth one jump", a_restart_is_worth_one_jump, WITH_GRAVITY, .rounds = 48},
    };
    return run_properties(properties, sizeof properties / sizeof *properties);
}
