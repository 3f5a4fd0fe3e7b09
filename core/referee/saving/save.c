/*
 * A mover that is put back in its place has full allowances, and may jump from there. That covers
 * running, jumping and falling. Only what honest play can need beyond it is written.
 */
#include "core/referee/memory.h"
#include "core/referee/saving/bytes.h"
#include "core/referee/saving/format.h"
#include "core/referee/shove.h"

typedef struct saver {
    byte_writer out;
    const col_world *world;
    const body *mover;
    const memory *known;
    rules rule;
    double arrived_at; /* in its present place, which is when a replay would put it there */
} saver;

static void put_arc(byte_writer *out, const arc *jump) {
    put_number(out, jump->apex);
    put_number(out, jump->falls_at);
    put_number(out, jump->least_fall);
    put_amount(out, jump->spare);
}

static bool has_credit_from(const saver *self, int first) {
    const allowance *funds = &self->known->book.funds;
    for (int i = first; i < funds->credit_count; i++) {
        if (funds->credits[i].expires >= self->rule.unpaused_now) {
            return true;
        }
    }
    return false;
}

static void save_credit(byte_writer *out, const allowance *funds, unsigned place) {
    const credit *held = &funds->credits[place];
    put_byte(out, SAVED_HELP);
    put_byte(out, place);
    put_vector(out, held->displacement);
    put_amount(out, held->speed);
    put_number(out, held->expires);
    put_amount(out, held->seconds);
    if (held->turned.length > 0) {
        put_byte(out, SAVED_DEFLECTION);
        put_byte(out, place);
        put_vector(out, vec_scale(held->turned.heading, held->turned.length));
        put_byte(out, held->turned.is_of_lift);
    }
    if (place >= FIRST_PAD_CREDIT) {
        const pad_touch *latest = &funds->pads[place - FIRST_PAD_CREDIT];
        put_byte(out, SAVED_PAD);
        put_byte(out, place - FIRST_PAD_CREDIT);
        put_vector(out, latest->velocity);
        put_number(out, latest->time);
    }
}

static void save_credits(saver *self) {
    const allowance *funds = &self->known->book.funds;
    if (!has_credit_from(self, 0)) {
        return;
    }
    put_byte(&self->out, SAVED_DISTANCE);
    put_number(&self->out, funds->refilled);
    put_amount(&self->out, funds->distance);
    if (funds->run.lent > 0) {
        put_byte(&self->out, SAVED_PUSHED_RUN);
        put_vector(&self->out, vec_scale(funds->run.heading, funds->run.lent));
        put_amount(&self->out, funds->run.aside);
        put_amount(&self->out, funds->run.ahead);
    }
    for (int i = 0; i < funds->credit_count; i++) {
        if (funds->credits[i].expires >= self->rule.unpaused_now) {
            save_credit(&self->out, funds, (unsigned)i);
        }
    }
}

/* Whether a mover on this arc may still be rising faster than it takes off. */
static bool outruns_a_jump(const saver *self, const arc *jump) {
    const rules *rule = &self->rule;
    arc fresh =
        arc_from(rule, height_of(rule, self->mover->now.pose.position), rule->take_off_speed);
    double seconds_to_rise = lesser(jump->falls_at - self->rule.unpaused_now, -jump->least_fall);
    return jump->apex > fresh.apex + TOUCHING_BAND &&
           seconds_to_rise > TIME_MARGIN - fresh.least_fall;
}

static void save_arc(saver *self, saved_kind kind, const arc *jump, bool is_needed) {
    if (is_needed || outruns_a_jump(self, jump)) {
        put_byte(&self->out, kind);
        put_arc(&self->out, jump);
    }
}

/* A push may not have reached its client yet, and a replay does not show how long a mover hung. */
static bool needs_every_arc(const saver *self) {
    bool hangs = !self->known->just_placed && !self->mover->record->now.carrier &&
                 self->arrived_at < self->known->book.reports.last_time;
    return hangs || has_credit_from(self, FIRST_PUSH_CREDIT);
}

static void save_altitude(saver *self) {
    const altitude *air = &self->known->book.air;
    bool needs_all = needs_every_arc(self);
    for (int i = 0; i < air->jumps.count; i++) {
        save_arc(self, SAVED_JUMP, &air->jumps.items[i], needs_all);
    }
    if (air->has_latest) {
        save_arc(self, SAVED_JUMP, &air->latest, needs_all);
    }
    for (int i = 0; i < air->bounces.count; i++) {
        save_arc(self, SAVED_BOUNCE, &air->bounces.items[i], needs_all);
    }
    if (air->launched_until >= self->rule.unpaused_now) {
        put_byte(&self->out, SAVED_LAUNCH);
        put_number(&self->out, air->launched_until);
    }
    if (air->ramp_speed > TOUCHING_BAND) {
        put_byte(&self->out, SAVED_RAMP);
        put_amount(&self->out, air->ramp_speed);
    }
    if (self->known->over_steep) {
        put_byte(&self->out, SAVED_STEEP);
        put_vector(&self->out, self->known->downhill);
    }
}

static void put_flight(byte_writer *out, const flight *way) {
    put_byte(out, SAVED_FLIGHT);
    put_arc(out, &way->jump);
    put_number(out, way->slides_from);
    put_integer(out, way->air_jumps);
    put_integer(out, way->wall_jumps);
    put_byte(out, way->climbed);
}

