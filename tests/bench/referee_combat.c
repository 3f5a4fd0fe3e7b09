/*
 * Times, in-process at 60 Hz: what posing 64 players of 16 parts adds to a tick, a rewound shot at
 * such players, and one tick of 200 grenades in a town on hills of 80,000 triangles.
 */
#include "tests/bench/thread_clock.h"
#include "tests/unit/core/referee/level.h"

#include <stdio.h>
#include <stdlib.h>

enum { PLAYERS = 64, PARTS = 16, GRENADES = 200, BUILDINGS = 400, TICK_RATE = 60, TICKS = 600 };

typedef struct match {
    arena place;
    dice chance;
    char ids[PLAYERS][16];
    double poses[PLAYERS][PARTS][COL_POSE_NUMBERS(3)];
    col_projectile grenades[GRENADES];
    int tick, hits, bounces;
} match;

static double hills(double x, double z) {
    return 3 * sin(x / 20) * cos(z / 25) + 0.5 * sin(x / 3 + 1) * sin(z / 4);
}

static void build_town(match *game) {
    scenery built = {.place = &game->place, .thin = true};
    scenery_terrain(&built, 100, 200, hills);
    for (int i = 0; i < BUILDINGS; i++) {
        col_vec spot = roll_vec(&game->chance, 95);
        spot.y = hills(spot.x, spot.z);
        col_quat turn = turn_about(vec(0, 1, 0), roll(&game->chance, 0, M_PI));
        scenery_box(&built, (col_pose){spot, turn},
                    vec_add(vec(2, 4, 2), roll_vec(&game->chance, 1)));
    }
    scenery_finish(&built);
}

/* On a ring above the roofs, so that each can shoot any other. */
static col_vec place_of(int player, int tick) {
    double angle = 2 * M_PI * player / PLAYERS + 0.002 * tick;
    return vec(30 * cos(angle), 12, 30 * sin(angle));
}

static void add_players(match *game) {
    col_shape parts[PARTS];
    for (int i = 0; i < PARTS; i++) {
        parts[i] = col_capsule(vec(0, -0.15, 0), vec(0, 0.15, 0), 0.1);
    }
    col_shape hitboxes;
    require_ok(col_compound_create(parts, NULL, PARTS, &hitboxes));
    for (int i = 0; i < PLAYERS; i++) {
        snprintf(game->ids[i], sizeof game->ids[i], "player %d", i);
        col_body body =
            col_body_default(game->ids[i], col_capsule(vec(0, -0.5, 0), vec(0, 0.5, 0), 0.4));
        body.position = place_of(i, 0);
        body.hitboxes = &hitboxes;
        require_ok(col_world_put(game->place.world, &body, false));
    }
    col_shape_release(&hitboxes);
}

static void animate(match *game) {
    for (int i = 0; i < PLAYERS * PARTS; i++) {
        double swing = sin(0.1 * game->tick + i);
        const double pose[] = {0.3 * swing, 0.1 * (i % PARTS) - 0.8, 0.2 * cos(i), swing, 0, 0, 1};
        for (size_t number = 0; number < COL_POSE_NUMBERS(3); number++) {
            game->poses[i / PARTS][i % PARTS][number] = pose[number];
        }
    }
}

static void move_players(match *game, bool poses) {
    col_world *world = game->place.world;
    arena_tick(&game->place, (double)++game->tick / TICK_RATE);
    for (int i = 0; i < PLAYERS; i++) {
        col_vec position = place_of(i, game->tick);
        require_ok(col_world_place(world, game->ids[i], &position, NULL, 0, false));
        if (poses) {
            require_ok(col_world_pose_hitboxes(world, game->ids[i], game->poses[i][0], PARTS));
        }
    }
    col_world_commit(world);
}

static void only_move(match *game) {
    move_players(game, false);
}

static void move_and_pose(match *game) {
    move_players(game, true);
}

static void shoot(match *game) {
    const int lag = 6;
    for (int i = 0; i < PLAYERS; i++) {
        col_vec eye = place_of(i, game->tick);
        col_vec aim = place_of(i + PLAYERS / 3, game->tick - lag);
        col_shot shot = col_shot_default(game->ids[i], eye, vec_sub(aim, eye));
        shot.has_at = true;
        shot.at = game->place.time - (lag + 0.3) / TICK_RATE;
        col_shot_result result;
        require_ok(col_world_shoot(game->place.world, &shot, NULL, &result, NULL));
        game->hits += result.first.hit;
    }
}

static col_projectile new_grenade(match *game) {
    col_vec hand = roll_vec(&game->chance, 60);
    hand.y = hills(hand.x, hand.z) + 1.5;
    col_projectile grenade =
        col_projectile_default(hand, roll_vec(&game->chance, 12), 1.0 / TICK_RATE);
    grenade.radius = 0.1;
    grenade.friction = 0.2;
    grenade.max_bounces = 16;
    return grenade;
}

static void advance_grenades(match *game) {
    col_bounces bounces = {0};
    for (int i = 0; i < GRENADES; i++) {
        col_projectile *grenade = &game->grenades[i];
        col_trajectory_result end;
        require_ok(col_world_trajectory(game->place.world, grenade, NULL, NULL, &end, &bounces));
        game->bounces += (int)bounces.count;
        grenade->origin = end.position;
        grenade->velocity = end.velocity;
        grenade->max_bounces -= (uint32_t)bounces.count;
        if (end.hit || end.resting) {
            *grenade = new_grenade(game);
        }
    }
    col_free(bounces.items);
}

static int compare_numbers(const void *first, const void *second) {
    double difference = *(const double *)first - *(const double *)second;
    return (difference > 0) - (difference < 0);
}

static void report(const char *what, match *game, void (*work)(match *game)) {
    double micros[TICKS];
    for (int i = 0; i < TICKS; i++) {
        animate(game);
        double start = thread_seconds();
        work(game);
        micros[i] = 1e6 * (thread_seconds() - start);
    }
    qsort(micros, TICKS, sizeof *micros, compare_numbers);
    printf("%s: median %.0f us, 99th percentile %.0f us\n", what, micros[TICKS / 2],
           micros[TICKS * 99 / 100]);
}

int main(void) {
    static match game = {.chance = {1}};
    game.place = arena_open(3, GRAVITY, PLAIN);
    build_town(&game);
    add_players(&game);
    for (int i = 0; i < GRENADES; i++) {
        game.grenades[i] = new_grenade(&game);
    }
    report("a tick that moves 64 players", &game, only_move);
    report("the same, posing 16 hitboxes of each", &game, move_and_pose);
    report("64 rewound shots at them", &game, shoot);
    report("a tick of 200 grenades", &game, advance_grenades);
    printf("%d of %d shots hit, and the grenades bounced %d times\n", game.hits, TICKS * PLAYERS,
           game.bounces);
    arena_close(&game.place);
    return 0;
}
