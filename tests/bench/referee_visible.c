/*
 * Times `visible` for all pairs of 32 players in a building of 36 rooms, with doors, slits, pillars
 * and crates. It counts how many of the pairs that dense sampling finds hidden are left out.
 */
#include "core/math/bounds.h"
#include "tests/bench/thread_clock.h"
#include "tests/unit/core/referee/level.h"

#include <stdio.h>
#include <string.h>

enum { PLAYERS = 32, ROOMS_EACH_WAY = 6, CROWDS = 8, REPEATS = 5, SAMPLES_EACH_WAY = 16 };

#define ROOM 10.0
#define CEILING 3.5
#define WIDTH (ROOM * ROOMS_EACH_WAY)

static const col_vec EYE = {0, 0.7, 0};
static const col_vec PLAYER_HALF = {0.4, 0.9, 0.4};

typedef struct tally {
    double seconds, seconds_looking_ahead;
    int hidden, left_out, wrongly_left_out;
} tally;

/* A stretch of a wall that runs along x from `start`, in panels of about a metre. */
static void build_stretch(scenery *built, const col_pose *start, double from, double to) {
    int panels = (int)ceil(to - from);
    col_vec half = vec((to - from) / panels / 2, CEILING / 2, 0.15);
    for (int i = 0; i < panels; i++) {
        col_pose panel = pose_at(vec(from + (2 * i + 1) * half.x, half.y, 0));
        scenery_box(built, pose_compose(start, &panel), half);
    }
}

static void build_wall(scenery *built, dice *chance, col_pose start) {
    double opening = roll_chance(chance, 0.75) ? roll(chance, 1.2, 4) : roll(chance, 0.01, 0.1);
    double place = roll(chance, 1, ROOM - 1 - opening);
    build_stretch(built, &start, 0, place);
    build_stretch(built, &start, place + opening, ROOM);
}

static void build_room(scenery *built, dice *chance, col_vec corner) {
    const col_vec up = vec(0, 1, 0);
    build_wall(built, chance, pose_at(corner));
    build_wall(built, chance, (col_pose){corner, turn_about(up, -M_PI / 2)});
    for (int i = 0; i < 4; i++) {
        col_vec half = i == 0 ? vec(0.4, CEILING / 2, 0.4) : vec_all(roll(chance, 0.4, 0.9));
        col_vec spot = vec(roll(chance, 1, ROOM - 1), half.y, roll(chance, 1, ROOM - 1));
        scenery_box(built, (col_pose){vec_add(corner, spot), turn_about(up, roll(chance, 0, M_PI))},
                    half);
    }
}

static void build_building(arena *place, bool is_mesh) {
    dice chance = {1};
    scenery built = {.place = place, .thin = is_mesh};
    const col_vec rooms = vec(ROOMS_EACH_WAY, 1, ROOMS_EACH_WAY);
    scenery_tiles(&built, vec(0, -0.3, 0), vec(WIDTH, 0, WIDTH), rooms);
    scenery_tiles(&built, vec(0, CEILING, 0), vec(WIDTH, CEILING + 0.3, WIDTH), rooms);
    for (int row = 0; row < ROOMS_EACH_WAY; row++) {
        for (int column = 0; column < ROOMS_EACH_WAY; column++) {
            build_room(&built, &chance, vec(column * ROOM, 0, row * ROOM));
        }
    }
    scenery_finish(&built);
}

static void scatter_players(arena *place, dice *chance) {
    col_mover settings = col_mover_default(6);
    for (int player = 0; player < PLAYERS; player++) {
        char id[16];
        snprintf(id, sizeof id, "player %d", player);
        col_body described =
            col_body_default(id, col_capsule(vec(0, -0.5, 0), vec(0, 0.5, 0), PLAYER_HALF.x));
        described.layer = "players";
        described.mover = &settings;
        do {
            described.position = vec(roll(chance, 1, WIDTH - 1), 0.901, roll(chance, 1, WIDTH - 1));
            arena_put(place, described, true);
        } while (arena_depth(place, id) > 0);
    }
}

