/* Allowances refill by tick time and hold `burst` seconds, so bunched claims pass and fast clocks
 * do not. */
#include "core/referee/ledger/allowance.h"

#include "core/math/tolerance.h"

/* Pushes with a cosine above this are one, as far as a run among them goes. */
#define SAME_PUSH 0.95

/* A step that goes aside by more than this many times its way ahead owes little to a push. */
#define MOST_ASIDE 2

static double rise_speed(const rules *rule) {
    return rule->take_off_speed + rule->settings->max_speed * rule->slope_tangent;
}

static double capacity(const rules *rule, double speed) {
    return speed * rules_burst(rule) + rule->settings->tolerance;
}

allowance allowance_full(const rules *rule) {
    allowance funds = {
        .refilled = rule->now,
        .distance = capacity(rule, rule->settings->max_speed),
        .rise = capacity(rule, rise_speed(rule)),
        .fall = capacity(rule, rule->settings->max_fall_speed),
    };
    return funds;
}

/* Credit is spent first. Returns the seconds of its own running that a mover may save meanwhile. */
static double expire_credits(allowance *funds, double now) {
    double saved_seconds = 0;
    int count = funds->credit_count;
    funds->credit_count = 0;
    for (int i = 0; i < count; i++) {
        credit *held = &funds->credits[i];
        if (held->expires < now) {
            *held = (credit){.expires = -INFINITY};
        } else {
            funds->credit_count = i < FIRST_PAD_CREDIT ? FIRST_PAD_CREDIT : MAX_CREDITS;
        }
        saved_seconds = greater(saved_seconds, held->seconds);
    }
    return saved_seconds;
}

/* Distance that the mover could have run and did not makes up for a slide, from its bottom up. */
static void repay_slides(slide_debt *slid, double unused) {
    if (unused >= slid->distance) {
        slid->distance = 0;
    } else if (unused > 0) {
        slid->bottom += (slid->top - slid->bottom) * unused / slid->distance;
        slid->distance -= unused;
    }
}

void allowance_refill(allowance *funds, const rules *rule) {
    const col_mover *settings = rule->settings;
    double saved_seconds = expire_credits(funds, rule->unpaused_now);
    if (saved_seconds == 0) {
        funds->run = (pushed_run){0};
    }
    double elapsed = rule->now - funds->refilled;
    funds->refilled = rule->now;
    double earned = funds->distance + settings->max_speed * elapsed;
    funds->distance =
        lesser(earned, capacity(rule, settings->max_speed) + settings->max_speed * saved_seconds);
    repay_slides(&funds->slid, earned - funds->distance);
    double rising = rise_speed(rule) + funds->climb_speed;
    funds->rise = lesser(funds->rise + rising * elapsed, capacity(rule, rising));
    funds->climb_speed = 0;
    funds->fall = lesser(funds->fall + settings->max_fall_speed * elapsed,
                         capacity(rule, settings->max_fall_speed));
}

void allowance_open_credits(allowance *funds, int count) {
    while (funds->credit_count < count) {
        funds->credits[funds->credit_count++] = (credit){.expires = -INFINITY};
    }
}

static void add_up_to(credit *held, col_vec added, double most) {
    if (vec_dot(held->displacement, added) < 0) { /* or what was saved would cancel it */
        held->displacement = vec_across(held->displacement, vec_unit(added));
    }
    held->displacement = vec_add(held->displacement, added);
    double length = vec_length(held->displacement);
    if (length > most) {
        held->displacement = vec_scale(held->displacement, most / length);
    }
}

/*
 * Carry that is not used at once is kept for `burst` seconds: its claims may only be late. It is
 * kept apart, or on a platform that turns it would bend the direction of the latest.
 */
void allowance_carry(allowance *funds, const rules *rule, col_vec carry, double seconds) {
    if (vec_is_zero(carry) || seconds <= 0) {
        return;
    }
    allowance_open_credits(funds, FIRST_PAD_CREDIT);
    credit *latest = &funds->credits[PLATFORM_CREDIT];
    credit *saved = &funds->credits[SAVED_CREDIT];
    if (vec_dot(saved->displacement, latest->displacement) < 0) {
        funds->credits[TURNED_BACK_CREDIT] = *saved;
    }
    add_up_to(saved, latest->displacement, vec_length(carry) * rules_burst(rule) / seconds);
    saved->expires = rule->now + rule->settings->burst;
    *latest =
        (credit){carry, vec_length(travel_of(rule, carry)) / seconds, .expires = saved->expires};
}

/* Takes a free place. With none, it joins the credit that would expire first. */
static void add_credit(allowance *funds, credit added) {
    if (vec_is_zero(added.displacement)) {
        return;
    }
    allowance_open_credits(funds, FIRST_PAD_CREDIT);
    credit *place = &funds->credits[FIRST_PUSH_CREDIT];
    for (credit *held = place; held < funds->credits + FIRST_PAD_CREDIT; held++) {
        place = held->expires < place->expires ? held : place;
    }
    *place = (credit){vec_add(place->displacement, added.displacement), place->speed + added.speed,
                      greater(place->expires, added.expires),
                      .seconds = greater(place->seconds, added.seconds)};
}

