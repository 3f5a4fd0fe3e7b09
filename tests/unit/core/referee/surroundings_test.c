/* What is gathered round a move gives the answers that the trees do, however far a cast reaches. */
#include "core/referee/move.h"
#include "tests/unit/core/numbers.h"
#include "tests/unit/core/referee/level.h"
#include "tests/unit/core/specimens.h"

enum { CASTS_IN_A_LEVEL = 40 };

/* It lasts until the next call. */
static const character *player_among(const arena *place, bool gathers, col_vec at) {
    static move next;
    next.through = view_at(place->world, place->world->options.time, NULL);
    move_open(&next, body_find_present(place->world, PLAYER));
    next.position = at;
    if (gathers) {
        move_gather(&next, at);
    }
    return &next.self;
}

static cast_hit cast_among(const arena *place, bool gathers, col_vec from, col_vec motion) {
    const character *self = player_among(place, gathers, from);
    cast_hit found;
    character_cast(self, self->form.sink, from, motion, &found);
    return found;
}

static void compare_footing(const arena *place, col_vec at) {
    footing listed = footing_under(player_among(place, true, at), at);
    footing walked = footing_under(player_among(place, false, at), at);
    assert_near(lesser(listed.gap, 1e6), lesser(walked.gap, 1e6), 1e-6);
    assert_near(lesser(listed.steep_gap, 1e6), lesser(walked.steep_gap, 1e6), 1e-6);
}

/* Returns how many of the casts hit. */
static int compare_in_level(uint64_t seed) {
    dice chance = {seed};
    variant kind = variant_of(seed);
    arena place = variant_open(kind);
    col_mover settings = col_mover_default(6);
    col_vec start = build_level(&place, kind, &chance);
    add_figure(&place, PLAYER, kind.figure, start, &settings);
    int hits = 0;
    for (int i = 0; i < CASTS_IN_A_LEVEL; i++) {
        col_vec way = roll_vec(&chance, 8);
        way.z = place.dimensions == 2 ? 0 : way.z;
        col_vec from = arena_outward(&place, start);
        col_vec motion = arena_direction(&place, way);
        cast_hit listed = cast_among(&place, true, from, motion);
        cast_hit walked = cast_among(&place, false, from, motion);
        assert_int_equal(listed.hit, walked.hit);
        assert_near(listed.fraction, walked.fraction, 1e-6);
        compare_footing(&place, cast_stop(&listed, from, motion, 0.1 * vec_length(motion) / 8));
        hits += listed.hit;
    }
    arena_close(&place);
    return hits;
}

static void casts_and_footing_are_as_the_trees_say(void **state) {
    (void)state;
    int rounds = property_rounds(VARIANTS);
    int hits = 0;
    for (int seed = 0; seed < rounds; seed++) {
        hits += compare_in_level((uint64_t)seed);
    }
    assert_true(hits > rounds * CASTS_IN_A_LEVEL / 4);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(casts_and_footing_are_as_the_trees_say)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
