/* Keeps a few footings, and ranks them as the air rule ranks their jumps. */
#include "core/referee/ledger/past_footings.h"

#include "core/base/cpu.h"
#include "core/math/tolerance.h"
#include "core/referee/ledger/arcs.h"

static double ceiling_from(const past_footing *stood, const rules *rule, col_vec position) {
    double travel = vec_length(travel_of(rule, vec_sub(position, stood->place)));
    arc jump = arc_of_jump(rule, height_of(rule, stood->place), 0);
    jump.falls_at -= rule->now - stood->time;
    jump.least_fall += rule->settings->max_speed > 0 ? travel / rule->settings->max_speed : 0;
    return arc_ceiling(&jump, rule);
}

/* Of two that allow as much, the later counts. */
static int best_index(const past_footings *footings, const rules *rule, col_vec position) {
    int best = 0;
    double highest = -INFINITY;
    for (int i = 0; i < footings->count; i++) {
        double ceiling = ceiling_from(&footings->items[i], rule, position);
        best = ceiling >= highest ? i : best;
        highest = greater(highest, ceiling);
    }
    return best;
}

past_footing past_footings_best(const past_footings *footings, const rules *rule,
                                col_vec position) {
    return footings->items[best_index(footings, rule, position)];
}

/* The one whose neighbours, of which the last is at `place`, are nearest in height. */
static int least_missed(const past_footings *footings, const rules *rule, col_vec place) {
    int found = 1;
    double least = INFINITY;
    for (int i = 1; i < footings->count; i++) {
        col_vec next = i + 1 < footings->count ? footings->items[i + 1].place : place;
        double drop = height_of(rule, vec_sub(footings->items[i - 1].place, next));
        found = drop < least ? i : found;
        least = lesser(least, drop);
    }
    return found;
}

/* An older jump falls faster, so once it is overtaken it never counts again. */
NOT_INLINED static void make_room(past_footings *footings, const rules *rule, col_vec place) {
    int dropped = best_index(footings, rule, place) > 0 ? 0 : least_missed(footings, rule, place);
    footings->count--;
    for (int i = dropped; i < footings->count; i++) {
        footings->items[i] = footings->items[i + 1];
    }
}

void past_footings_add(past_footings *footings, const rules *rule, col_vec place, double time) {
    double reach = height_of(rule, place) + TOUCHING_BAND;
    while (footings->count > 0 &&
           height_of(rule, footings->items[footings->count - 1].place) <= reach) {
        footings->count--;
    }
    if (footings->count == MAX_PAST_FOOTINGS) {
        make_room(footings, rule, place);
    }
    footings->items[footings->count++] = (past_footing){place, time};
}