static void save_holds(saver *self) {
    const altitude *air = &self->known->book.air;
    put_byte(&self->out, SAVED_HOLDS);
    put_byte(&self->out, air->holds.on_wall);
    put_byte(&self->out, air->holds.in_zone);
    put_number(&self->out, air->settled_at);
    put_number(&self->out, air->holds.climb.footing);
    put_number(&self->out, air->holds.climb.limit);
    put_number(&self->out, air->holds.climb.time);
    put_amount(&self->out, self->known->book.funds.climb_speed);
}

/* A fresh start has all further jumps. It lacks only a hold, and a rise that no jump gives. */
static void save_flights(saver *self) {
    const altitude *air = &self->known->book.air;
    bool needs_all = air->holds.on_wall || air->holds.in_zone || needs_every_arc(self);
    size_t size_before = self->out.size;
    for (int i = 0; i < air->further.count; i++) {
        const flight *way = &air->further.items[i];
        if (needs_all || outruns_a_jump(self, &way->jump)) {
            put_flight(&self->out, way);
        }
    }
    if (self->out.size > size_before) {
        save_holds(self);
    }
}

static void save_momenta(saver *self) {
    const momenta *thrown = &self->known->book.thrown;
    for (int i = 0; i < thrown->count; i++) {
        put_byte(&self->out, SAVED_MOMENTUM);
        put_vector(&self->out, thrown->items[i].velocity);
        put_arc(&self->out, &thrown->items[i].jump);
    }
}

static void save_ride(saver *self, const body *carrier) {
    const support *under = &self->known->under;
    size_t length = strlen(carrier->id);
    if (length > LONGEST_SAVED_ID) { /* it is then looked for under the mover */
        return;
    }
    put_byte(&self->out, SAVED_RIDE);
    put_byte(&self->out, (unsigned)length);
    for (size_t i = 0; i < length; i++) {
        put_byte(&self->out, (uint8_t)carrier->id[i]);
    }
    col_quat turn = under->pose.rotation;
    put_vector(&self->out, under->pose.position);
    put_vector(&self->out, vec(turn.x, turn.y, turn.z));
    put_number(&self->out, turn.w);
    put_integer(&self->out, (uint64_t)under->epoch);
    put_number(&self->out, under->height);
    put_number(&self->out, under->rise_speed);
    put_byte(&self->out, under->underfoot);
}

static void save_take_off(saver *self, const take_off *last) {
    put_byte(&self->out, SAVED_TAKE_OFF);
    for (int i = 0; i < 2; i++) {
        put_vector(&self->out, last->ends[i].position);
        put_number(&self->out, last->ends[i].ceiling);
        put_number(&self->out, last->ends[i].at);
    }
    put_number(&self->out, last->time);
    put_byte(&self->out, last->under_way);
}

/* A replay has the mover arrive at a tick's time, but its client saw the bodies at another. */
static void save_moving_bodies(saver *self) {
    const mover_facts *facts = &self->mover->record->now;
    const take_off *last = &self->known->last_take_off;
    bool may_have_leapt = last->unsearched && last->under_way;
    double since = lesser(facts->seen_at, self->arrived_at);
    since = may_have_leapt ? lesser(since, last->ends[0].at) : since;
    bool rides = facts->carrier && facts->carrier->since >= since &&
                 (facts->carrier->since > since || facts->carrier->home != STILL_TREE);
    if (!rides && !shove_is_possible(self->world, self->mover, since)) {
        return;
    }
    put_byte(&self->out, SAVED_SEEN_AT);
    put_number(&self->out, facts->seen_at);
    if (rides) {
        save_ride(self, facts->carrier);
    }
    if (may_have_leapt) {
        save_take_off(self, last);
    }
}

static void save_ways_out(saver *self) {
    const escapes *ways = &self->known->ways_out;
    for (int i = 0; i < ways->count; i++) {
        put_byte(&self->out, SAVED_WAY_OUT);
        put_vector(&self->out, ways->items[i].direction);
        put_amount(&self->out, ways->items[i].length);
    }
}

static void save_records(saver *self) {
    save_credits(self);
    if (self->rule.falls) {
        save_altitude(self);
        save_momenta(self);
    }
    if (self->rule.falls && self->known->book.air.further.count > 0) {
        save_flights(self);
    }
    if (!self->known->just_placed) {
        save_moving_bodies(self);
    }
    save_ways_out(self);
}

size_t col_world_save_mover(const col_world *world, const char *id, void *bytes, size_t room) {
    const body *mover = body_find_present(world, id);
    if (!mover || !mover->now.defined->is_mover) {
        return 0;
    }
    memory known;
    memory_recall(&known, world, mover);
    const trail *way = &mover->record->way;
    saver self = {.out = {bytes, room, .size = 1}, /* the version is written if anything else is */
                  .world = world,
                  .mover = mover,
                  .known = &known,
                  .rule = rules_for(world, mover->now.defined),
                  .arrived_at = way->entries[way->end - 1].point.time};
    save_records(&self);
    if (self.out.size == 1) {
        return 0;
    }
    put_byte(&self.out, SAVED_END);
    put_byte(&(byte_writer){bytes, room, 0}, SAVED_VERSION);
    return self.out.size;
}
