/* Honest players with further jumps, walls, ladders and pads pass, through restarts too. */
#include "tests/unit/core/numbers.h"
#include "tests/unit/core/referee/honest_play.h"
#include "tests/unit/core/specimens.h"

static void assert_gifted_play_passes(bool reloaded) {
    int uses[GIFT_KINDS] = {0};
    for (uint64_t seed = 0; seed < (uint64_t)property_rounds(VARIANTS); seed++) {
        variant kind = variant_of(seed);
        if (kind.game == TOP_DOWN) {
            continue;
        }
        kind.gifted = true;
        kind.reloaded = reloaded;
        kind.moving = seed % 7 < 2;
        play_report report = play_honestly(kind, seed, 12);
        if (report.refusal != COL_ACCEPTED || report.most_work > GRANTED_WORK / 4) {
            fail_msg("seed %d: reason %d at claim %d, work %d", (int)seed, report.refusal,
                     report.claims, (int)report.most_work);
        }
        for (int i = 0; i < GIFT_KINDS; i++) {
            uses[i] += report.uses[i];
        }
    }
    for (int i = 0; i < GIFT_KINDS; i++) {
        assert_true(uses[i] >= 10);
    }
}

static void play_with_abilities_passes(void **state) {
    (void)state;
    assert_gifted_play_passes(false);
}

static void play_with_abilities_passes_through_restarts(void **state) {
    (void)state;
    assert_gifted_play_passes(true);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(play_with_abilities_passes),
        cmocka_unit_test(play_with_abilities_passes_through_restarts),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
