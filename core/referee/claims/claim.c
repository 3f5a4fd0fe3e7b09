/* Takes a client's claim: works out where its path may start, has it tried, and carries it out. */
#include "core/referee/claims/deflection.h"
#include "core/referee/claims/foothold.h"
#include "core/referee/claims/pads.h"
#include "core/referee/claims/trial.h"
#include "core/referee/claims/turning.h"
#include "core/referee/ledger/abilities.h"
#include "core/referee/ledger/touchdown.h"
#include "core/referee/shove.h"

enum { MAX_STARTS = 3 };

/*
 * The work for trying a refused claim again is apart from the claim's own, so that it never fails
 * one. It is less after a costly first try, so that the two take no more than one search for a way.
 */
enum { WORK_FOR_LATENESS = 100000, WORK_FOR_BOTH_TRIES = 200000 };

/* Where other bodies may have left the mover by now, the likeliest first. */
typedef struct starts {
    int count;
    col_vec places[MAX_STARTS];
} starts;

static void add_start(const move *next, starts *found, col_vec place) {
    if (next->through.world->has_had_one_way) {
        place = shove_onto_one_way(next, place);
    }
    for (int i = 0; i < found->count; i++) {
        if (vec_equal(found->places[i], place)) {
            return;
        }
    }
    found->places[found->count++] = place;
}

/* A client may have been left behind by its platform, or be seeing it late; but not beyond it. */
NOT_INLINED static bool may_stay_behind(const move *next, col_vec carried) {
    const character *self = &next->self;
    return character_is_sunk(self, self->form.sink, next->position) ||
           character_can_pass(self, carried, next->position);
}

static void list_starts(starts *found, const move *next, const ride *taken, col_vec carried,
                        const shove *pushed) {
    found->count = 0;
    found->places[0] = carried;
    if (!pushed->passed_through) {
        add_start(next, found, carried);
        if (!vec_equal(carried, next->position) && may_stay_behind(next, carried)) {
            add_start(next, found, next->position);
        }
    }
    if (pushed->pusher) {
        add_start(next, found, ride_start(next, vec_add(taken->carry, pushed->shift)));
    }
}

/* The start from which the first leg is straight needs no search, and costs least. */
NOT_INLINED static void put_straight_start_first(move *next, const col_claim *claim,
                                                 starts *found) {
    col_vec first_end = claim->via_count > 0 ? claim->via[0] : claim->to;
    for (int i = 0; i < found->count; i++) {
        col_vec place = found->places[i];
        move_start_at(next, next->self.form.sink, place);
        if (character_can_pass(&next->self, place, first_end)) {
            found->places[i] = found->places[0];
            found->places[0] = place;
            return;
        }
    }
}

static bool may_lack_footing(const move *next, const trial *judged) {
    return next->self.rule.falls &&
           (judged->reason == COL_BLOCKED || judged->reason == COL_AIRBORNE);
}

/* The first start decides, unless another passes where that one was stopped by a body. */
NOT_INLINED static void try_again(move *next, const verifier *judge, const col_claim *claim,
                                  const starts *found, trial *judged) {
    double sink = next->self.form.sink;
    if (may_lack_footing(next, judged) && foothold_find(next)) {
        trial_run(judged, judge, claim, found->places[0]);
    }
    for (int i = 1; i < found->count && judged->blocker; i++) {
        trial other;
        move_start_at(next, sink, found->places[i]);
        trial_run(&other, judge, claim, found->places[i]);
        if (other.reason == COL_ACCEPTED) {
            *judged = other;
        } else if (i + 1 == found->count) {
            move_start_at(next, sink, found->places[0]);
        }
    }
}

static void try_starts(move *next, const verifier *judge, const col_claim *claim, starts *found,
                       trial *judged) {
    if (found->count > 1) {
        put_straight_start_first(next, claim, found);
    }
    move_start_at(next, next->self.form.sink, found->places[0]);
    trial_run(judged, judge, claim, found->places[0]);
    if (judged->reason != COL_ACCEPTED) {
        try_again(next, judge, claim, found, judged);
    }
}

/* The walls on a refused path turn a push only as far as it was legal. */
NOT_INLINED static void try_with_pushes(move *next, const verifier *judge, const col_claim *claim,
                                        starts *found, trial *judged) {
    allowance *funds = &next->known.book.funds;
    allowance unturned;
    allowance_copy(&unturned, funds);
    path way;
    path_of_claim(&way, claim, found->places[0]);
    bool has_turned = deflect_pushes(&next->self, &way, funds);
    try_starts(next, judge, claim, found, judged);
    if (has_turned && judged->reason != COL_ACCEPTED && next->self.rule.settings->enforce) {
        allowance_copy(funds, &unturned);
        deflect_pushes(&next->self, &judged->taken, funds);
        try_starts(next, judge, claim, found, judged);
    }
}

static void try_claim(move *next, const verifier *judge, const col_claim *claim, starts *found,
                      trial *judged) {
    if (allowance_is_pushed(&next->known.book.funds)) {
        try_with_pushes(next, judge, claim, found, judged);
    } else {
        try_starts(next, judge, claim, found, judged);
    }
}

