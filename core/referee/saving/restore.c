/* Adds what was saved to the fresh start that a reloaded mover has. */
#include "core/referee/memory.h"
#include "core/referee/saving/bytes.h"
#include "core/referee/saving/format.h"

/* Of the square of a length that should be 1. */
#define UNIT_ROUNDING 1e-6

/* It works on copies, so that bytes which turn out to be nonsense change nothing. */
typedef struct restorer {
    byte_reader in;
    const col_world *world;
    rules rule;
    memory known;
    body *carrier;
    double seen_at; /* -INFINITY unless it was saved */
} restorer;

static col_vec take_direction(restorer *self) {
    return take_vector(&self->in, self->world->options.dimensions);
}

static col_vec take_place(restorer *self) {
    col_vec place = take_direction(self);
    reader_require(&self->in, vec_is_valid(place, self->world->options.dimensions));
    return place;
}

static double take_past_time(restorer *self) {
    double time = take_number(&self->in);
    reader_require(&self->in, time <= self->rule.now);
    return time;
}

static arc take_arc(byte_reader *in) {
    arc jump;
    jump.apex = take_number(in);
    jump.falls_at = take_number(in);
    jump.least_fall = take_number(in);
    jump.spare = take_amount(in);
    return jump;
}

static void restore_arc(restorer *self, arcs *list) {
    arc jump = take_arc(&self->in);
    altitude *air = &self->known.book.air;
    arcs_add(list, &self->rule, jump);
    air->highest = greater(air->highest, arc_ceiling(&jump, &self->rule));
}

static void restore_distance(restorer *self) {
    allowance *funds = &self->known.book.funds;
    funds->refilled = lesser(funds->refilled, take_past_time(self));
    funds->distance = greater(funds->distance, take_amount(&self->in));
}

static void restore_credit(restorer *self) {
    allowance *funds = &self->known.book.funds;
    unsigned place = take_byte(&self->in, MAX_CREDITS - 1);
    allowance_open_credits(funds, place < FIRST_PAD_CREDIT ? FIRST_PAD_CREDIT : MAX_CREDITS);
    if (place >= FIRST_PAD_CREDIT) {
        funds->pads[place - FIRST_PAD_CREDIT] = (pad_touch){.time = self->rule.now};
    }
    credit *held = &funds->credits[place];
    held->displacement = take_direction(self);
    held->speed = take_amount(&self->in);
    held->expires = take_number(&self->in);
    held->seconds = take_amount(&self->in);
    held->turned = (deflection){0};
}

static void restore_deflection(restorer *self) {
    deflection *turn =
        &self->known.book.funds.credits[take_byte(&self->in, MAX_CREDITS - 1)].turned;
    col_vec slid = travel_of(&self->rule, take_direction(self));
    turn->heading = vec_unit_or(slid, vec_all(0));
    turn->length = vec_length(slid);
    turn->is_of_lift = take_byte(&self->in, 1);
}

static void restore_pushed_run(restorer *self) {
    pushed_run *run = &self->known.book.funds.run;
    col_vec lent = take_direction(self);
    run->heading = vec_unit_or(lent, vec_all(0));
    run->lent = vec_length(lent);
    run->aside = take_amount(&self->in);
    run->ahead = take_amount(&self->in);
}

static void restore_pad(restorer *self) {
    pad_touch *latest = &self->known.book.funds.pads[take_byte(&self->in, MAX_PAD_CREDITS - 1)];
    latest->velocity = take_direction(self);
    latest->time = take_past_time(self);
}

static uint32_t take_jumps(byte_reader *in) {
    uint64_t count = take_integer(in);
    return reader_require(in, count <= COL_MAX_JUMPS) ? (uint32_t)count : 0;
}

static void restore_flight(restorer *self) {
    flight way;
    way.jump = take_arc(&self->in);
    way.slides_from = take_number(&self->in);
    way.slides_from = way.slides_from < DBL_MAX ? way.slides_from : INFINITY;
    way.air_jumps = take_jumps(&self->in);
    way.wall_jumps = take_jumps(&self->in);
    way.climbed = take_byte(&self->in, 1);
    altitude_open_flights(&self->known.book.air);
    flights_add(&self->known.book.air.further, &self->rule, way);
}

static void restore_holds(restorer *self) {
    altitude *air = &self->known.book.air;
    air->holds.on_wall = take_byte(&self->in, 1);
    air->holds.in_zone = take_byte(&self->in, 1);
    air->settled_at = lesser(air->settled_at, take_past_time(self));
    air->holds.climb.footing = take_number(&self->in);
    air->holds.climb.limit = take_number(&self->in);
    air->holds.climb.time = lesser(take_number(&self->in), self->rule.now);
    self->known.book.funds.climb_speed = take_amount(&self->in);
}

static void restore_momentum(restorer *self) {
    momenta *thrown = &self->known.book.thrown;
    col_vec velocity = take_direction(self);
    arc jump = take_arc(&self->in);
    if (reader_require(&self->in, thrown->count < MAX_MOMENTA)) {
        thrown->items[thrown->count++] = (momentum){velocity, jump};
    }
}

static col_pose take_pose(restorer *self) {
    col_vec position = take_place(self);
    col_vec axis = take_vector(&self->in, 3);
    col_quat rotation = {axis.x, axis.y, axis.z, take_number(&self->in)};
    reader_require(&self->in, fabs(vec_square(axis) + square(rotation.w) - 1) < UNIT_ROUNDING);
    reader_require(&self->in, self->world->options.dimensions == 3 || (axis.x == 0 && axis.y == 0));
    return (col_pose){position, rotation};
}

