/* How far a mover may still go: its own allowances, and what platforms and pushes add. */
#ifndef CORE_REFEREE_LEDGER_ALLOWANCE_H
#define CORE_REFEREE_LEDGER_ALLOWANCE_H

#include "core/referee/rules.h"

#include <string.h>

enum {
    PLATFORM_CREDIT,
    SAVED_CREDIT,       /* the platform's earlier carry, as far as it was not used */
    TURNED_BACK_CREDIT, /* what was left of that when the platform turned back */
    FIRST_PUSH_CREDIT,
    FIRST_PAD_CREDIT = FIRST_PUSH_CREDIT + 5,
    MAX_PAD_CREDITS = 3,
    MAX_CREDITS = FIRST_PAD_CREDIT + MAX_PAD_CREDITS
};

/* The way that a wall or ceiling has turned a push. What is paid that way comes out of the push. */
typedef struct deflection {
    col_vec heading; /* unit, across gravity; zero if nothing has turned it */
    double length;   /* that may still be paid */
    bool is_of_lift; /* it is the push's part along gravity that was turned */
} deflection;

/* A displacement that is free of charge, in whole or in part, until it expires. */
typedef struct credit {
    col_vec displacement;
    double speed; /* across gravity */
    double expires;
    double seconds; /* of its own movement that a pushed mover may save up meanwhile */
    deflection turned;
} credit;

/* Distance that steep ground has paid for, and that the mover's own unused speed has not covered.
 */
typedef struct slide_debt {
    double distance;
    double top, bottom; /* the heights between which it was lost; they are not paid for again */
} slide_debt;

/*
 * What a mover has paid itself while it was pushed. A push is spent first, on the mover's own run
 * too, which leaves that to be paid in two parts: one aside at once, and one ahead later.
 */
typedef struct pushed_run {
    col_vec heading; /* of the push; zero if there is none */
    double aside, ahead;
    double lent; /* what the push has paid, and so the most that `ahead` can be */
} pushed_run;

/* Pads with one velocity share a credit. */
typedef struct pad_touch {
    col_vec velocity;
    double time;
} pad_touch;

typedef struct allowance {
    double refilled;
    double distance, rise, fall; /* below zero once overspent */
    slide_debt slid;
    pushed_run run;
    double climb_speed; /* of the fastest `climb` zone on the way of its last claim */
    int credit_count;   /* 0, FIRST_PAD_CREDIT or MAX_CREDITS; the rest mean nothing */
    credit credits[MAX_CREDITS];
    pad_touch pads[MAX_PAD_CREDITS]; /* the latest for each of those credits */
} allowance;

/* The straight line between the ends of a move. */
typedef struct move_line {
    col_vec from, to;
    col_vec
        downhill; /* how steep ground on it takes a mover across gravity, for each unit of drop */
} move_line;

/* What a path adds to the straight line between its ends. */
typedef struct detour {
    double distance;
    double height; /* both risen and fallen */
} detour;

static inline void allowance_copy(allowance *copy, const allowance *funds) {
    memcpy(copy, funds, offsetof(allowance, credits));
    if (funds->credit_count > FIRST_PAD_CREDIT) {
        *copy = *funds;
    } else if (funds->credit_count > 0) {
        memcpy(copy->credits, funds->credits, FIRST_PAD_CREDIT * sizeof(credit));
    }
}

/* Whether it has a push or a pad's, of which something is left. */
static inline bool allowance_is_pushed(const allowance *funds) {
    for (int i = FIRST_PUSH_CREDIT; i < funds->credit_count; i++) {
        if (!vec_is_zero(funds->credits[i].displacement)) {
            return true;
        }
    }
    return false;
}

allowance allowance_full(const rules *rule);
void allowance_refill(allowance *funds, const rules *rule);

/* Makes at least so many of the credits mean something: each that is not in use is empty. */
void allowance_open_credits(allowance *funds, int count);

/* A platform has moved the mover by `carry`, in `seconds`. */
void allowance_carry(allowance *funds, const rules *rule, col_vec carry, double seconds);
void allowance_push(allowance *funds, const rules *rule, col_vec velocity, double seconds);

/* The first touch of a pad is a push. Further ones only refill that, by the time between them. */
void allowance_pad(allowance *funds, const rules *rule, const col_launch *launch);

/* The least time in which the mover can travel that far, with all that helps it. */
double allowance_least_seconds(const allowance *funds, const rules *rule, double travel);

/* The part of a line's travel that the height lost on steep ground does not explain. */
double unslid_travel(const rules *rule, const move_line *line);

void allowance_pay(allowance *funds, const rules *rule, const move_line *line);
void allowance_pay_detour(allowance *funds, detour extra);
detour detour_of(const rules *rule, const col_vec *points, size_t count);

/* By how much the most overspent allowance is overspent; 0 if none is. */
double allowance_excess(const allowance *funds);
void allowance_forgive(allowance *funds);

#endif
