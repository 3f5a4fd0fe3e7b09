/* The events that concern more than one part of the ledger. */
#include "core/referee/ledger/ledger.h"

#include "core/math/tolerance.h"

/* A longer gap than 5 Hz leaves is a stall or a rest, as is one of this many usual intervals. */
#define LONGEST_INTERVAL 0.2
#define MOST_SLOWING 1.5

enum { CLAIMS_AVERAGED = 8 };

void ledger_copy(ledger *copy, const ledger *book) {
    allowance_copy(&copy->funds, &book->funds);
    altitude_copy(&copy->air, &book->air);
    copy->thrown.count = book->thrown.count;
    for (int i = 0; i < book->thrown.count; i++) {
        copy->thrown.items[i] = book->thrown.items[i];
    }
    copy->reports = book->reports;
    stalls_copy(&copy->silences, &book->silences);
}

void ledger_push(ledger *book, const rules *rule, double height, col_vec velocity, double seconds) {
    allowance_refill(&book->funds, rule);
    allowance_push(&book->funds, rule, velocity, seconds);
    if (climb_of(rule, velocity) > 0) {
        altitude_launch(&book->air, rule, height, climb_of(rule, velocity));
    }
}

double ledger_claim_seconds(const ledger *book, double least_seconds) {
    return greater(least_seconds, greater(book->reports.interval, SHORTEST_INTERVAL));
}

static void note_report(cadence *reports, double now) {
    if (reports->claims > 0) {
        double gap = lesser(now - reports->last_time, LONGEST_INTERVAL);
        if (reports->claims == CLAIMS_AVERAGED) {
            gap = lesser(gap, MOST_SLOWING * greater(reports->interval, SHORTEST_INTERVAL));
        }
        reports->interval += (gap - reports->interval) / reports->claims;
    }
    reports->claims += reports->claims < CLAIMS_AVERAGED;
    reports->last_time = now;
}

void ledger_open_claim(ledger *book, const rules *rule) {
    if (book->silences.count > 0) {
        stalls_expire(&book->silences, rule);
    }
    double silence = rule->now - book->reports.last_time;
    if (silence > rule->settings->burst / 2 + TIME_MARGIN) {
        stalls_add(&book->silences, rule, &book->funds, &book->air, silence);
    }
    allowance_refill(&book->funds, rule);
}

void ledger_close_claim(ledger *book, const rules *rule) {
    allowance_forgive(&book->funds);
    altitude_settle(&book->air, rule);
    note_report(&book->reports, rule->now);
}
