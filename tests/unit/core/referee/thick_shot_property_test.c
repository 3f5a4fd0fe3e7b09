/*
 * No shot passes a wall, and a thick shot strikes what it can plainly see. The cheater picks the
 * origin, aim, radius and range, and closes in on the line between accepted and refused shots.
 */
#include "tests/unit/core/referee/firing_range.h"

#include <string.h>

#define VICTIM "victim"
#define SLACK 1e-5

/* A view this far from every wall, of a part this far inside the sphere, must be found. */
#define PLAIN_VIEW 0.12

enum { SHOTS = 40, HALVINGS = 24 };

static const pill PERSON = {0.4, 1.8, false};
static const pill HITBOX = {0.3, 1.8, false};

typedef struct duel {
    firing_range range;
    col_vec victim;
    pill struck; /* its shape, or its hitboxes */
} duel;

typedef struct attempt {
    col_vec origin, aim;
    double radius, max_distance;
    bool names_target;
} attempt;

typedef struct tally {
    int hits, stopped, partly_covered;
} tally;

/* A whole wall, a low one, a lintel, or one with an end nearby. */
static void add_cover(firing_range *range, double near, double far) {
    bool is_sheet = range->built.thin && random_whole(0, 2) == 0;
    double x = random_between(near, far);
    col_vec min = vec(x, 0, -6);
    col_vec max = vec(is_sheet ? x : x + random_between(0.02, 0.1), 4, 6);
    int kind = random_whole(0, range->place.dimensions);
    max.y = kind == 1 ? random_between(0.5, 1.7) : max.y;
    min.y = kind == 2 ? random_between(0.4, 1.6) : min.y;
    max.z = kind == 3 ? random_between(-0.4, 0.4) : max.z;
    range_add_wall(range, min, max);
}

static void add_victim(duel *game, bool has_hitboxes) {
    col_shape parts[] = {pill_shape((pill){0.3, 1.3, false}), pill_shape((pill){0.3, 1.1, false})};
    parts[1].pose.position.y = 0.7;
    for (size_t i = 0; i < 2 && game->range.place.dimensions == 2; i++) {
        parts[i] = col_2d(parts[i]);
    }
    col_shape hitboxes;
    require_ok(col_compound_create(parts, NULL, 2, &hitboxes));
    col_mover settings = col_mover_default(6);
    col_body victim = col_body_default(VICTIM, pill_shape(PERSON));
    victim.position = game->victim;
    victim.mover = &settings;
    victim.hitboxes = has_hitboxes ? &hitboxes : NULL;
    game->struck = has_hitboxes ? HITBOX : PERSON;
    arena_put(&game->range.place, victim, false);
    col_shape_release(&hitboxes);
}

static void open_duel(duel *game, int round) {
    firing_range *range = &game->range;
    range_open(range, round, GRAVITY);
    range_add_wall(range, vec(-9, -1, -9), vec(12, 0, 9));
    game->victim = vec(random_whole(0, 1) ? random_between(0.95, 1.6) : random_between(2, 8), 0, 0);
    double farthest = game->victim.x - 0.5;
    for (int walls = random_whole(1, 2); walls > 0; walls--) {
        add_cover(range, greater(farthest - 0.4, 0.41), farthest);
    }
    scenery_finish(&range->built);
    col_mover settings = col_mover_default(6);
    arena_mover(&range->place, PLAYER, pill_shape(PERSON), vec_all(0), &settings);
    add_victim(game, random_whole(0, 1));
    arena_tick(&range->place, 0.1);
}

static attempt any_attempt(const duel *game, bool names_target) {
    int dimensions = game->range.place.dimensions;
    col_vec origin = vec_add(vec(0, random_between(0.1, 1.7), 0), any_vector(dimensions, 0.4));
    col_vec aim = vec_add(pill_center(PERSON, game->victim), any_vector(dimensions, 1.3));
    aim.x = random_whole(0, 7) == 0 ? -aim.x : aim.x;
    return (attempt){origin, aim, random_between(0.05, 1.3), random_between(0, 2 * game->victim.x),
                     names_target};
}

static attempt halfway(const attempt *a, const attempt *b) {
    return (attempt){vec_middle(a->origin, b->origin), vec_middle(a->aim, b->aim),
                     (a->radius + b->radius) / 2, (a->max_distance + b->max_distance) / 2,
                     a->names_target};
}

static col_vec center_at(const attempt *tried, double distance) {
    return vec_along(tried->origin, vec_unit(vec_sub(tried->aim, tried->origin)), distance);
}

