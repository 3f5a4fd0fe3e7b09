/* Turns footing, steep ground and pushes into arcs. */
#include "core/referee/ledger/altitude.h"

#include "core/base/cpu.h"
#include "core/math/tolerance.h"

/* A round shape that is found past a lip hangs below it by no more than this much of its rise. */
#define LIP_SECONDS 0.1

NOT_INLINED void altitude_copy_flights(altitude *copy, const altitude *air) {
    copy->further = air->further;
    copy->holds = air->holds;
}

static void add_jump(altitude *air, const rules *rule, arc jump) {
    arcs_add(&air->jumps, rule, jump);
    air->highest = greater(air->highest, arc_ceiling(&jump, rule));
}

static void file_latest(altitude *air, const rules *rule) {
    if (air->has_latest) {
        arcs_add(&air->jumps, rule, air->latest);
        air->has_latest = false;
    }
}

static void set_latest(altitude *air, const rules *rule, arc jump) {
    if (air->has_latest && !arc_outdoes(&jump, &air->latest, rule)) {
        file_latest(air, rule);
    }
    air->latest = jump;
    air->has_latest = true;
    air->highest = greater(air->highest, arc_ceiling(&jump, rule));
}

void altitude_trust(altitude *air, const rules *rule, col_vec position) {
    double height = height_of(rule, position);
    air->descent = 0;
    if (rule->falls) {
        air->highest = altitude_plain_ceiling(air, rule);
        if (height > altitude_ceiling(air, rule)) {
            add_jump(air, rule, arc_of_jump(rule, height, 0));
            past_footings_add(&air->footings, rule, position, rule->now);
        }
    }
}

void altitude_restart(altitude *air, const rules *rule, col_vec position) {
    *air = (altitude){.settled_at = rule->now,
                      .footing_height = INFINITY,
                      .held_at = -INFINITY,
                      .held_before = -INFINITY,
                      .launched_until = -INFINITY};
    altitude_trust(air, rule, position);
}

void altitude_advance(altitude *air, const rules *rule, double seconds) {
    arcs_advance(&air->jumps, seconds);
    arcs_advance(&air->bounces, seconds);
    flights_advance(&air->further, seconds);
    air->crossed += seconds;
    file_latest(air, rule);
    air->held_before = air->held_at;
    air->held_at = -INFINITY;
}

/*
 * A slope counts only if the footing really rose. Its lip may lie anywhere before the next point,
 * so its speed serves once more.
 */
void altitude_footing(altitude *air, const rules *rule, foothold ground) {
    double ramp_speed = ground.height > air->footing_height + TOUCHING_BAND ? ground.ramp_speed : 0;
    bool may_be_lip = ground.top >= air->footing_height;
    double launch_speed = greater(ramp_speed, may_be_lip ? air->ramp_speed : 0);
    double height =
        ground.height + clamp(ground.top - ground.height, 0, launch_speed * LIP_SECONDS);
    set_latest(air, rule, arc_of_jump(rule, height, greater(ground.lift_speed, 0) + launch_speed));
    air->footing_height = ground.height;
    air->ramp_speed = ramp_speed;
}

void altitude_no_footing(altitude *air) {
    air->footing_height = -INFINITY;
    air->ramp_speed = 0;
}

/* The arc that a bank would take highest. */
static const arc *best_for_bank(const arcs *jumps, const rules *rule) {
    const arc *best = jumps->items;
    for (const arc *next = best + 1; next < jumps->items + jumps->count; next++) {
        if (arc_ceiling(next, rule) + next->spare > arc_ceiling(best, rule) + best->spare) {
            best = next;
        }
    }
    return best;
}

/*
 * Any steep ground starts the fall afresh, from no higher than the mover may be, or than the same
 * ground held it just before. Height that it has above its jump is taken from what that had to
 * spare, so no number of touches adds any more.
 */
NOT_INLINED void altitude_steep(altitude *air, const rules *rule, double height, bool is_bank) {
    if (air->jumps.count == 0) {
        return;
    }
    double tolerance = rule->settings->tolerance;
    arc best = *best_for_bank(&air->jumps, rule);
    double top = arc_ceiling(&best, rule) - tolerance + best.spare;
    if (is_bank) {
        double from = lesser(height, top);
        arc bounce = arc_from(rule, from, sqrt(2 * rule->gravity * (top - from)));
        arcs_add(&air->bounces, rule, bounce);
        air->highest = greater(air->highest, arc_ceiling(&bounce, rule));
    }
    double allowed = greater(altitude_plain_ceiling(air, rule) - tolerance, air->held_before);
    air->held_at = lesser(height, allowed);
    arc restart = arc_from(rule, air->held_at, 0);
    restart.spare = clamp(top - restart.apex, 0, best.spare);
    add_jump(air, rule, restart);
}