static void restore_ride(restorer *self) {
    char id[LONGEST_SAVED_ID + 1] = {0};
    unsigned length = take_byte(&self->in, LONGEST_SAVED_ID);
    for (unsigned i = 0; i < length; i++) {
        id[i] = (char)take_byte(&self->in, UINT8_MAX);
    }
    support *under = &self->known.under;
    under->pose = take_pose(self);
    under->epoch = (int64_t)take_integer(&self->in);
    under->height = take_number(&self->in);
    under->rise_speed = take_number(&self->in);
    under->underfoot = take_byte(&self->in, 1);
    reader_require(&self->in, self->seen_at > -INFINITY && under->epoch >= 0);
    self->carrier = body_find(self->world, id);
    self->known.just_placed = !self->carrier;
}

static void restore_take_off(restorer *self) {
    take_off *last = &self->known.last_take_off;
    for (int i = 0; i < 2; i++) {
        last->ends[i].position = take_place(self);
        last->ends[i].ceiling = take_number(&self->in);
        last->ends[i].at = take_past_time(self);
    }
    last->time = take_past_time(self);
    last->under_way = take_byte(&self->in, 1);
    last->unsearched = true;
}

static void restore_way_out(restorer *self) {
    escapes *ways = &self->known.ways_out;
    col_vec direction = take_direction(self);
    double length = take_amount(&self->in);
    bool is_unit = fabs(vec_square(direction) - 1) < UNIT_ROUNDING;
    if (reader_require(&self->in, is_unit && ways->count < MAX_WAYS_OUT)) {
        ways->items[ways->count++] = (escape){direction, length};
    }
}

static void restore_record(restorer *self, unsigned kind) {
    memory *known = &self->known;
    switch (kind) {
    case SAVED_JUMP:
        restore_arc(self, &known->book.air.jumps);
        break;
    case SAVED_BOUNCE:
        restore_arc(self, &known->book.air.bounces);
        break;
    case SAVED_RAMP:
        known->book.air.ramp_speed = take_amount(&self->in);
        break;
    case SAVED_LAUNCH:
        known->book.air.launched_until = take_number(&self->in);
        break;
    case SAVED_STEEP:
        known->over_steep = true;
        known->downhill = take_direction(self);
        break;
    case SAVED_DISTANCE:
        restore_distance(self);
        break;
    case SAVED_HELP:
        restore_credit(self);
        break;
    case SAVED_DEFLECTION:
        restore_deflection(self);
        break;
    case SAVED_PUSHED_RUN:
        restore_pushed_run(self);
        break;
    case SAVED_MOMENTUM:
        restore_momentum(self);
        break;
    case SAVED_SEEN_AT:
        self->seen_at = take_past_time(self);
        known->placed_at = self->seen_at;
        break;
    case SAVED_RIDE:
        restore_ride(self);
        break;
    case SAVED_TAKE_OFF:
        restore_take_off(self);
        break;
    case SAVED_WAY_OUT:
        restore_way_out(self);
        break;
    case SAVED_FLIGHT:
        restore_flight(self);
        break;
    case SAVED_HOLDS:
        restore_holds(self);
        break;
    case SAVED_PAD:
        restore_pad(self);
        break;
    default:
        reader_require(&self->in, false);
    }
}

static bool restore_records(restorer *self) {
    byte_reader *in = &self->in;
    self->known.book.thrown.count = 0;
    self->known.ways_out.count = 0;
    reader_require(in, take_byte(in, UINT8_MAX) == SAVED_VERSION);
    for (unsigned kind = take_byte(in, UINT8_MAX); kind != SAVED_END;
         kind = take_byte(in, UINT8_MAX)) {
        restore_record(self, kind);
    }
    return reader_require(in, in->left == 0);
}

static void keep(const restorer *self, col_world *world, body *mover) {
    mover_record *record = mover->record;
    memory_store(&self->known, mover);
    record->now.fitted.pose.position = mover->now.pose.position;
    if (self->seen_at > -INFINITY) {
        record->now.seen_at = self->seen_at;
        record->now.fitted.time = lesser(record->now.fitted.time, self->seen_at);
        mover_record_set_carrier(world, record, self->carrier);
    }
}

col_status col_world_restore_mover(col_world *world, const char *id, const void *bytes,
                                   size_t size) {
    if (world->open.kind != EDITING || !world_accepts_changes(world)) {
        return COL_CONFLICT;
    }
    body *mover = body_find_present(world, id);
    if (!mover || !mover->now.defined->is_mover) {
        return mover ? COL_NOT_A_MOVER : COL_NOT_FOUND;
    }
    if (size == 0) {
        return COL_OK;
    }
    restorer self = {.in = {bytes, .left = size},
                     .world = world,
                     .rule = rules_for(world, mover->now.defined),
                     .seen_at = -INFINITY};
    memory_recall(&self.known, world, mover);
    if (size > COL_MAX_SAVED_MOVER || !restore_records(&self)) {
        return COL_INVALID;
    }
    if (!body_touch(world, mover)) {
        return COL_NO_MEMORY;
    }
    keep(&self, world, mover);
    return COL_OK;
}