static void check_hit_on_victim(const duel *game, const attempt *tried, const col_ray_hit *hit) {
    const firing_range *range = &game->range;
    col_vec center = center_at(tried, hit->distance);
    col_vec point = arena_inward(&range->place, hit->point);
    assert_true(hit->distance <= tried->max_distance + SLACK);
    assert_true(vec_distance(center, point) <= tried->radius + SLACK);
    assert_true(pill_distance(game->struck, game->victim, point) <= SLACK);
    assert_true(range_line_is_clear(range, pill_center(PERSON, vec_all(0)), tried->origin, -SLACK));
    assert_true(range_line_is_clear(range, tried->origin, center, -SLACK));
    assert_true(range_line_is_clear(range, center, point, -SLACK));
}

static bool has_plain_view(const duel *game, const attempt *tried) {
    const firing_range *range = &game->range;
    for (int step = 0; step * 0.1 < tried->max_distance; step++) {
        col_vec center = center_at(tried, step * 0.1);
        if (pill_distance(game->struck, game->victim, center) > tried->radius ||
            !range_line_is_clear(range, tried->origin, center, SLACK)) {
            continue;
        }
        for (int i = 0; i < 144; i++) {
            col_vec point =
                vec_add(game->victim, pill_point(range, game->struck, i % 8 / 8.0, i / 143.0));
            if (vec_distance(center, point) < tried->radius - PLAIN_VIEW &&
                range_line_is_clear(range, center, point, PLAIN_VIEW)) {
                return true;
            }
        }
    }
    return false;
}

static bool is_on_victim(const col_ray_hit *hit) {
    return hit->hit && strcmp(hit->piece.body, VICTIM) == 0;
}

/* A sphere that starts in a level of one body is stopped by none of it, but for its centre line. */
static bool starts_in_whole_level(const duel *game, const attempt *tried) {
    return game->range.built.thin && tried->origin.y < tried->radius - SLACK;
}

/* The same holds for a victim that it starts in, unless that is its target. */
static bool may_touch_victim(const duel *game, const attempt *tried) {
    return tried->names_target ||
           pill_distance(game->struck, game->victim, tried->origin) > tried->radius + SLACK;
}

static bool strikes_victim(const duel *game, const attempt *tried, tally *count) {
    col_shot shot = range_shot(&game->range, tried->origin, vec_sub(tried->aim, tried->origin));
    shot.radius = tried->radius;
    shot.ray.max_distance = tried->max_distance;
    shot.target = tried->names_target ? VICTIM : NULL;
    col_shot_result result;
    col_ray_hits hits = {0};
    require_ok(col_world_shoot(game->range.place.world, &shot,
                               &(col_work){.remaining = GRANTED_WORK}, &result, &hits));
    bool struck = is_on_victim(&result.first);
    assert_int_equal(hits.count > 0 && is_on_victim(&hits.items[0]), struck);
    col_free(hits.items);
    assert_true(!shot.target || struck == (result.reason == COL_ACCEPTED));
    if (struck) {
        check_hit_on_victim(game, tried, &result.first);
        col_vec center = center_at(tried, result.first.distance);
        count->partly_covered +=
            pill_distance(game->struck, game->victim, center) < tried->radius - 0.01 &&
            result.first.distance > 0;
    } else if (result.reason != COL_BAD_ORIGIN && starts_in_whole_level(game, tried) &&
               may_touch_victim(game, tried)) {
        assert_false(has_plain_view(game, tried));
    }
    count->hits += struck;
    count->stopped += result.reason == COL_OCCLUDED;
    return struck;
}

/* From a shot that hits toward one that does not, keeping each gain. */
static void press_on(const duel *game, attempt hitting, attempt failing, tally *count) {
    for (int i = 0; i < HALVINGS; i++) {
        attempt between = halfway(&hitting, &failing);
        *(strikes_victim(game, &between, count) ? &hitting : &failing) = between;
    }
}

static void play_duel(const duel *game, bool names_target, tally *count) {
    attempt last = any_attempt(game, names_target);
    bool last_struck = strikes_victim(game, &last, count);
    for (int i = 0; i < SHOTS; i++) {
        attempt next = any_attempt(game, names_target);
        bool struck = strikes_victim(game, &next, count);
        if (last_struck && !struck) {
            press_on(game, last, next, count);
        }
        last = next;
        last_struck = struck;
    }
}

static void a_thick_shot_strikes_what_it_sees_and_nothing_else(void **state) {
    (void)state;
    tally count = {0};
    int rounds = property_rounds(6 * RANGE_VARIANTS);
    for (int round = 0; round < rounds; round++) {
        duel game;
        open_duel(&game, round);
        play_duel(&game, true, &count);
        play_duel(&game, false, &count);
        arena_close(&game.range.place);
    }
    assert_true(count.hits > 10 * rounds && count.stopped > 10 * rounds);
    assert_true(count.partly_covered > rounds);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_thick_shot_strikes_what_it_sees_and_nothing_else),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