/* The pads on a refused path count only as far as it was legal. */
NOT_INLINED static void try_with_pads(move *next, const verifier *judge, const col_claim *claim,
                                      starts *found, trial *judged) {
    allowance *funds = &next->known.book.funds;
    allowance unpushed = *funds;
    path way;
    path_of_claim(&way, claim, found->places[0]);
    bool is_pushed = pads_credit(next, judge, &way);
    try_claim(next, judge, claim, found, judged);
    if (is_pushed && judged->reason != COL_ACCEPTED && next->self.rule.settings->enforce) {
        *funds = unpushed;
        pads_credit(next, judge, &judged->taken);
        verifier_price(judge, judged->taken.points, judged->taken.count, &judged->book.funds);
        if (allowance_excess(&judged->book.funds) > 0) {
            try_claim(next, judge, claim, found, judged);
        }
    }
}

static void judge_claim(move *next, const ride *taken, const col_claim *claim,
                        const footing *under_end, verifier *judge, trial *judged) {
    col_vec carried = ride_start(next, taken->carry);
    shove pushed = shove_since_last_move(next, carried, next->carrier);
    col_vec help = ride_credit(next, taken, &pushed, claim->to, under_end);
    next->is_near_zones = next->through.world->has_had_zones && claim_is_near_zones(next, claim);
    verifier_init(judge, next, taken, claim->to, under_end, help);
    starts found;
    list_starts(&found, next, taken, carried, &pushed);
    if (next->is_near_zones) {
        try_with_pads(next, judge, claim, &found, judged);
    } else {
        try_claim(next, judge, claim, &found, judged);
    }
    if (judged->reason != COL_ACCEPTED && !next->self.rule.settings->enforce) {
        trial_grant(judged, judge, claim, found.places[0]);
        move_forget_sides(next, claim->to);
    }
}

/* Tries the claim afresh, with what its stalls have cost it. Nothing has been stored yet. */
static bool passes_if_paused(const move *first, const col_claim *claim, double seconds,
                             col_work *work, trial *judged) {
    move next;
    next.through = view_at(first->through.world, first->through.at, work);
    move_open(&next, first->through.self);
    next.self.is_claimed = true;
    next.turn = first->turn;
    ledger *book = &next.known.book;
    ledger_open_claim(book, &next.self.rule);
    rules_add_pause(&next.self.rule, seconds);
    stalls_make_good(&book->silences, &next.self.rule, &book->funds, &book->air);
    ride taken = ride_since_last_move(&next);
    ride_add_ladder(&next, &taken);
    move_gather(&next, claim->to);
    footing under_end = footing_under(&next.self, claim->to);
    verifier judge;
    judge_claim(&next, &taken, claim, &under_end, &judge, judged);
    if (next.turn.is_asked) {
        turning_judge(&next, judged);
    }
    return judged->reason == COL_ACCEPTED && next.through.status == COL_OK;
}

/* Whether stalls explain a refusal. A mover that is only watched goes on as if forgiven. */
NOT_INLINED static bool judge_lateness(move *next, const col_claim *claim, trial *judged,
                                       int64_t *spent) {
    const rules *rule = &next->self.rule;
    stalls *silences = &next->known.book.silences;
    bool descends = climb_of(rule, vec_sub(claim->to, next->position)) < -next->self.form.skin;
    double seconds = stalls_seconds(silences, descends && judged->reason == COL_AIRBORNE);
    int64_t granted = WORK_FOR_BOTH_TRIES - next->near.effort;
    granted = granted < WORK_FOR_LATENESS ? granted : WORK_FOR_LATENESS;
    if (seconds == 0 || granted <= 0) {
        return false;
    }
    trial excused;
    col_work work = {.remaining = granted};
    bool is_late = passes_if_paused(next, claim, seconds, &work, &excused);
    *spent = granted - work.remaining;
    if (rule->settings->enforce) {
        silences->fall_delay = is_late ? seconds : 0;
        return is_late;
    }
    stalls_spend(silences, &excused.book.funds, &judged->book.funds);
    if (is_late) {
        stalls_spend_height(silences, &excused.book.air, excused.book.funds.climb_speed,
                            &judged->book.air);
    }
    return is_late;
}

/* After a late correction, the client itself may be anywhere. */
static void note_landing(move *next, const col_verdict *verdict) {
    const rules *rule = &next->self.rule;
    ledger *book = &next->known.book;
    double climb = climb_of(rule, vec_sub(verdict->position, next->position));
    bool came_down = altitude_note_climb(&book->air, climb, underfoot_gap(&next->self));
    if (came_down && verdict->grounded && !verdict->late &&
        altitude_touch_down(&book->air, rule, stalls_seconds(&book->silences, false))) {
        next->known.last_take_off.unsearched = false; /* or a search would bring that jump back */
    }
}

