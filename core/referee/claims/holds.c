/* Only movers with an ability, or near a zone, come here. */
#include "core/referee/claims/holds.h"

#include "core/referee/geometry/walls.h"
#include "core/referee/geometry/zones.h"
#include "core/referee/ledger/abilities.h"

/* How far off its claimed line a mover may have been. One that keeps its course was not. */
static double swerve_of(const verifier *judge) {
    const move *next = judge->next;
    col_vec step = vec_sub(judge->end, next->position);
    return lesser(vec_distance(step, next->known.last_step),
                  next->self.rule.settings->max_speed * UNSEEN_SECONDS);
}

static void use_zones(const verifier *judge, altitude *air, col_vec point, earlier touched) {
    const character *self = &judge->next->self;
    const rules *rule = &self->rule;
    zones found;
    zones_find(self, point, swerve_of(judge), &found);
    for (const pad *next = found.pads; next < found.pads + found.pad_count; next++) {
        altitude_pad(air, rule, next->height, climb_of(rule, next->launch.velocity));
    }
    if (found.climbs) {
        altitude_climb(air, rule, height_of(rule, point), found.climb_speed, touched);
        double gap = height_of(rule, point) - air->holds.climb.footing;
        if (gap < INFINITY) {
            past_footings_add(&air->footings, rule, vec_along(point, rule->up, -gap), rule->now);
        }
    }
    air->holds.in_zone = found.climbs;
}

static void use_walls(const verifier *judge, altitude *air, col_vec point, earlier touched) {
    const character *self = &judge->next->self;
    const rules *rule = &self->rule;
    const col_mover *settings = rule->settings;
    double touching = underfoot_gap(self) + swerve_of(judge);
    double near = underfoot_gap(self) + settings->max_speed * UNSEEN_SECONDS;
    double gap = wall_gap(self, point, settings->wall_jumps > 0 ? near : touching);
    bool slides = settings->has_wall_slide_speed && gap <= touching;
    if (slides) {
        altitude_wall_slide(air, rule, height_of(rule, point), touched);
    }
    if (settings->wall_jumps > 0 && gap < INFINITY) {
        altitude_wall_near(air, rule, height_of(rule, point), touched);
    }
    air->holds.on_wall = slides;
}

static void use_holds(const verifier *judge, altitude *air, col_vec point, earlier touched) {
    air->holds.in_zone = false;
    if (judge->next->is_near_zones) {
        use_zones(judge, air, point, touched);
    }
    if (rules_use_walls(&judge->next->self.rule)) {
        use_walls(judge, air, point, touched);
    } else {
        air->holds.on_wall = false;
    }
}

static void use_steep(const rules *rule, altitude *air, col_vec point, const footing *under,
                      earlier touched) {
    if (under->steep_gap < INFINITY) {
        altitude_steep_in_flight(air, rule, height_of(rule, point) - under->steep_gap,
                                 under->is_bank, touched);
    }
}

NOT_INLINED void holds_resume(const verifier *judge, altitude *air) {
    const move *next = judge->next;
    const rules *rule = &next->self.rule;
    altitude_open_flights(air);
    double rise = climb_of(rule, judge->taken->ladder_carry);
    if (rise > 0) {
        altitude_raise_climb(air, rule, rise, rise / judge->taken->seconds);
    }
    earlier left = {rule->now - air->settled_at, 0};
    if (next->known.over_steep && air->further.count > 0) {
        footing under = footing_under(&next->self, next->position);
        under.is_bank = false;
        use_steep(rule, air, next->position, &under, left);
    }
    bool was_held = air->holds.in_zone || air->holds.on_wall || next->known.just_placed;
    if (was_held || next->is_near_zones) {
        col_vec place = vec_add(next->position, judge->taken->ladder_carry);
        use_holds(judge, air, place, was_held ? left : (earlier){0});
    }
}

NOT_INLINED void holds_visit(const verifier *judge, altitude *air, col_vec point,
                             const footing *under, double seconds) {
    earlier touched = {0, greater(seconds, UNSEEN_SECONDS)};
    use_steep(&judge->next->self.rule, air, point, under, touched);
    use_holds(judge, air, point, touched);
}
