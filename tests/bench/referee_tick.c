/*
 * Times a tick of 64 honest claims and 16 rewound shots at 30 Hz, in-process, on hills of 200,000
 * triangles with buildings. The players' paths are recorded first, with `motion`.
 */
#include "tests/bench/thread_clock.h"
#include "tests/unit/core/referee/level.h"

#include <stdio.h>
#include <stdlib.h>

enum { PLAYERS = 64, SHOTS = 16, TICK_RATE = 30, TICKS = 1800, BUILDINGS = 1667 };

#define SPEED 6.0
#define SHOOTERS_LAG 0.1

typedef struct match {
    arena place;
    char ids[PLAYERS][16];
    col_vec paths[TICKS + 1][PLAYERS];
    double seconds[TICKS];
    int refusals, hits;
} match;

static double hills(double x, double z) {
    return 6 * sin(x / 40) * cos(z / 50) + 1.5 * sin(x / 9 + 1) * sin(z / 7) +
           0.15 * sin(37 * x + 11 * z);
}

static void open_match(match *game) {
    dice chance = {1};
    game->place = arena_open(3, GRAVITY, PLAIN);
    scenery built = {.place = &game->place, .thin = true};
    scenery_terrain(&built, 300, 300, hills);
    for (int i = 0; i < BUILDINGS; i++) {
        col_vec spot = roll_vec(&chance, 290);
        col_vec size = roll_vec(&chance, 1);
        spot.y = hills(spot.x, spot.z);
        scenery_box(&built, (col_pose){spot, turn_about(vec(0, 1, 0), roll(&chance, 0, M_PI))},
                    vec(3.5 + 1.5 * size.x, 12 + 8 * size.y, 3.5 + 1.5 * size.z));
    }
    scenery_finish(&built);
    col_mover settings = col_mover_default(SPEED);
    for (int player = 0; player < PLAYERS; player++) {
        snprintf(game->ids[player], sizeof game->ids[player], "player %d", player);
        add_figure(&game->place, game->ids[player], CAPSULE, game->paths[0][player], &settings);
    }
}

/* It runs in wide curves and jumps about every three seconds. */
static void record_path(match *game, int player, dice *chance) {
    const char *id = game->ids[player];
    col_verdict moved = arena_move(&game->place, id, vec(0, -100, 0));
    game->paths[0][player] = moved.position;
    double heading = roll(chance, 0, 2 * M_PI);
    double rising = 0;
    for (int tick = 1; tick <= TICKS; tick++) {
        heading += roll(chance, -0.15, 0.15);
        if (moved.grounded && rising <= 0) {
            rising = roll_chance(chance, 0.01) ? 5 : 0;
        }
        rising -= GRAVITY / TICK_RATE;
        col_vec velocity = vec(SPEED * cos(heading), rising, SPEED * sin(heading));
        moved = arena_move(&game->place, id, vec_scale(velocity, 1.0 / TICK_RATE));
        game->paths[tick][player] = moved.position;
    }
}

static void record_paths(match *game) {
    dice chance = {2};
    for (int player = 0; player < PLAYERS; player++) {
        game->paths[0][player] = vec_add(roll_vec(&chance, 40), vec(0, 80, 0));
    }
    open_match(game);
    arena_tick(&game->place, 0);
    for (int player = 0; player < PLAYERS; player++) {
        record_path(game, player, &chance);
    }
    arena_close(&game->place);
}

static void shoot(match *game, int tick, int shooter) {
    int target = (shooter + 1 + tick % (PLAYERS - 1)) % PLAYERS;
    int seen = (int)greater(tick - SHOOTERS_LAG * TICK_RATE, 0);
    col_vec eye = vec_add(game->paths[tick][shooter], vec(0, 1.4, 0));
    col_vec chest = vec_add(game->paths[seen][target], vec(0, 1.2, 0));
    col_shot shot = col_shot_default(game->ids[shooter], eye, vec_sub(chest, eye));
    shot.target = game->ids[target];
    shot.has_at = true;
    shot.at = game->place.time - SHOOTERS_LAG;
    col_shot_result result;
    require_ok(col_world_shoot(game->place.world, &shot, NULL, &result, NULL));
    game->hits += result.reason == COL_ACCEPTED;
}

static void play_tick(match *game, int tick) {
    arena_tick(&game->place, (double)tick / TICK_RATE);
    for (int player = 0; player < PLAYERS; player++) {
        col_claim claim = {.body = game->ids[player], .to = game->paths[tick][player]};
        game->refusals += arena_judge(&game->place, claim).reason != COL_ACCEPTED;
    }
    for (int shot = 0; shot < SHOTS; shot++) {
        shoot(game, tick, (tick * SHOTS + shot) % PLAYERS);
    }
    col_events events = {0};
    require_ok(col_world_sense(game->place.world, NULL, &events));
    col_free(events.items);
    col_world_commit(game->place.world);
}

static int compare_seconds(const void *first, const void *second) {
    double difference = *(const double *)first - *(const double *)second;
    return (difference > 0) - (difference < 0);
}

int main(void) {
    static match game;
    record_paths(&game);
    open_match(&game);
    for (int tick = 1; tick <= TICKS; tick++) {
        double start = thread_seconds();
        play_tick(&game, tick);
        game.seconds[tick - 1] = thread_seconds() - start;
    }
    arena_close(&game.place);
    qsort(game.seconds, TICKS, sizeof *game.seconds, compare_seconds);
    printf("a tick of %d claims and %d rewound shots: median %.0f us, 99th percentile %.0f us\n",
           PLAYERS, SHOTS, 1e6 * game.seconds[TICKS / 2], 1e6 * game.seconds[TICKS * 99 / 100]);
    printf("%d of %d claims refused, %d of %d shots hit\n", game.refusals, TICKS * PLAYERS,
           game.hits, TICKS * SHOTS);
    return 0;
}
