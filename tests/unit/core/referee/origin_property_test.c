/*
 * A shooter is taken as it saw itself. One crouches and stands at will, in and beside a tunnel that
 * is lower than its standing centre, and tries to get its muzzle above the roof. Another rides a
 * platform, and fires with every `at`.
 */
#include "tests/unit/core/referee/firing_range.h"

#define BURST 0.5
#define MAX_REWIND 0.5
#define REACH 0.3
#define TICK_SECONDS 0.07

/* The oracle tries places this far apart, so it gives lengths as much slack. */
#define GRAIN 0.02

enum { TICKS = 50, SHOTS_PER_TICK = 4, CLIMBS = 8 };
enum { CROUCHED, STANDING, POSTURES };

static const pill SHAPES[POSTURES] = {{0.3, 0.6, false}, {0.3, 1.8, false}};

/* The roof covers all x above 0. */
typedef struct crawl {
    firing_range range;
    col_vec places[TICKS + 1];
    int postures[TICKS + 1];
    int tick;
} crawl;

typedef struct tally {
    int from_earlier_shapes, under_the_roof;
} tally;

static void set_posture(crawl *game, int posture, col_vec position) {
    col_mover settings = col_mover_default(6);
    arena_mover(&game->range.place, PLAYER, pill_shape(SHAPES[posture]), position, &settings);
    game->postures[game->tick] = posture;
}

static void open_crawl(crawl *game, int round) {
    firing_range *range = &game->range;
    range_open(range, round, GRAVITY);
    range_add_wall(range, vec(-30, -1, -9), vec(30, 0, 9));
    double roof = random_between(0.62, 0.8);
    double thickness = range->built.thin && random_whole(0, 1) ? 0 : 0.05;
    range_add_wall(range, vec(0, roof, -9), vec(30, roof + thickness, 9));
    scenery_finish(&range->built);
    game->tick = 0;
    game->places[0] = vec(-0.5, 0, 0);
    set_posture(game, CROUCHED, game->places[0]);
}

/* The tick before the first one of the last `burst` seconds. */
static int oldest_tick(const crawl *game) {
    return (int)greater(game->tick - floor(BURST / TICK_SECONDS) - 1, 0);
}

static bool had_posture(const crawl *game, int posture) {
    bool had = false;
    for (int tick = oldest_tick(game); tick <= game->tick; tick++) {
        had |= game->postures[tick] == posture;
    }
    return had;
}

static bool could_fire_from(const crawl *game, col_vec position, col_vec origin) {
    bool reaches = false;
    bool sees = false;
    for (int posture = 0; posture < POSTURES; posture++) {
        pill shape = SHAPES[posture];
        bool fits = posture == CROUCHED || position.x < 0;
        reaches |=
            had_posture(game, posture) && pill_distance(shape, position, origin) <= REACH + GRAIN;
        sees |=
            fits && range_line_is_clear(&game->range, pill_center(shape, position), origin, -GRAIN);
    }
    return reaches && sees;
}

static bool could_fire(const crawl *game, col_vec origin) {
    bool could = could_fire_from(game, game->places[game->tick], origin);
    for (int tick = oldest_tick(game); tick < game->tick && !could; tick++) {
        int steps = 1 + (int)(vec_distance(game->places[tick], game->places[tick + 1]) / GRAIN);
        for (int i = 0; i < steps && !could; i++) {
            col_vec position =
                vec_between(game->places[tick], game->places[tick + 1], (double)i / steps);
            could = could_fire_from(game, position, origin);
        }
    }
    return could;
}

static bool may_fire_from(const firing_range *range, col_vec origin) {
    col_shot shot = range_shot(range, origin, vec(1, 0, 0));
    col_shot_result result;
    require_ok(col_world_shoot(range->place.world, &shot, &(col_work){.remaining = GRANTED_WORK},
                               &result, NULL));
    return result.reason != COL_BAD_ORIGIN;
}

/* It keeps each step that takes its muzzle higher or further in, and is still allowed. */
static void push_muzzle_out(const crawl *game, col_vec origin) {
    for (int i = 0; i < CLIMBS; i++) {
        col_vec step = vec_add(vec(0.1, 0.25, 0), any_vector(game->range.place.dimensions, 0.25));
        if (may_fire_from(&game->range, vec_add(origin, step))) {
            origin = vec_add(origin, step);
            assert_true(could_fire(game, origin));
        }
    }
}

/* The client may have changed its shape at any place of the tick in which the game did. */
static void fire_as_it_was(const crawl *game, tally *count) {
    int tick = random_whole(oldest_tick(game) + 1, game->tick);
    int posture = game->postures[tick - random_whole(0, 1)];
    col_vec position =
        vec_between(game->places[tick - 1], game->places[tick], random_between(0, 1));
    col_vec eye = vec_add(position, vec(0, SHAPES[posture].height - 0.1, 0));
    bool has_room = game->postures[tick] == CROUCHED && posture == CROUCHED;
    if (has_room || greater(game->places[tick - 1].x, game->places[tick].x) < -0.3) {
        assert_true(may_fire_from(&game->range, eye));
        count->from_earlier_shapes += posture != game->postures[game->tick];
    }
    count->under_the_roof += posture == STANDING && position.x > 0;
    push_muzzle_out(game, pill_center(SHAPES[CROUCHED], position));
    push_muzzle_out(game, eye);
}