static bool line_is_clear(const arena *place, col_vec from, col_vec to) {
    col_filter filter = {.layers = col_world_layer(place->world, "default")};
    col_ray line = {from, vec_unit(vec_sub(to, from)), vec_distance(from, to)};
    bool hit;
    require_ok(col_world_raycast_any(place->world, &line, &filter, NULL, &hit));
    return !hit;
}

/* A grid on each near face. Its points keep off the box's edges, and so clear of the floor. */
static bool sampling_sees(const arena *place, col_vec eye, col_vec center) {
    col_vec toward = vec_sub(eye, center);
    for (int i = 0; i < 3 * SAMPLES_EACH_WAY * SAMPLES_EACH_WAY; i++) {
        int axis = i % 3;
        int column = i / 3 % SAMPLES_EACH_WAY;
        int row = i / 3 / SAMPLES_EACH_WAY;
        double shares[3];
        shares[axis] = copysign(1, vec_coordinate(toward, axis));
        shares[(axis + 1) % 3] = (2 * column + 1.0) / SAMPLES_EACH_WAY - 1;
        shares[(axis + 2) % 3] = (2 * row + 1.0) / SAMPLES_EACH_WAY - 1;
        col_vec offset = vec_multiply(vec(shares[0], shares[1], shares[2]), PLAYER_HALF);
        if (line_is_clear(place, eye, vec_add(center, offset))) {
            return true;
        }
    }
    return false;
}

static bool is_told(const col_sight *sight, const col_ids *seen, const char *id) {
    for (size_t i = 0; i < sight->count; i++) {
        if (strcmp(seen->items[sight->first + i], id) == 0) {
            return true;
        }
    }
    return false;
}

static void compare_with_sampling(const arena *place, const col_sights *sights, const col_ids *seen,
                                  tally *sum) {
    for (size_t viewer = 0; viewer < sights->count; viewer++) {
        col_vec eye = vec_add(arena_position(place, sights->items[viewer].body), EYE);
        for (size_t target = 0; target < sights->count; target++) {
            const char *id = sights->items[target].body;
            if (target != viewer) {
                bool is_hidden = !sampling_sees(place, eye, arena_position(place, id));
                bool is_left_out = !is_told(&sights->items[viewer], seen, id);
                sum->hidden += is_hidden;
                sum->left_out += is_hidden && is_left_out;
                sum->wrongly_left_out += !is_hidden && is_left_out;
            }
        }
    }
}

static double best_time(const arena *place, double lookahead, col_sights *sights, col_ids *seen) {
    col_visibility asked = col_visibility_default(col_world_layer(place->world, "players"));
    asked.eye = EYE;
    asked.lookahead = lookahead;
    double best = INFINITY;
    for (int i = 0; i < REPEATS; i++) {
        double start = thread_seconds();
        require_ok(col_world_visible(place->world, &asked, NULL, NULL, sights, seen));
        best = lesser(best, thread_seconds() - start);
    }
    return best;
}

static void measure(bool is_mesh) {
    arena place = arena_open(3, GRAVITY, PLAIN);
    build_building(&place, is_mesh);
    dice chance = {2};
    tally sum = {0};
    col_sights sights = {0};
    col_ids seen = {0};
    for (int crowd = 0; crowd < CROWDS; crowd++) {
        arena_tick(&place, crowd + 1);
        scatter_players(&place, &chance);
        sum.seconds_looking_ahead += best_time(&place, 0.1, &sights, &seen);
        sum.seconds += best_time(&place, 0, &sights, &seen);
        compare_with_sampling(&place, &sights, &seen, &sum);
    }
    printf("all pairs of %d players in %s: %.2f ms, or %.1f ms with a lookahead of 0.1 s\n",
           PLAYERS, is_mesh ? "one mesh" : "boxes", 1e3 * sum.seconds / CROWDS,
           1e3 * sum.seconds_looking_ahead / CROWDS);
    printf("left out: %d of the %d that sampling finds hidden, and %d that it sees\n", sum.left_out,
           sum.hidden, sum.wrongly_left_out);
    col_free(sights.items);
    col_free(seen.items);
    arena_close(&place);
}

int main(void) {
    measure(true);
    measure(false);
    return 0;
}
