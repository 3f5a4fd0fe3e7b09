/* Honest players are as well off in a world that is reloaded every half second or so. */
#include "tests/unit/core/numbers.h"
#include "tests/unit/core/referee/honest_play.h"
#include "tests/unit/core/specimens.h"

#define SECONDS 6

/* Returns the share of ticks at which there was nothing to save. */
static double assert_restarts_cost_nothing(bool moving, bool pushed, bool one_way) {
    play_report total = {0};
    for (uint64_t seed = 0; seed < (uint64_t)property_rounds(VARIANTS / 2); seed++) {
        variant kind = variant_of(7 * seed);
        kind.moving = moving;
        kind.pushed = pushed;
        kind.one_way = one_way;
        kind.reloaded = true;
        play_report report = play_honestly(kind, seed, SECONDS);
        if (report.refusal) {
            fail_msg("seed %d: reason %d at claim %d", (int)seed, report.refusal, report.claims);
        }
        total.reloads += report.reloads;
        total.saves += report.saves;
        total.empty_saves += report.empty_saves;
    }
    assert_true(total.reloads > 5 * VARIANTS);
    return (double)total.empty_saves / total.saves;
}

static void play_among_ramps_passes_and_seldom_needs_bytes(void **state) {
    (void)state;
    assert_true(assert_restarts_cost_nothing(false, false, false) > 0.75);
}

static void play_on_and_beside_machines_passes(void **state) {
    (void)state;
    assert_restarts_cost_nothing(true, false, false);
}

static void pushed_play_passes(void **state) {
    (void)state;
    assert_restarts_cost_nothing(false, true, false);
    assert_restarts_cost_nothing(true, true, false);
}

static void play_on_one_way_machines_passes(void **state) {
    (void)state;
    assert_restarts_cost_nothing(true, false, true);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(play_among_ramps_passes_and_seldom_needs_bytes),
        cmocka_unit_test(play_on_and_beside_machines_passes),
        cmocka_unit_test(pushed_play_passes),
        cmocka_unit_test(play_on_one_way_machines_passes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
