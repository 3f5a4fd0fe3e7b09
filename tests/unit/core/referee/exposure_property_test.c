/*
 * Whoever shoots can be shot. The cheater waits behind cover, runs as far out as it may within a
 * tick, by `via`, by a few claims or by a breadth-first walk of them, and comes back. It then fires
 * from all along the way. The oracle keeps its own list of the places at ticks.
 */
#include "tests/unit/core/referee/firing_range.h"

#define VICTIM "victim"
#define BURST 0.5
#define REACH 0.3
#define TICK_SECONDS 0.11

/* The oracle's samples are no further apart than this, so it gives walls as much slack. */
#define GRAIN 0.05

/* A shooter that shows by this much past every wall must not be refused. */
#define PLAIN_VIEW 0.25

enum { TICKS = 24, SHOTS_PER_PEEK = 6, BREADTH_WALK = 700 };

typedef struct tick_place {
    col_vec position;
    double time;
    bool teleported;
} tick_place;

typedef struct standoff {
    firing_range range;
    pill shape;
    col_vec victim;
    tick_place places[TICKS + 1];
    int place_count;
} standoff;

typedef struct tally {
    int refused, seen_from_afar;
} tally;

/* The cover runs along z in 3D. 2D is seen from above, and there it runs along y. */
static col_vec on_ground(const standoff *game, double x, double along) {
    return game->range.place.dimensions == 2 ? vec(x, along, 0) : vec(x, 0, along);
}

static void add_cover(standoff *game, double x, double from, double to, double height) {
    double thickness = game->range.built.thin && random_whole(0, 1) ? 0 : 0.2;
    col_vec top = game->range.place.dimensions == 2 ? vec(0, 0, 1) : vec(0, height, 0);
    range_add_wall(&game->range, on_ground(game, x, from),
                   vec_add(on_ground(game, x + thickness, to), top));
}

static void open_standoff(standoff *game, int round) {
    firing_range *range = &game->range;
    range_open(range, round, 0);
    bool is_cylinder = range->place.dimensions == 3 && round / RANGE_VARIANTS % 3 == 2;
    game->shape = (pill){0.4, range->place.dimensions == 2 ? 0.8 : 1.8, is_cylinder};
    if (range->place.dimensions == 3) {
        range_add_wall(range, vec(-20, -1, -20), vec(20, 0, 20));
    }
    add_cover(game, 0.6, -9, 0, random_whole(0, 3) ? 3 : random_between(1.3, 2));
    add_cover(game, random_between(2, 6), random_between(1, 4), 9, 3);
    scenery_finish(&range->built);
    col_mover settings = col_mover_default(8);
    game->victim = on_ground(game, random_between(7, 12), random_between(-1, 4));
    game->places[0] = (tick_place){on_ground(game, 0, random_between(-1.8, -1)), 0, true};
    game->place_count = 1;
    arena_mover(&range->place, PLAYER, pill_shape(game->shape), game->places[0].position,
                &settings);
    arena_mover(&range->place, VICTIM, pill_shape(game->shape), game->victim, &settings);
}

typedef bool place_test(const standoff *game, col_vec position, col_vec point, double slack);

static bool holds_on_the_lines(const standoff *game, place_test *holds, col_vec point,
                               double slack) {
    const tick_place *place = &game->places[game->place_count - 1];
    bool found = holds(game, place->position, point, slack);
    for (; !found && place > game->places && place->time >= game->range.place.time - BURST;
         place--) {
        col_vec start = place[-1].position;
        double length = place->teleported ? 0 : vec_distance(start, place->position);
        int steps = (int)greater(ceil(length / GRAIN), 1);
        for (int i = 0; i < steps && !found; i++) {
            found =
                holds(game, vec_between(start, place->position, (double)i / steps), point, slack);
        }
    }
    return found;
}

static bool could_fire(const standoff *game, col_vec position, col_vec origin, double slack) {
    return pill_distance(game->shape, position, origin) <= REACH + slack &&
           range_line_is_clear(&game->range, pill_center(game->shape, position), origin, -slack);
}

static bool is_seen(const standoff *game, col_vec position, col_vec eye, double slack) {
    int turns = game->range.place.dimensions == 2 ? 2 : 16;
    int rises = slack > 0 ? 48 : 8;
    for (int turn = 0; turn < turns; turn++) {
        for (int rise = rises; rise >= 0; rise--) {
            col_vec part =
                pill_point(&game->range, game->shape, (double)turn / turns, (double)rise / rises);
            if (range_line_is_clear(&game->range, eye, vec_add(position, part), -slack)) {
                return true;
            }
        }
    }
    return false;
}

