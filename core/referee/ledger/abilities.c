/* Further jumps, slides down walls, and climbing. */
#include "core/referee/ledger/abilities.h"

#include "core/base/cpu.h"

enum { MAX_SOURCES = 2 * MAX_ARCS + 1 + MAX_FLIGHTS, MOST_MOMENTS = 4 };

/* A copy of every way that the mover may have come. The plain arcs are first. */
typedef struct sources {
    int count, plain_count;
    flight items[MAX_SOURCES];
} sources;

static void list_arcs(sources *found, const arcs *jumps) {
    for (int i = 0; i < jumps->count; i++) {
        found->items[found->count++] = flight_on(&jumps->items[i]);
    }
}

static void list_sources(sources *found, const altitude *air) {
    found->count = 0;
    list_arcs(found, &air->jumps);
    list_arcs(found, &air->bounces);
    if (air->has_latest) {
        found->items[found->count++] = flight_on(&air->latest);
    }
    found->plain_count = found->count;
    for (int i = 0; i < air->further.count; i++) {
        found->items[found->count++] = air->further.items[i];
    }
}

static arc moved_back(arc jump, earlier when) {
    jump.falls_at -= when.time;
    jump.least_fall += when.crossed;
    return jump;
}

/* How high it could be then. The tolerance is left out, or each event would add it again. */
static double top_at(const flight *way, const rules *rule, earlier when) {
    arc then = moved_back(way->jump, (earlier){-when.time, -when.crossed});
    return arc_ceiling(&then, rule) - rule->settings->tolerance;
}

static bool allows(const flight *way, const rules *rule, double height, earlier when) {
    return top_at(way, rule, when) + rule->settings->tolerance >= height;
}

/* A jump that is spent in a zone counts as made from the zone's footing, and so cannot raise it. */
static flight further_jump(const altitude *air, const flight *way, arc jump) {
    flight next = flight_along(way, jump);
    next.climbed = way->climbed || air->holds.in_zone;
    return next;
}

/* It jumped at some moment between two: from as high as at the first, and as late as the second. */
static void jump_between(altitude *air, const rules *rule, const flight *way, double height,
                         const earlier moments[2]) {
    const col_mover *settings = rule->settings;
    arc jump = arc_from(rule, top_at(way, rule, moments[0]), rule->take_off_speed);
    flight next = further_jump(air, way, moved_back(jump, moments[1]));
    double lacking = greater(height - arc_ceiling(&next.jump, rule), 0);
    double more = jumps_left(settings->air_jumps, way->air_jumps) - 1;
    if (lacking < more * settings->jump_height) {
        more = ceil(lacking / settings->jump_height);
    }
    next.jump.apex += more * settings->jump_height;
    next.air_jumps += 1 + (uint32_t)more;
    flights_add(&air->further, rule, next);
}

/* Jumping as late as it can loses nothing: a flight that allowed the last claim could jump there.
 */
NOT_INLINED void altitude_air_jumps(altitude *air, const rules *rule, double height) {
    altitude_open_flights(air);
    sources found;
    list_sources(&found, air);
    earlier start = {rule->now - air->settled_at, air->crossed};
    int parts =
        (int)clamp(ceil(greater(start.time, start.crossed) / UNSEEN_SECONDS), 1, MOST_MOMENTS);
    bool plain_allows = altitude_plain_ceiling(air, rule) >= height;
    for (int i = plain_allows ? found.plain_count : 0; i < found.count; i++) {
        const flight *way = &found.items[i];
        if (way->air_jumps >= rule->settings->air_jumps ||
            allows(way, rule, height, (earlier){0})) {
            continue;
        }
        for (int part = parts; part > 0; part--) {
            double first = (double)part / parts;
            double last = (double)(part - 1) / parts;
            const earlier moments[2] = {{start.time * first, start.crossed * first},
                                        {start.time * last, start.crossed * last}};
            jump_between(air, rule, way, height, moments);
        }
    }
}

/* The wall will be out of reach by the time that a jump from it shows, so each is noted at once. */
void altitude_wall_near(altitude *air, const rules *rule, double height, earlier touched) {
    sources found;
    list_sources(&found, air);
    double highest = height + rule->take_off_speed * UNSEEN_SECONDS;
    for (const flight *way = found.items; way < found.items + found.count; way++) {
        if (way->wall_jumps < rule->settings->wall_jumps) {
            double from = lesser(top_at(way, rule, touched), highest);
            flight next = further_jump(air, way, arc_from(rule, from, rule->take_off_speed));
            next.wall_jumps++;
            flights_add(&air->further, rule, next);
        }
    }
}

/* It may have stayed for part of the way to the next point. */
static flight held_at(const flight *way, const rules *rule, double height) {
    return flight_along(way, moved_back(arc_from(rule, height, 0), (earlier){0, -UNSEEN_SECONDS}));
}

/* A slide may be `burst` late, but not on top of the same slack in the arc that it begins from. */
static flight slide_begun(const flight *way, const rules *rule, double height, earlier touched) {
    const col_mover *settings = rule->settings;
    double speed = settings->wall_slide_speed;
    double top = lesser(top_at(way, rule, touched), height + settings->tolerance);
    flight next = held_at(way, rule, top);
    next.slides_from = rule->now + settings->burst;
    if (speed > 0) {
        double lead = top_at(way, rule, (earlier){touched.time, INFINITY}) - top;
        double as_fast_at = way->jump.falls_at + speed * rule->per_gravity;
        double from = greater(rule->unpaused_now, as_fast_at);
        next.slides_from = lesser(next.slides_from, from + lead / speed);
    }
    return next;
}

