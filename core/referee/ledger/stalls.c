/* Each metre is earned once, in the allowances or here, so silences excuse no more than top speed.
 */
#include "core/referee/ledger/stalls.h"

#include "core/base/cpu.h"
#include "core/math/tolerance.h"

#define LONGEST_STALL 10.0

/* Pushes and platforms give credit that expires, but not while the rules are paused. */
static surplus holdings_of(const allowance *funds, const rules *rule) {
    surplus held = {funds->distance, funds->rise, funds->fall, 0};
    for (int i = 0; i < funds->credit_count; i++) {
        col_vec free = funds->credits[i].displacement;
        held.distance += vec_length(travel_of(rule, free));
        held.rise += greater(climb_of(rule, free), 0);
        held.fall += greater(-climb_of(rule, free), 0);
    }
    return held;
}

static surplus refilled_holdings(const allowance *funds, const rules *rule, double since) {
    allowance refilled;
    allowance_copy(&refilled, funds);
    refilled.refilled = since;
    allowance_refill(&refilled, rule);
    return holdings_of(&refilled, rule);
}

/* A zone's footing goes on rising until it is `burst` seconds ahead of the mover. */
static double climbing_lost(const rules *rule, const allowance *funds, const altitude *air,
                            double seconds) {
    if (!altitude_is_in_zone(air) || funds->climb_speed == 0) {
        return seconds;
    }
    double ahead = (air->holds.climb.limit - air->holds.climb.footing) / funds->climb_speed;
    return seconds - clamp(rules_burst(rule) - ahead, 0, seconds);
}

/* A push refills the allowances too, so their own clock may not go back to the silence's start. */
NOT_INLINED void stalls_add(stalls *noted, const rules *rule, const allowance *funds,
                            const altitude *air, double seconds) {
    rules paused = *rule;
    seconds = lesser(seconds, LONGEST_STALL);
    rules_add_pause(&paused, seconds);
    surplus capped = refilled_holdings(funds, rule, funds->refilled);
    surplus whole = refilled_holdings(funds, &paused, lesser(funds->refilled, rule->now - seconds));
    if (noted->count == MAX_STALLS) {
        noted->items[0] = noted->items[--noted->count];
    }
    surplus lost = {whole.distance - capped.distance, whole.rise - capped.rise,
                    whole.fall - capped.fall, climbing_lost(rule, funds, air, seconds)};
    noted->items[noted->count++] = (stall){rule->now, seconds, lost};
}

NOT_INLINED void stalls_expire(stalls *noted, const rules *rule) {
    int kept = 0;
    for (int i = 0; i < noted->count; i++) {
        if (rule->now - noted->items[i].ended <= rule->settings->burst + TIME_MARGIN) {
            noted->items[kept++] = noted->items[i];
        }
    }
    noted->count = kept;
}

double stalls_seconds(const stalls *noted, bool descends) {
    double seconds = 0;
    for (int i = 0; i < noted->count; i++) {
        seconds += noted->items[i].seconds;
    }
    return lesser(greater(seconds, descends ? noted->fall_delay : 0), LONGEST_STALL);
}

/* Of the allowances. */
static surplus total_unspent(const stalls *noted) {
    surplus total = {0};
    for (const stall *next = noted->items; next < noted->items + noted->count; next++) {
        total.distance += next->unspent.distance;
        total.rise += next->unspent.rise;
        total.fall += next->unspent.fall;
    }
    return total;
}

/* The ends of earlier moves took the heights that were allowed from jumps that had not hung. */
static void hang_jumps(altitude *air, const rules *rule) {
    rules then = *rule;
    rules_set_time(&then, air->settled_at);
    air->highest = greater(air->highest, altitude_plain_ceiling(air, &then));
    flights_keep_above(&air->further, &then, -INFINITY);
}

static void give_time_to_climb(const stalls *noted, ascent *climb) {
    double climbed_at = climb->time; /* a silence since then counts by itself */
    for (const stall *next = noted->items; next < noted->items + noted->count; next++) {
        climb->time -= next->ended <= climbed_at ? next->unspent.climbing : 0;
    }
}

void stalls_make_good(const stalls *noted, const rules *rule, allowance *funds, altitude *air) {
    surplus lost = total_unspent(noted);
    funds->distance += lost.distance;
    funds->rise += lost.rise;
    funds->fall += lost.fall;
    if (air->further.count > 0) {
        give_time_to_climb(noted, &air->holds.climb);
    }
    if (rule->falls) {
        hang_jumps(air, rule);
    }
}

static void take_from(double *held, double *owed) {
    double taken = clamp(*owed, 0, greater(*held, 0));
    *held -= taken;
    *owed -= taken;
}

static void spend(stalls *noted, surplus owed) {
    for (stall *next = noted->items; next < noted->items + noted->count; next++) {
        take_from(&next->unspent.distance, &owed.distance);
        take_from(&next->unspent.rise, &owed.rise);
        take_from(&next->unspent.fall, &owed.fall);
        take_from(&next->unspent.climbing, &owed.climbing);
    }
}

void stalls_spend(stalls *noted, const allowance *excused, const allowance *funds) {
    surplus had = total_unspent(noted);
    spend(noted, (surplus){.distance = had.distance - (excused->distance - funds->distance),
                           .rise = had.rise - (excused->rise - funds->rise),
                           .fall = had.fall - (excused->fall - funds->fall)});
}

void stalls_spend_height(stalls *noted, const altitude *excused, double climb_speed,
                         altitude *air) {
    double limit = altitude_is_in_zone(air) ? air->holds.climb.limit : -INFINITY;
    altitude_copy(air, excused);
    if (!altitude_is_in_zone(air)) {
        return;
    }
    ascent *climb = &air->holds.climb;
    if (limit > -INFINITY && climb_speed > 0) {
        spend(noted, (surplus){.climbing = (climb->footing - limit) / climb_speed});
    }
    climb->limit = lesser(climb->limit, greater(climb->footing, limit));
}