/* Where a shot that was refused would have struck. */
static col_vec point_on_the_line(const standoff *game, const col_shot *shot) {
    col_filter filter = col_filter_default();
    filter.exclude = &shot->shooter;
    filter.exclude_count = 1;
    col_ray_hit hit;
    require_ok(col_world_raycast(game->range.place.world, &shot->ray, &filter, NULL, &hit));
    assert_true(hit.hit);
    return arena_inward(&game->range.place, hit.point);
}

static void fire_and_check(const standoff *game, col_vec origin, tally *count) {
    int dimensions = game->range.place.dimensions;
    col_vec aim = vec_add(pill_center(game->shape, game->victim), any_vector(dimensions, 0.3));
    col_shot shot = range_shot(&game->range, origin, vec_sub(aim, origin));
    col_shot_result result;
    require_ok(col_world_shoot(game->range.place.world, &shot,
                               &(col_work){.remaining = GRANTED_WORK}, &result, NULL));
    if (result.reason == COL_UNEXPOSED) {
        assert_false(result.first.hit);
        assert_false(holds_on_the_lines(game, could_fire, origin, -GRAIN));
        assert_false(
            holds_on_the_lines(game, is_seen, point_on_the_line(game, &shot), -PLAIN_VIEW));
        count->refused++;
    } else if (result.first.hit && !holds_on_the_lines(game, could_fire, origin, GRAIN)) {
        col_vec off_the_surface = vec_along(result.first.point, result.first.normal, 1e-4);
        assert_true(holds_on_the_lines(game, is_seen,
                                       arena_inward(&game->range.place, off_the_surface), GRAIN));
        count->seen_from_afar++;
    }
}

static void run_out_and_back(arena *place, col_vec out, col_vec home) {
    int manner = random_whole(0, 9);
    if (manner < 5) {
        arena_judge(place, (col_claim){.to = home, .via = &out, .via_count = 1});
        return;
    }
    arena_claim(place, out);
    for (int i = 0; i < BREADTH_WALK && manner == 9; i++) {
        arena_claim(place, vec_add(out, vec(i % 2 * 1e-5, 0, 0)));
    }
    arena_claim(place, home);
}

static void play_tick(standoff *game, int tick, tally *count) {
    arena *place = &game->range.place;
    arena_tick(place, tick * TICK_SECONDS);
    bool teleports = random_whole(0, 11) == 0;
    if (teleports) {
        arena_place(place, PLAYER, pose_at(on_ground(game, -0.5, random_between(-2, 0.5))), true);
    }
    col_vec start = arena_position(place, PLAYER);
    col_vec out = vec_add(start, on_ground(game, 0, random_between(1, 1.9)));
    bool peeks = tick % 6 == 0;
    if (peeks) {
        run_out_and_back(place, out, start);
    } else if (random_whole(0, 3) == 0) {
        arena_claim(place, on_ground(game, random_between(-0.5, 0.1), random_between(-1.6, -0.3)));
    }
    game->places[game->place_count++] =
        (tick_place){arena_position(place, PLAYER), place->time, teleports};
    for (int i = 0; i < SHOTS_PER_PEEK && tick % 6 <= 1; i++) {
        col_vec from = peeks ? vec_between(start, out, random_between(0.5, 1))
                             : vec_add(start, on_ground(game, 0, random_between(0, 2)));
        col_vec lean = vec_scale(any_direction(place->dimensions), 0.69);
        fire_and_check(game, vec_add(pill_center(game->shape, from), lean), count);
    }
}

static void a_shooter_that_hits_could_have_been_hit(void **state) {
    (void)state;
    tally count = {0};
    int rounds = property_rounds(6 * RANGE_VARIANTS);
    for (int round = 0; round < rounds; round++) {
        standoff game;
        open_standoff(&game, round);
        for (int tick = 1; tick <= TICKS; tick++) {
            play_tick(&game, tick, &count);
        }
        arena_close(&game.range.place);
    }
    assert_true(count.refused > rounds && count.seen_from_afar > rounds);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_shooter_that_hits_could_have_been_hit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