/* It is lower by the time since, and keeps no more height over the mover than lateness explains. */
static flight slide_gone_on(const flight *way, const rules *rule, double height, earlier touched,
                            bool stayed) {
    const col_mover *settings = rule->settings;
    double speed = settings->wall_slide_speed;
    double slides_from = greater(way->slides_from, rule->unpaused_now);
    double sunk = way->jump.apex - speed * (slides_from - way->slides_from);
    double top = stayed ? sunk : lesser(sunk, top_at(way, rule, touched));
    double lateness = speed * (rule->now + settings->burst - slides_from);
    flight next = held_at(way, rule, lesser(top, height + lateness + settings->tolerance));
    next.slides_from = slides_from;
    return next;
}

void altitude_wall_slide(altitude *air, const rules *rule, double height, earlier touched) {
    sources found;
    list_sources(&found, air);
    flights *ways = &air->further;
    ways->count = 0;
    for (int i = found.plain_count; i < found.count; i++) {
        if (!flight_slides(&found.items[i])) {
            ways->items[ways->count++] = found.items[i];
        }
    }
    for (const flight *way = found.items; way < found.items + found.count; way++) {
        if (flight_slides(way)) {
            flights_add(ways, rule, slide_gone_on(way, rule, height, touched, air->holds.on_wall));
        } else if (allows(way, rule, height, touched)) {
            flights_add(ways, rule, slide_begun(way, rule, height, touched));
        }
    }
}

void altitude_steep_in_flight(altitude *air, const rules *rule, double height, bool is_bank,
                              earlier touched) {
    flights before = air->further;
    for (const flight *way = before.items; way < before.items + before.count; way++) {
        double allowed = top_at(way, rule, touched);
        double top = allowed + (is_bank ? way->jump.spare : 0);
        if (top + rule->settings->tolerance < height) {
            continue;
        }
        double from = lesser(height, top);
        flight held = held_at(way, rule, from);
        held.jump.spare = clamp(allowed + way->jump.spare - from, 0, way->jump.spare);
        flights_add(&air->further, rule, held);
        if (is_bank) {
            flight bounce =
                flight_along(way, arc_from(rule, from, sqrt(2 * rule->gravity * (top - from))));
            bounce.jump.spare = 0;
            flights_add(&air->further, rule, bounce);
        }
    }
}

static bool has_climbed(const flights *ways) {
    for (int i = 0; i < ways->count; i++) {
        if (ways->items[i].climbed) {
            return true;
        }
    }
    return false;
}

/* The highest that it could have come with no zone's help. */
static double top_unclimbed(const sources *found, const rules *rule, earlier touched) {
    double top = -INFINITY;
    for (const flight *way = found->items; way < found->items + found->count; way++) {
        top = way->climbed ? top : greater(top, top_at(way, rule, touched));
    }
    return top;
}

/* Further jumps may take a mover far above the zone's footing. It can climb on, without them. */
static void climb_in_flight(altitude *air, const rules *rule, const sources *found, double highest,
                            double rise, earlier touched) {
    for (const flight *way = found->items; way < found->items + found->count; way++) {
        if (way->climbed && (way->air_jumps > 0 || way->wall_jumps > 0)) {
            double top = lesser(top_at(way, rule, touched) + rise, highest);
            flights_add(&air->further, rule, held_at(way, rule, top));
        }
    }
}

/* It may climb on unseen to `height`, and leave there by a jump, or at the speed of its climb. */
static void leave_zone(altitude *air, const rules *rule, double height, double speed) {
    arc jump = arc_of_jump(rule, height, speed - rule->take_off_speed);
    jump.least_fall -= UNSEEN_SECONDS;
    flight leaving = flight_on(&jump);
    leaving.climbed = true;
    flights_add(&air->further, rule, leaving);
}

/*
 * A mover that comes from other footing takes hold where it is. After that, a jump from there is
 * one of the jumps in the zone, which gain one `jump_height` in all.
 */
void altitude_climb(altitude *air, const rules *rule, double height, double speed,
                    earlier touched) {
    sources found;
    list_sources(&found, air);
    ascent *climb = &air->holds.climb;
    double saved = speed * rules_burst(rule);
    double reached = lesser(height, top_unclimbed(&found, rule, touched));
    double rise = 0;
    if (has_climbed(&air->further)) {
        rise = lesser(speed * (rule->now - climb->time), saved);
        climb->limit = lesser(climb->limit + rise, climb->footing + saved);
    } else {
        climb->limit = reached;
    }
    climb->limit = greater(climb->limit, reached - rule->settings->jump_height + saved);
    climb->footing = lesser(height, climb->limit);
    climb->time = rule->now;
    if (climb->limit > -INFINITY) {
        leave_zone(air, rule, lesser(height + speed * UNSEEN_SECONDS, climb->limit), speed);
    }
    climb_in_flight(air, rule, &found, height + saved, rise, touched);
}

NOT_INLINED void altitude_raise_climb(altitude *air, const rules *rule, double rise, double speed) {
    flights *ways = &air->further;
    for (flight *way = ways->items; way < ways->items + ways->count; way++) {
        way->jump.apex += way->climbed ? rise : 0;
    }
    ways->reach += rise;
    ascent *climb = &air->holds.climb;
    climb->footing += rise;
    climb->limit += rise;
    if (climb->limit > -INFINITY) {
        leave_zone(air, rule, climb->footing, rule->take_off_speed + speed);
    }
}

NOT_INLINED void altitude_forget_below(altitude *air, const rules *rule, double height) {
    bool plain_allows = altitude_plain_ceiling(air, rule) >= height;
    if (!plain_allows && flights_ceiling(&air->further, rule) < height) {
        return;
    }
    flights_keep_above(&air->further, rule, height);
    if (!plain_allows) {
        air->has_latest = false;
        air->jumps.count = 0;
        air->bounces.count = 0;
        air->held_at = -INFINITY;
    }
}