void altitude_resume(altitude *air, const rules *rule, double height, double lift_speed) {
    set_latest(air, rule, arc_of_jump(rule, height, lift_speed));
    air->footing_height = height;
}

void altitude_cling(altitude *air, const rules *rule, double height) {
    if (air->highest > -INFINITY) {
        add_jump(air, rule,
                 arc_from(rule, lesser(height, air->highest - rule->settings->tolerance), 0));
    }
}

void altitude_earlier_footing(altitude *air, const rules *rule, foothold ground, double ago,
                              double seconds) {
    arc jump = arc_of_jump(rule, ground.height, ground.lift_speed);
    jump.falls_at -= ago;
    jump.least_fall += seconds;
    add_jump(air, rule, jump);
}

/* A client that sets the speed and then moves has no gravity in its first frame. */
static double first_frame_gain(double speed) {
    return speed * SHORTEST_INTERVAL / 2;
}

static arc launch_from(const rules *rule, double height, double speed) {
    arc jump = arc_from(rule, height, speed);
    jump.spare = arc_of_jump(rule, height, 0).spare;
    return jump;
}

/* The client takes off from wherever it is when the push reaches it, up to `burst` later. */
static arc late_launch_from(const rules *rule, double height, double speed) {
    arc jump = launch_from(rule, height, speed);
    jump.least_fall -= rule->settings->burst;
    return jump;
}

static void note_launch(altitude *air, const rules *rule, double speed) {
    air->launched_until = greater(air->launched_until, arc_from(rule, 0, speed).falls_at);
}

/* A push gives back no jump that has been used. */
void altitude_launch(altitude *air, const rules *rule, double height, double speed) {
    double tolerance = rule->settings->tolerance;
    height += first_frame_gain(speed);
    note_launch(air, rule, speed);
    if (air->highest > -INFINITY || air->further.count == 0) {
        add_jump(air, rule,
                 late_launch_from(rule, greater(height, air->highest - tolerance), speed));
    }
    flights before = air->further;
    for (const flight *way = before.items; way < before.items + before.count; way++) {
        double top = greater(height, arc_ceiling(&way->jump, rule) - tolerance);
        flights_add(&air->further, rule, flight_along(way, late_launch_from(rule, top, speed)));
    }
}

void altitude_pad(altitude *air, const rules *rule, double height, double speed) {
    if (speed > 0) {
        note_launch(air, rule, speed);
        add_jump(air, rule, launch_from(rule, height + first_frame_gain(speed), speed));
    }
}

static void shift_arcs(arcs *jumps, double rise) {
    for (int i = 0; i < jumps->count; i++) {
        jumps->items[i].apex += rise;
    }
}

static void shift_flights(altitude *air, double rise) {
    for (int i = 0; i < air->further.count; i++) {
        air->further.items[i].jump.apex += rise;
    }
    air->further.reach += rise;
    air->holds.climb.footing += rise;
    air->holds.climb.limit += rise;
}

void altitude_shift(altitude *air, double rise) {
    shift_arcs(&air->jumps, rise);
    shift_arcs(&air->bounces, rise);
    air->latest.apex += rise;
    air->highest += rise;
    air->footing_height += rise;
    air->held_at += rise;
    air->held_before += rise;
    if (air->further.count > 0) {
        shift_flights(air, rise);
    }
}

double altitude_path_limit(const altitude *air, const rules *rule) {
    const col_mover *settings = rule->settings;
    double reach = air->highest + settings->air_jumps * settings->jump_height;
    return rule->falls ? greater(reach, altitude_highest(air)) + settings->step_height : INFINITY;
}

double altitude_plain_ceiling(const altitude *air, const rules *rule) {
    double ceiling = greater(arcs_ceiling(&air->jumps, rule), arcs_ceiling(&air->bounces, rule));
    return air->has_latest ? greater(ceiling, arc_ceiling(&air->latest, rule)) : ceiling;
}

double altitude_ceiling(const altitude *air, const rules *rule) {
    if (!rule->falls) {
        return INFINITY;
    }
    return greater(altitude_plain_ceiling(air, rule), flights_ceiling(&air->further, rule));
}

double altitude_excess(const altitude *air, const rules *rule, double height) {
    if (air->has_latest && height <= arc_ceiling(&air->latest, rule)) {
        return 0;
    }
    return greater(height - altitude_ceiling(air, rule), 0);
}

void altitude_settle(altitude *air, const rules *rule) {
    if (rule->falls) {
        air->highest = altitude_plain_ceiling(air, rule);
        air->settled_at = rule->now;
        air->crossed = 0;
        if (air->further.count > 0) {
            flights_keep_above(&air->further, rule, -INFINITY);
        }
        arcs_forget_outdone(&air->bounces, rule, &air->jumps);
    }
}
