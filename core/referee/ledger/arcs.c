/* Keeps the few jumps whose arcs make up a mover's ceiling. */
#include "core/referee/ledger/arcs.h"

/* So that a correction after any time at all ends within the range of coordinates. */
#define LONGEST_FALL (COL_MAX_COORDINATE / 1000)

arc arc_from(const rules *rule, double height, double speed) {
    double to_apex = speed * rule->per_gravity;
    return (arc){height + speed * to_apex / 2, rule->now + rule->settings->burst + to_apex,
                 -to_apex, 0};
}

arc arc_of_jump(const rules *rule, double height, double added_speed) {
    arc jump = arc_from(rule, height, rule->take_off_speed + greater(added_speed, 0));
    jump.spare =
        lesser(square(rule->settings->max_speed) / 2 * rule->per_gravity, COL_MAX_COORDINATE);
    return jump;
}

double arc_ceiling(const arc *jump, const rules *rule) {
    double falling = greater(greater(rule->unpaused_now - jump->falls_at, jump->least_fall), 0);
    double speeding_up = lesser(falling, rule->speeding_up_seconds);
    double drop = rule->gravity * speeding_up * (falling - speeding_up / 2);
    return jump->apex - lesser(drop, LONGEST_FALL) + rule->settings->tolerance;
}

double arcs_ceiling(const arcs *jumps, const rules *rule) {
    double ceiling = -INFINITY;
    for (int i = 0; i < jumps->count; i++) {
        ceiling = greater(ceiling, arc_ceiling(&jumps->items[i], rule));
    }
    return ceiling;
}

/* No lower now, by `lead`, and behind on both clocks, so it falls no faster. */
static bool outdoes(const arc *better, const arc *worse, double lead) {
    double least =
        lesser(lesser(lead, lead + better->spare - worse->spare),
               lesser(better->falls_at - worse->falls_at, worse->least_fall - better->least_fall));
    return least >= 0;
}

bool arc_outdoes(const arc *better, const arc *worse, const rules *rule) {
    return outdoes(better, worse, arc_ceiling(better, rule) - arc_ceiling(worse, rule));
}

double arc_difference(const arc *first, const arc *second, const rules *rule) {
    return fabs(first->apex - second->apex) +
           fabs(first->falls_at - second->falls_at) * rule->take_off_speed;
}

arc arc_joined(const arc *first, const arc *second) {
    double apex = greater(first->apex, second->apex);
    return (arc){apex, greater(first->falls_at, second->falls_at),
                 lesser(first->least_fall, second->least_fall),
                 greater(first->apex + first->spare, second->apex + second->spare) - apex};
}

/* Joins the two neighbours that differ least. */
static void make_room(arcs *jumps, const rules *rule) {
    int joined = 0;
    double least = INFINITY;
    for (int i = 0; i + 1 < jumps->count; i++) {
        double difference = arc_difference(&jumps->items[i], &jumps->items[i + 1], rule);
        joined = difference < least ? i : joined;
        least = lesser(least, difference);
    }
    jumps->items[joined] = arc_joined(&jumps->items[joined], &jumps->items[joined + 1]);
    jumps->count--;
    for (int i = joined + 1; i < jumps->count; i++) {
        jumps->items[i] = jumps->items[i + 1];
    }
}

/* Drops the arcs that `other` outdoes. Returns whether one of the rest outdoes it. */
static bool compare_with(arcs *jumps, const rules *rule, const arc *other) {
    double ceiling = arc_ceiling(other, rule);
    bool is_outdone = false;
    int kept = 0;
    for (int i = 0; i < jumps->count; i++) {
        const arc *next = &jumps->items[i];
        double lead = ceiling - arc_ceiling(next, rule);
        if (lead >= 0 && outdoes(other, next, lead)) {
            continue;
        }
        is_outdone =
            is_outdone || (next->falls_at >= other->falls_at && outdoes(next, other, -lead));
        jumps->items[kept++] = *next;
    }
    jumps->count = kept;
    return is_outdone;
}

void arcs_forget_outdone(arcs *jumps, const rules *rule, const arcs *others) {
    for (int i = 0; i < others->count && jumps->count > 0; i++) {
        compare_with(jumps, rule, &others->items[i]);
    }
}

void arcs_add(arcs *jumps, const rules *rule, arc added) {
    if (compare_with(jumps, rule, &added)) {
        return;
    }
    if (jumps->count == MAX_ARCS) {
        make_room(jumps, rule);
    }
    jumps->items[jumps->count++] = added;
}

void arcs_advance(arcs *jumps, double seconds) {
    for (int i = 0; i < jumps->count; i++) {
        jumps->items[i].least_fall += seconds;
    }
}
