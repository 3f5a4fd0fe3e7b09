/* Probes for ground in a ring round a few places, as far out as a swerve could have gone. */
#include "core/referee/claims/foothold.h"

/* How long a swerve can go outward: half of the time between samples at 5 Hz. */
#define SWERVE_SECONDS 0.1

enum { HEADINGS = 8, PROBES_ALONG = 3 };

/* The work that the probes round one place may take. A cheat can ask for them with every claim. */
enum { MOST_EFFORT = 20000 };

typedef struct survey {
    const character *mover;
    col_vec highest; /* the best place found to stand */
    double height;
    int64_t last_effort;
} survey;

void foothold_note_move(take_off *noted, const rules *rule, sample from, sample to, bool grounded) {
    bool rises = climb_of(rule, vec_sub(to.position, from.position)) > 0;
    bool is_new = rises && !noted->under_way;
    if (is_new) {
        *noted = (take_off){.ends = {from, to}, .time = rule->now, .unsearched = true};
    }
    noted->is_new = is_new;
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
        double height = height_of(&mover->rule, position) - footing_under(mover, position).gap;
        if (height > best->height + mover->form.skin) {
            best->highest = position;
            best->height = height;
        }
    }
}

static void probe_round(survey *best, col_vec center) {
    const character *mover = best->mover;
    const col_mover *settings = mover->rule.settings;
    double reach = settings->max_speed * lesser(SWERVE_SECONDS, settings->burst / 2);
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
    survey best = {mover, seen.position, -INFINITY, mover->near->effort + MOST_EFFORT};
    double over_ceiling = greater(height_of(rule, seen.position) - seen.ceiling, 0);
    double step = greater(rule->settings->step_height - over_ceiling, 0);
    probe_round(&best, reached(mover, seen.position, vec_scale(rule->up, step)));
    probe_round(&best, seen.position);
    return best;
}

static bool gain_near(move *next, sample seen, double time) {
    const rules *rule = &next->self.rule;
    ledger *book = &next->known.book;
    survey best = survey_from(&next->self, seen);
    if (best.height <= next->known.under.height + next->self.form.skin) {
        return false;
    }
    double crossed = vec_length(travel_of(rule, vec_sub(next->position, best.highest)));
    altitude_earlier_footing(&book->air, rule, (foothold){.height = best.height}, rule->now - time,
                             allowance_least_seconds(&book->funds, rule, crossed));
    return true;
}

bool foothold_find(move *next) {
    take_off *last = &next->known.last_take_off;
    sample here = {next->position, next->known.book.air.highest};
    bool helps = false;
    for (int i = 0; i < 2 && last->unsearched; i++) {
        helps |= gain_near(next, last->ends[i], last->time);
    }
    last->unsearched = false;
    return gain_near(next, here, next->self.rule.now) || helps;
}