static col_status carry_out(move *next, col_world *world, body *claimant, const col_claim *claim,
                            col_verdict *verdict, col_evidence *evidence) {
    const rules *rule = &next->self.rule;
    ledger_open_claim(&next->known.book, rule);
    ride taken = ride_since_last_move(next);
    ride_add_ladder(next, &taken);
    move_gather(next, claim->to);
    sample before = {next->position, altitude_highest(&next->known.book.air), next->seen_at};
    verifier judge;
    trial judged;
    footing under_end;
    footing_find(&next->self, claim->to, &under_end);
    judge_claim(next, &taken, claim, &under_end, &judge, &judged);
    if (next->turn.is_asked && turning_judge(next, &judged)) {
        under_end = footing_under(&next->self, claim->to);
    }
    int64_t spent_again = 0;
    bool is_refused = judged.reason != COL_ACCEPTED;
    bool is_late = is_refused && judge_lateness(next, claim, &judged, &spent_again);
    if (is_refused && evidence) {
        *evidence = judged.evidence;
    }

    col_vec end = path_end(&judged.taken);
    footing room;
    const footing *under = verifier_footing(&judge, end, &room);
    bool corrected = is_refused && rule->settings->enforce;
    *verdict = (col_verdict){
        .reason = judged.reason,
        .grounded = footing_is_underfoot(&next->self, under),
        .position = end,
        .epoch = claimant->now.epoch + (corrected && claimant->now.epoch < INT64_MAX),
        .blocker = judged.blocker,
        .excess = judged.excess,
        .turned = next->has_turned,
        .late = is_late,
    };
    ledger *book = &next->known.book;
    allowance_copy(&book->funds, &judged.book.funds);
    altitude_copy(&book->air, &judged.book.air);
    if (book->air.further.count > 0) {
        altitude_forget_below(&book->air, rule, least_height(&next->self, end));
    }
    if (book->silences.fall_delay > 0 && (verdict->grounded || altitude_is_in_zone(&book->air))) {
        book->silences.fall_delay = 0;
    }
    note_landing(next, verdict);
    ledger_close_claim(book, rule);
    foothold_note_move(&next->known.last_take_off, rule, before,
                       (sample){end, altitude_highest(&book->air), next->through.at},
                       verdict->grounded);
    next->known.last_step = vec_sub(end, next->position);
    ride_settle(next, &taken, end, under);
    col_status status = move_carry_out(next, world, claimant, &judged.taken, verdict->epoch);
    if (spent_again > 0 && next->through.work) { /* last, when it can no longer fail the claim */
        next->through.work->remaining -= spent_again;
    }
    return status;
}

/* Nothing changes, but that the mover is now one that has claimed. */
NOT_INLINED static col_status refuse_as_stale(move *next, col_world *world, body *claimant,
                                              col_verdict *verdict) {
    footing under = footing_under(&next->self, next->position);
    *verdict = (col_verdict){.reason = COL_STALE,
                             .grounded = footing_is_underfoot(&next->self, &under),
                             .position = next->position,
                             .epoch = claimant->now.epoch};
    if (next->through.status != COL_OK) {
        return next->through.status;
    }
    return claimant->record->now.has_claimed || body_touch(world, claimant) ? COL_OK
                                                                            : COL_NO_MEMORY;
}

static bool claim_is_valid(const col_claim *claim, int dimensions) {
    return vec_is_valid(claim->to, dimensions) && claim->via_count <= COL_MAX_WAYPOINTS &&
           points_are_valid(claim->via, claim->via_count, dimensions) &&
           (!claim->has_at || isfinite(claim->at));
}

FOR_EACH_CPU __attribute__((flatten)) static col_status
take_claim(col_world *world, const col_claim *claim, col_work *work, col_verdict *verdict,
           col_evidence *evidence) {
    body *claimant;
    col_status status = find_mover(world, claim->body, &claimant);
    if (status != COL_OK || !claim_is_valid(claim, world->options.dimensions)) {
        return status != COL_OK ? status : COL_INVALID;
    }
    mover_facts *facts = &claimant->record->now;
    double at = claim->has_at ? greater(claim->at, facts->seen_at) : world->options.time;
    move next;
    next.through = view_at(world, world_rewound_time(world, at), work);
    move_open(&next, claimant);
    next.self.is_claimed = true;
    bool is_stale = claim->has_epoch && claim->epoch < claimant->now.epoch;
    status = !is_stale && claim_turns(claim) ? turning_read(&next, claim) : COL_OK;
    if (status != COL_OK) {
        return status;
    }
    status = is_stale ? refuse_as_stale(&next, world, claimant, verdict)
                      : carry_out(&next, world, claimant, claim, verdict, evidence);
    facts->has_claimed |= status == COL_OK;
    return status;
}

col_status col_world_claim(col_world *world, const col_claim *claim, col_work *work,
                           col_verdict *verdict) {
    return take_claim(world, claim, work, verdict, NULL);
}

col_status col_world_claim_with(col_world *world, const col_claim *claim, col_work *work,
                                col_verdict *verdict, col_evidence *evidence) {
    return take_claim(world, claim, work, verdict, evidence);
}
