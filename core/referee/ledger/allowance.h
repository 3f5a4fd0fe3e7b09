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
    MAX_CREDITS = FIRST_PUSH_CREDIT + 5
};

/* A displacement that is free of charge, in whole or in part, until it expires. */
typedef struct credit {
    col_vec displacement;
    double speed; /* across gravity */
    double expires;
    double seconds; /* of its own movement that a pushed mover may save up meanwhile */
} credit;

/* Distance that steep ground has paid for, and that the mover's own unused speed has not covered.
 */
typedef struct slide_debt {
    double distance;
    double top, bottom; /* the heights between which it was lost; they are not paid for again */
} slide_debt;

typedef struct allowance {
    double refilled;
    double distance, rise, fall; /* below zero once overspent */
    slide_debt slid;
    bool has_credits; /* if not, `credits` means nothing */
    credit credits[MAX_CREDITS];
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
    if (funds->has_credits) {
        memcpy(copy->credits, funds->credits, sizeof funds->credits);
    }
}

allowance allowance_full(const rules *rule);
void allowance_refill(allowance *funds, const rules *rule);

/* Makes `credits` mean something: each that is not in use is empty. */
void allowance_open_credits(allowance *funds);

/* A platform has moved the mover by `carry`, in `seconds`. */
void allowance_carry(allowance *funds, const rules *rule, col_vec carry, double seconds);
void allowance_push(allowance *funds, const rules *rule, col_vec velocity, double seconds);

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
