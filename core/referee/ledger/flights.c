/* Keeps the few flights that matter. Making room may lose a jump, but never gives one back. */
#include "core/referee/ledger/flights.h"

#include "core/base/cpu.h"

flight flight_along(const flight *way, arc next) {
    flight later = *way;
    later.jump = next;
    later.jump.spare = way->jump.spare;
    later.slides_from = INFINITY;
    return later;
}

static double reach_of(const flight *way, const rules *rule) {
    const col_mover *settings = rule->settings;
    return arc_ceiling(&way->jump, rule) +
           jumps_left(settings->air_jumps, way->air_jumps) * settings->jump_height;
}

/* A mover that slides does not rise, so all that counts is how high each will be later. */
static bool slides_higher(const flight *better, const flight *worse, const rules *rule) {
    double lead = rule->settings->wall_slide_speed * (better->slides_from - worse->slides_from);
    return better->jump.apex + lead >= worse->jump.apex &&
           better->jump.falls_at >= worse->jump.falls_at &&
           better->jump.least_fall <= worse->jump.least_fall;
}

static bool outdoes(const flight *better, const flight *worse, const rules *rule) {
    if (better->air_jumps > worse->air_jumps || better->wall_jumps > worse->wall_jumps ||
        better->climbed > worse->climbed) {
        return false;
    }
    if (flight_slides(better)) {
        return flight_slides(worse) && slides_higher(better, worse, rule);
    }
    return arc_outdoes(&better->jump, &worse->jump, rule);
}

/* Slides renew themselves, so one that took another's height would keep it for ever. */
static bool can_join(const flight *first, const flight *second) {
    return first->air_jumps == second->air_jumps && first->wall_jumps == second->wall_jumps &&
           first->climbed == second->climbed && !flight_slides(first) && !flight_slides(second);
}

static bool join_nearest(flights *ways, const rules *rule) {
    flight *end = ways->items + ways->count;
    flight *kept = NULL;
    flight *dropped = NULL;
    double least = INFINITY;
    for (flight *first = ways->items; first < end; first++) {
        for (flight *second = first + 1; second < end; second++) {
            double difference = arc_difference(&first->jump, &second->jump, rule);
            if (difference < least && can_join(first, second)) {
                kept = first;
                dropped = second;
                least = difference;
            }
        }
    }
    if (!kept) {
        return false;
    }
    kept->jump = arc_joined(&kept->jump, &dropped->jump);
    *dropped = ways->items[--ways->count];
    return true;
}

static void drop_most_spent(flights *ways) {
    flight *dropped = ways->items;
    for (flight *way = ways->items; way < ways->items + ways->count; way++) {
        if (way->air_jumps + way->wall_jumps > dropped->air_jumps + dropped->wall_jumps) {
            dropped = way;
        }
    }
    *dropped = ways->items[--ways->count];
}

void flights_add(flights *ways, const rules *rule, flight added) {
    for (int i = 0; i < ways->count; i++) {
        if (outdoes(&ways->items[i], &added, rule)) {
            return;
        }
    }
    ways->reach = greater(ways->count > 0 ? ways->reach : -INFINITY, reach_of(&added, rule));
    int kept = 0;
    for (int i = 0; i < ways->count; i++) {
        if (!outdoes(&added, &ways->items[i], rule)) {
            ways->items[kept++] = ways->items[i];
        }
    }
    ways->count = kept;
    if (ways->count == MAX_FLIGHTS && !join_nearest(ways, rule)) {
        drop_most_spent(ways);
    }
    ways->items[ways->count++] = added;
}

double flights_ceiling(const flights *ways, const rules *rule) {
    double ceiling = -INFINITY;
    for (int i = 0; i < ways->count; i++) {
        ceiling = greater(ceiling, arc_ceiling(&ways->items[i].jump, rule));
    }
    return ceiling;
}

void flights_advance(flights *ways, double seconds) {
    for (int i = 0; i < ways->count; i++) {
        ways->items[i].jump.least_fall += seconds;
    }
}

NOT_INLINED void flights_keep_above(flights *ways, const rules *rule, double height) {
    int kept = 0;
    ways->reach = -INFINITY;
    for (int i = 0; i < ways->count; i++) {
        if (arc_ceiling(&ways->items[i].jump, rule) >= height) {
            ways->reach = greater(ways->reach, reach_of(&ways->items[i], rule));
            ways->items[kept++] = ways->items[i];
        }
    }
    ways->count = kept;
}