/* A push's part across gravity, and its part along it. */
static credit travel_credit(const rules *rule, col_vec velocity, double seconds) {
    col_vec travel = travel_of(rule, velocity);
    return (credit){vec_scale(travel, seconds), vec_length(travel),
                    rule->now + rule->settings->burst + seconds, .seconds = seconds};
}

static credit lift_credit(const rules *rule, col_vec velocity, double seconds) {
    double climb = climb_of(rule, velocity);
    double to_apex = climb > 0 ? climb / rule->gravity : 0;
    return (credit){vec_scale(rule->up, climb * greater(seconds, to_apex / 2)), 0,
                    .expires = rule->now + rule->settings->burst + greater(seconds, to_apex)};
}

void allowance_push(allowance *funds, const rules *rule, col_vec velocity, double seconds) {
    add_credit(funds, travel_credit(rule, velocity, seconds));
    add_credit(funds, lift_credit(rule, velocity, seconds));
}

/* The one that has this velocity, or else the one that would expire first. */
static int pad_place(const allowance *funds, col_vec velocity) {
    const credit *held = &funds->credits[FIRST_PAD_CREDIT];
    int place = 0;
    for (int i = 0; i < MAX_PAD_CREDITS; i++) {
        if (held[i].expires > -INFINITY && vec_equal(funds->pads[i].velocity, velocity)) {
            return i;
        }
        place = held[i].expires < held[place].expires ? i : place;
    }
    return place;
}

/* What is `left`, and what has been `earned` since, in the direction of a `full` push. */
static col_vec refilled(col_vec left, col_vec earned, col_vec full) {
    double most = vec_length(full);
    return most > 0 ? vec_scale(full, lesser((vec_length(left) + vec_length(earned)) / most, 1))
                    : full;
}

/* A pad that takes over another's credit gets only what was left, so no round of pads gains. */
void allowance_pad(allowance *funds, const rules *rule, const col_launch *launch) {
    allowance_open_credits(funds, MAX_CREDITS);
    int place = pad_place(funds, launch->velocity);
    credit *held = &funds->credits[FIRST_PAD_CREDIT + place];
    credit travel = travel_credit(rule, launch->velocity, launch->seconds);
    credit lift = lift_credit(rule, launch->velocity, launch->seconds);
    if (held->expires > -INFINITY) {
        col_vec earned = vec_scale(launch->velocity, rule->now - funds->pads[place].time);
        travel.displacement = refilled(travel_of(rule, held->displacement), travel_of(rule, earned),
                                       travel.displacement);
        lift.displacement =
            refilled(vec_scale(rule->up, climb_of(rule, held->displacement)),
                     vec_scale(rule->up, climb_of(rule, earned)), lift.displacement);
    }
    *held = (credit){vec_add(travel.displacement, lift.displacement), travel.speed, lift.expires,
                     .seconds = travel.speed > 0 ? travel.seconds : 0};
    funds->pads[place] = (pad_touch){launch->velocity, rule->now};
}

double allowance_least_seconds(const allowance *funds, const rules *rule, double travel) {
    double speed = rule->settings->max_speed;
    for (int i = 0; i < funds->credit_count; i++) {
        speed += funds->credits[i].speed;
    }
    return speed > 0 ? travel / speed : 0;
}

/* Spends as much of `part` of a credit as brings `owed` nearer to nothing. */
static col_vec redeem(credit *held, col_vec part, col_vec owed) {
    double useful = vec_dot(part, owed);
    if (useful <= 0) {
        return owed;
    }
    double share = lesser(useful / vec_square(part), 1);
    held->displacement = vec_along(held->displacement, part, -share);
    return vec_along(owed, part, -share);
}

/* Pays along a wall for the part of `travel` that the push's own direction cannot. */
static col_vec redeem_turned(credit *held, const rules *rule, col_vec travel) {
    deflection *turn = &held->turned;
    col_vec across = travel_of(rule, held->displacement);
    col_vec source = turn->is_of_lift ? vec_sub(held->displacement, across) : across;
    col_vec aside = vec_across(turn->heading, vec_unit_or(across, vec_all(0)));
    turn->length = lesser(turn->length, vec_length(source));
    if (turn->length == 0 || vec_dot(travel, aside) <= 0) {
        return travel;
    }
    double useful =
        lesser(vec_dot(travel, aside) / vec_square(aside), vec_dot(travel, turn->heading));
    double paid = clamp(useful, 0, turn->length);
    turn->length -= paid;
    held->displacement = vec_along(held->displacement, source, -paid / vec_length(source));
    return vec_along(travel, turn->heading, -paid);
}

double unslid_travel(const rules *rule, const move_line *line) {
    col_vec displacement = vec_sub(line->to, line->from);
    if (vec_is_zero(line->downhill)) {
        return vec_length(travel_of(rule, displacement));
    }
    col_vec slid = vec_scale(line->downhill, greater(-climb_of(rule, displacement), 0));
    return vec_length(redeem(&(credit){0}, slid, travel_of(rule, displacement)));
}

