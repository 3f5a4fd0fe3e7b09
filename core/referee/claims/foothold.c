/* Probes for ground in a ring round a few places, as far out as a swerve could have gone. */
#include "core/referee/claims/foothold.h"

#include "core/world/history.h"

/* The velocity of ground at one moment is measured over this long. */
#define MOMENT_SECONDS 0.05

enum { HEADINGS = 8, PROBES_ALONG = 3, MOMENTS_TRIED = 4 };

/* The work that the probes round one place may take. A cheat can ask for them with every claim. */
enum { MOST_EFFORT = 20000 };

typedef struct survey {
    const character *mover;
    col_vec highest; /* the best place found to stand */
    double height;
    const body *ground;
    int64_t last_effort;
} survey;

void foothold_note_move(take_off *noted, const rules *rule, sample from, sample to, bool grounded) {
    bool rises = climb_of(rule, vec_sub(to.position, from.position)) > 0;
    bool is_new = rises && !noted->under_way;
    if (is_new) {
        *noted = (take_off){.ends = {from, to}, .time = rule->now, .unsearched = true};
    }
    noted->under_way = rises && !grounded;
}

static col_vec reached(const character *mover, col_vec from, col_vec motion) {
    cast_hit found;
    character_cast(mover, mover->form.sink, from, motion, &found);
    return cast_stop(&found, from, motion, mover->form.skin);
}

static void probe_along(survey *best, col_vec from, col_vec motion) {
    const character *mover = best->mover;
    col_vec end = reached(mover, from, motion);
    int probes =
        (int)ceil(PROBES_ALONG * clamp(vec_distance(from, end) / vec_length(motion), 0, 1));
    for (int i = 1; i <= probes; i++) {
        col_vec position = vec_between(from, end, (double)i / probes);
        footing under = footing_under(mover, position);
        double height = height_of(&mover->rule, position) - under.gap;
        if (height > best->height + mover->form.skin) {
            best->highest = position;
            best->height = height;
            best->ground = under.on.owner;
        }
    }
}

static void probe_round(survey *best, col_vec center) {
    const character *mover = best->mover;
    const col_mover *settings = mover->rule.settings;
    double reach = settings->max_speed * lesser(UNSEEN_SECONDS, settings->burst / 2);
    col_vec ahead = vec_scale(vec_perpendicular(mover->rule.up), reach);
    col_vec aside = mover->form.whole.planar ? vec_all(0) : vec_cross(mover->rule.up, ahead);
    int headings = mover->form.whole.planar ? 2 : HEADINGS;
    for (int i = 0; i < headings && mover->near->effort < best->last_effort; i++) {
        sine_cosine turn = sine_cosine_of(2 * PI * i / headings);
        probe_along(best, center, vec_along(vec_scale(ahead, turn.cosine), aside, turn.sine));
    }
}

/* A step higher, which is all that a path from there could have risen, and on its own level. */
static survey survey_from(const character *mover, sample seen) {
    const rules *rule = &mover->rule;
    survey best = {mover, seen.position, -INFINITY, NULL, mover->near->effort + MOST_EFFORT};
    double over_ceiling = greater(height_of(rule, seen.position) - seen.ceiling, 0);
    double step = greater(rule->settings->step_height - over_ceiling, 0);
    probe_round(&best, reached(mover, seen.position, vec_scale(rule->up, step)));
    probe_round(&best, seen.position);
    return best;
}

/* The faster of its rises just before and after the moment that is looked at. */
static double lift_speed_of(const move *next, const survey *best) {
    const col_world *world = next->through.world;
    double at = next->through.at;
    double fastest = 0;
    for (int side = -1; side <= 0 && best->ground; side++) {
        double from = at + side * MOMENT_SECONDS;
        col_vec carry = body_carry(world, best->ground, from, from + MOMENT_SECONDS, best->highest);
        fastest = greater(fastest, climb_of(&next->self.rule, carry) / MOMENT_SECONDS);
    }
    return fastest;
}

static bool gain_near(move *next, sample seen, double time) {
    const rules *rule = &next->self.rule;
    ledger *book = &next->known.book;
    survey best = survey_from(&next->self, seen);
    foothold found = {best.height, .lift_speed = lift_speed_of(next, &best)};
    if (found.lift_speed == 0 && best.height <= next->known.under.height + next->self.form.skin) {
        return false;
    }
    double crossed = vec_length(travel_of(rule, vec_sub(next->position, best.highest)));
    altitude_earlier_footing(&book->air, rule, found, rule->now - time,
                             allowance_least_seconds(&book->funds, rule, crossed));
    if (best.ground) {
        double gap = height_of(rule, best.highest) - best.height;
        past_footings_add(&book->air.footings, rule, vec_along(best.highest, rule->up, -gap), time);
    }
    return true;
}

/* A lift or a shuttle may have been under the mover only for a moment between its two claims. */
static bool gain_from_moving_bodies(move *next, const take_off *last) {
    const sample *ends = last->ends;
    const col_world *world = next->through.world;
    double at = next->through.at;
    bool helps = false;
    next->near.is_gathered = false; /* it is of another moment */
    for (int i = 0; i <= MOMENTS_TRIED; i++) {
        double share = (double)i / MOMENTS_TRIED;
        sample between = {vec_between(ends[0].position, ends[1].position, share),
                          lesser(ends[0].ceiling, ends[1].ceiling),
                          ends[0].at + (ends[1].at - ends[0].at) * share};
        next->through.at = clamp(between.at, world_oldest_time(world), at);
        helps |= gain_near(next, between, last->time);
    }
    next->through.at = at;
    return helps;
}

NOT_INLINED bool foothold_find(move *next) {
    take_off *last = &next->known.last_take_off;
    sample here = {next->position, altitude_highest(&next->known.book.air), next->through.at};
    bool helps = false;
    if (last->unsearched && view_needs_tree(&next->through, MOVING_TREE)) {
        helps = gain_from_moving_bodies(next, last);
    } else if (last->unsearched) {
        helps = gain_near(next, last->ends[0], last->time);
        helps |= gain_near(next, last->ends[1], last->time);
    }
    last->unsearched = false;
    if (gain_near(next, here, next->self.rule.now)) {
        last->under_way = false; /* it may have landed there, and taken off anew */
        return true;
    }
    return helps;
}
