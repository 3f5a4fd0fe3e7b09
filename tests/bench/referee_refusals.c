/*
 * Counts the false refusals among honest claims in random levels, still and then moving, without
 * and then with one-way decks, and lists each with its seed.
 * Usage: referee_refusals [claims [first seed [terrain cells along 24 m]]]
 */
#include "tests/unit/core/referee/honest_play.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum { SECONDS_OF_PLAY = 30 };

static void describe(uint64_t seed, bool moving, const play_report *report) {
    static const char *const games[] = {"3D", "side-on", "top-down"};
    static const char *const figures[] = {"capsule", "sphere", "box", "hull"};
    static const char *const reasons[] = {"accepted", "stale", "too_fast", "blocked", "airborne"};
    variant kind = variant_of(seed);
    printf("seed %" PRIu64 ", %s %s among %s at %d Hz, claim %d: %s by %.3f, "
           "from (%.3f, %.3f, %.3f) to (%.3f, %.3f, %.3f)\n",
           seed, games[kind.game], figures[kind.figure],
           kind.thin && !moving ? "surfaces" : "boxes", report->rate, report->claims,
           reasons[report->refusal], report->excess, report->from.x, report->from.y, report->from.z,
           report->to.x, report->to.y, report->to.z);
}

static void count_refusals(int64_t wanted, uint64_t seed, int terrain_cells, bool moving,
                           bool one_way) {
    int64_t claims = 0;
    int refusals = 0;
    double total_work = 0;
    double most_work = 0;
    double deepest = 0;
    for (; claims < wanted; seed++) {
        variant kind = variant_of(seed);
        kind.terrain_cells = terrain_cells;
        kind.moving = moving;
        kind.one_way = one_way;
        play_report report = play_honestly(kind, seed, SECONDS_OF_PLAY);
        claims += report.claims;
        total_work += (double)report.total_work;
        most_work = greater(most_work, (double)report.most_work);
        deepest = greater(deepest, report.deepest);
        if (report.refusal != COL_ACCEPTED) {
            refusals++;
            describe(seed, moving, &report);
        }
    }
    printf("%d false refusals in %" PRId64 " honest claims %s%s\n", refusals, claims,
           moving ? "on and beside moving bodies" : "in still levels",
           one_way ? ", with one-way decks" : "");
    printf("work for a claim: %.0f units on average, %.0f at most\n", total_work / (double)claims,
           most_work);
    if (!one_way) {
        printf("deepest overlap left by motion: %.2g\n", deepest);
    }
}

int main(int argc, char **argv) {
    int64_t wanted = argc > 1 ? strtoll(argv[1], NULL, 10) : 1000000;
    uint64_t seed = argc > 2 ? strtoull(argv[2], NULL, 10) : 0;
    int cells = argc > 3 ? (int)strtol(argv[3], NULL, 10) : variant_of(seed).terrain_cells;
    for (int one_way = 0; one_way < 2; one_way++) {
        count_refusals(wanted, seed, cells, false, one_way);
        count_refusals(wanted, seed, cells, true, one_way);
    }
    return 0;
}