/* Returns what is left of `travel` after the part of `drop` that has not been paid for before. */
static col_vec redeem_slide(slide_debt *slid, const rules *rule, const move_line *line, double drop,
                            col_vec travel) {
    double bottom = height_of(rule, line->to);
    bool owes = slid->distance > 0;
    drop = owes ? lesser(drop, slid->bottom - bottom) : drop;
    if (drop <= 0) {
        return travel;
    }
    col_vec left = redeem(&(credit){0}, vec_scale(line->downhill, drop), travel);
    double gained = vec_length(travel) - vec_length(left);
    if (gained > 0) {
        *slid = (slide_debt){slid->distance + gained, owes ? slid->top : bottom + drop, bottom};
    }
    return left;
}

/* Spends the credits from `first` to before `end` on the two parts of a displacement. */
static void redeem_credits(allowance *funds, const rules *rule, int first, int end, col_vec *travel,
                           col_vec *lift) {
    for (int i = first; i < end && i < funds->credit_count; i++) {
        credit *held = &funds->credits[i];
        if (held->turned.length > 0) {
            *travel = redeem_turned(held, rule, *travel);
        }
        if (!vec_is_zero(held->displacement)) {
            col_vec across = travel_of(rule, held->displacement);
            col_vec along = vec_sub(held->displacement, across);
            *travel = redeem(held, across, *travel);
            *lift = redeem(held, along, *lift);
        }
    }
}

static void note_lent(pushed_run *run, col_vec lent) {
    if (vec_length(lent) <= TOUCHING_BAND) {
        return;
    }
    if (vec_dot(vec_unit(lent), run->heading) < SAME_PUSH) {
        *run = (pushed_run){.heading = vec_unit(lent)};
    }
    run->lent += vec_length(lent);
}

/* The share of `amount` that is within `most`. */
static double share_within(double amount, double most) {
    return amount > greater(most, 0) ? greater(most, 0) / amount : 1;
}

/* The price of `own` travel, as if the push had been spread over the whole run. */
static double price_pushed_run(pushed_run *run, col_vec own, col_vec lent) {
    note_lent(run, lent);
    double ahead = greater(vec_dot(own, run->heading), 0);
    double aside = vec_length(vec_across(own, run->heading));
    double forward = vec_dot(vec_add(own, lent), run->heading);
    double share = lesser(share_within(ahead, run->lent - run->ahead),
                          share_within(aside, MOST_ASIDE * forward));
    double apart =
        sqrt(square(run->aside) + square(run->ahead)) + share * sqrt(square(aside) + square(ahead));
    run->aside += share * aside;
    run->ahead += share * ahead;
    double overpaid = apart - sqrt(square(run->aside) + square(run->ahead));
    return greater(vec_length(own) - overpaid, 0);
}

void allowance_pay(allowance *funds, const rules *rule, const move_line *line) {
    col_vec displacement = vec_sub(line->to, line->from);
    col_vec travel = travel_of(rule, displacement);
    col_vec lift = vec_sub(displacement, travel);
    redeem_credits(funds, rule, PLATFORM_CREDIT, FIRST_PUSH_CREDIT, &travel, &lift);
    col_vec unpushed = travel;
    redeem_credits(funds, rule, FIRST_PUSH_CREDIT, MAX_CREDITS, &travel, &lift);
    col_vec lent = vec_sub(unpushed, travel);
    double climb = climb_of(rule, lift);
    if (!vec_is_zero(line->downhill)) {
        travel = redeem_slide(&funds->slid, rule, line, -climb, travel);
    }
    funds->distance -=
        funds->credit_count > 0 ? price_pushed_run(&funds->run, travel, lent) : vec_length(travel);
    funds->rise -= greater(climb, 0);
    funds->fall -= greater(-climb, 0);
}

void allowance_pay_detour(allowance *funds, detour extra) {
    funds->distance -= extra.distance;
    funds->rise -= extra.height;
    funds->fall -= extra.height;
}

detour detour_of(const rules *rule, const col_vec *points, size_t count) {
    if (count <= 2) {
        return (detour){0, 0};
    }
    col_vec direct = vec_sub(points[count - 1], points[0]);
    detour extra = {-vec_length(travel_of(rule, direct)), -fabs(climb_of(rule, direct))};
    for (size_t i = 1; i < count; i++) {
        col_vec leg = vec_sub(points[i], points[i - 1]);
        extra.distance += vec_length(travel_of(rule, leg));
        extra.height += fabs(climb_of(rule, leg));
    }
    return (detour){greater(extra.distance, 0), greater(extra.height, 0) / 2};
}

double allowance_excess(const allowance *funds) {
    double excess = -lesser(funds->distance, lesser(funds->rise, funds->fall));
    return excess > TOUCHING_BAND ? excess : 0;
}

void allowance_forgive(allowance *funds) {
    funds->distance = greater(funds->distance, 0);
    funds->rise = greater(funds->rise, 0);
    funds->fall = greater(funds->fall, 0);
}
