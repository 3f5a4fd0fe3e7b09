/* Drops the arcs and flights that a jump from the latest footing stands in for. */
#include "core/referee/ledger/touchdown.h"

#include "core/base/cpu.h"
#include "core/math/tolerance.h"

bool altitude_note_climb(altitude *air, double climb, double noise) {
    air->descent = clamp(air->descent - climb, 0, 2 * noise);
    return air->descent > noise;
}

static void keep_arcs_rising_after(arcs *jumps, double time) {
    int kept = 0;
    for (int i = 0; i < jumps->count; i++) {
        if (jumps->items[i].falls_at > time) {
            jumps->items[kept++] = jumps->items[i];
        }
    }
    jumps->count = kept;
}

/* A wall jump is noted before it is made, so it stays, but no higher than it can be from here. */
static void end_flights(altitude *air, const rules *rule, double jump_falls_at) {
    flights *ways = &air->further;
    double wall_apex =
        air->latest.apex + rule->take_off_speed * UNSEEN_SECONDS + rule->settings->tolerance;
    int kept = 0;
    for (int i = 0; i < ways->count; i++) {
        flight way = ways->items[i];
        if (way.jump.falls_at > jump_falls_at) {
            ways->items[kept++] = way;
        } else if (way.wall_jumps > 0) {
            way.jump.apex = lesser(way.jump.apex, wall_apex);
            ways->items[kept++] = way;
        }
    }
    ways->count = kept;
}

/*
 * A launch may not have reached its client yet, and a `climb` zone keeps its account in flights.
 * What rises for longer than a jump may have just begun, from a ramp or a lift on the way.
 */
NOT_INLINED bool altitude_touch_down(altitude *air, const rules *rule, double delay) {
    if (!air->has_latest || rule->unpaused_now - delay <= air->launched_until) {
        return false;
    }
    double jump_falls_at = arc_of_jump(rule, 0, 0).falls_at + TIME_MARGIN;
    keep_arcs_rising_after(&air->jumps, jump_falls_at);
    keep_arcs_rising_after(&air->bounces, jump_falls_at);
    if (!altitude_is_in_zone(air)) {
        end_flights(air, rule, jump_falls_at);
    }
    past_footings_keep_latest(&air->footings);
    return true;
}