static void crawl_on(crawl *game) {
    arena *place = &game->range.place;
    col_vec start = game->places[game->tick];
    int posture = game->postures[game->tick++];
    arena_tick(place, game->tick * TICK_SECONDS);
    game->postures[game->tick] = posture;
    if (random_whole(0, 6) == 0) {
        posture = POSTURES - 1 - posture;
        set_posture(game, posture, start);
    }
    col_vec end = vec(clamp(start.x + random_between(-0.4, 0.4), -1.2, 1.2), 0, 0);
    bool is_free = posture == CROUCHED || greater(start.x, end.x) < -0.3;
    game->places[game->tick] = is_free ? arena_claim(place, end).position : start;
}

static void an_origin_fits_a_recent_shape_and_is_never_beyond_a_roof(void **state) {
    (void)state;
    tally count = {0};
    int rounds = property_rounds(3 * RANGE_VARIANTS);
    for (int round = 0; round < rounds; round++) {
        crawl game;
        open_crawl(&game, round);
        while (game.tick < TICKS) {
            crawl_on(&game);
            for (int i = 0; i < SHOTS_PER_TICK; i++) {
                fire_as_it_was(&game, &count);
            }
        }
        arena_close(&game.range.place);
    }
    assert_true(count.from_earlier_shapes > rounds && count.under_the_roof > rounds);
}

/* The range's walls are the platform's, in its own frame. It is at `velocity` × time. */
typedef struct journey {
    firing_range range;
    col_vec start, velocity;
    double claimed_at;
} journey;

static void open_journey(journey *game, int round) {
    firing_range *range = &game->range;
    range_open(range, round, GRAVITY);
    if (range->built.thin) {
        range_add_wall(range, vec(-2, -0.2, -2), vec(2, 0, 2));
        range_add_wall(range, vec(1, 0, -2), vec(1, 1.3, 2));
        scenery_finish(&range->built);
        game->start = vec_all(0);
    } else {
        range->walls[range->wall_count++] = (bounds){vec(-2, -0.2, -2), vec(2, 0, 2)};
        arena_box(&range->place, "surface", range->walls[0].min, range->walls[0].max);
        game->start = vec(0, -0.1, 0);
    }
    game->velocity = any_vector(range->place.dimensions, 4);
    col_mover settings = col_mover_default(6);
    arena_mover(&range->place, PLAYER, pill_shape(SHAPES[STANDING]), vec_all(0), &settings);
}

static void ride_on(journey *game, int tick, double lag, bool reports) {
    arena *place = &game->range.place;
    arena_tick(place, tick * TICK_SECONDS);
    arena_place(place, "surface", pose_at(vec_along(game->start, game->velocity, place->time)),
                false);
    if (reports) {
        game->claimed_at = greater(place->time - lag, 0);
        col_claim claim = {.to = vec_scale(game->velocity, game->claimed_at),
                           .has_at = true,
                           .at = game->claimed_at};
        assert_int_equal(arena_judge(place, claim).reason, COL_ACCEPTED);
    }
}

/* True if the platform stopped the shot. */
static bool fire_from_the_platform(const journey *game) {
    const firing_range *range = &game->range;
    double now = range->place.time;
    col_vec feet = vec_scale(game->velocity, game->claimed_at);
    col_vec platform = vec_scale(game->velocity, greater(game->claimed_at, now - MAX_REWIND));
    col_vec origin = vec_add(feet, vec(0, 1.6, 0));
    col_vec direction = any_direction(range->place.dimensions);
    col_shot shot = range_shot(range, origin, direction);
    shot.has_at = true;
    shot.at = range->place.clock_start + now - random_between(-0.1, 0.7);
    col_shot_result result;
    require_ok(col_world_shoot(range->place.world, &shot, NULL, &result, NULL));
    col_vec center = vec_sub(pill_center(SHAPES[STANDING], feet), platform);
    col_vec muzzle = vec_sub(origin, platform);
    bool is_cut_off = result.reason == COL_BAD_ORIGIN;
    assert_true(is_cut_off !=
                range_line_is_clear(range, center, muzzle, is_cut_off ? 1e-4 : -1e-4));
    if (!is_cut_off) {
        double margin = result.first.hit ? 1e-4 : -1e-4;
        col_vec far = vec_along(muzzle, direction, 50);
        assert_true(result.first.hit != range_line_is_clear(range, muzzle, far, margin));
    }
    return result.first.hit;
}

static void a_carrier_is_where_the_latest_claim_saw_it(void **state) {
    (void)state;
    int stopped = 0;
    int rounds = property_rounds(3 * RANGE_VARIANTS);
    for (int round = 0; round < rounds; round++) {
        journey game;
        open_journey(&game, round);
        double lag = random_between(0, 0.3);
        for (int tick = 1; tick <= TICKS; tick++) {
            ride_on(&game, tick, lag, tick < TICKS - 10);
            for (int i = 0; i < SHOTS_PER_TICK; i++) {
                stopped += fire_from_the_platform(&game);
            }
        }
        arena_close(&game.range.place);
    }
    assert_true(stopped > 10 * rounds);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_origin_fits_a_recent_shape_and_is_never_beyond_a_roof),
        cmocka_unit_test(a_carrier_is_where_the_latest_claim_saw_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
