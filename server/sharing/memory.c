/*
 * Shares are dynamic thresholds: a party may take more only while what then stays free is some
 * multiple of what it holds. So the greediest is refused first, and always leaves room for others.
 */
#include "server/sharing/memory.h"

#include "server/sharing/machine.h"

#include <malloc.h>
#include <math.h>
#include <uv.h>

enum {
    KIB = 1024,
    MIB = 1024 * KIB,
    /* These go on even when all is full: a usual tick, and a few small requests of each kind. */
    USUAL_TICK_BYTES = 2 * MIB,
    SMALL_REQUEST_BYTES = 512 * KIB,
    SMALL_REQUESTS_BYTES = 4 * MIB,
    AWAITING_STEP_MILLISECONDS = 10,
    MOST_AWAITING_STEPS = 500
};

/* Of the cap, kept for ticks. */
static const double RESERVED_PART = 0.125;
static const double FREE_PER_TICK_BYTE = 0.125;

/* The bytes that must stay free, beside that reserve, for each byte that is held. */
static const struct {
    double kind, group, member;
} FREE_PER_BYTE[PARTY_KINDS] = {
    [PARTY_STRANGER] = {8, 8, 8},
    [PARTY_PLAYER] = {2, 4, 8},
    [PARTY_READER] = {0.125, 0.25, 0.25},
    [PARTY_BUILDER] = {0, 0.125, 0.125},
    [PARTY_GAME] = {0, 2, 2},
};

/* Left to itself, glibc raises both as large pieces are freed, and each thread hoards its peak. */
void memory_tune_allocator(void) {
    mallopt(M_MMAP_THRESHOLD, 4 * MIB);
    mallopt(M_TRIM_THRESHOLD, 8 * MIB);
}

/* What is freed between the two readings must not be taken for overhead. */
static size_t measure_overhead(memory_budget *budget) {
    double allocated = (double)budget->allocated;
    budget->resident = memory_resident();
    allocated = fmax(allocated, (double)budget->allocated);
    return (size_t)fmax((double)budget->resident - allocated, (double)budget->least_overhead);
}

/* The allocator keeps freed memory resident, which would hold the server at its cap. */
void memory_measure(memory_budget *budget) {
    size_t overhead = measure_overhead(budget);
    if (budget->least_overhead == 0) {
        budget->least_overhead = overhead;
        budget->trimmed_overhead = overhead;
    }
    size_t worth_trimming = atomic_exchange(&budget->ran_short, false) ? MIB : budget->cap / 16;
    if (overhead > budget->trimmed_overhead + worth_trimming) {
        malloc_trim(0);
        overhead = measure_overhead(budget);
        budget->trimmed_overhead = overhead;
    }
    if (overhead < budget->trimmed_overhead) {
        budget->trimmed_overhead = overhead;
    }
    budget->overhead = overhead;
}

size_t memory_held(const memory_budget *budget) {
    size_t held = 0;
    for (party_kind kind = 0; kind < PARTY_KINDS; kind++) {
        held += budget->kinds[kind];
    }
    return held;
}

static double free_bytes(const memory_budget *budget) {
    return (double)budget->cap - (double)budget->allocated - (double)budget->overhead;
}

/*
 * A game has one tick in flight, and one that piles them up has no claim on the reserve. Either of
 * its two places can show that, since another world may share one.
 */
static bool is_sole_tick(const memory_account *account) {
    const memory_budget *budget = account->budget;
    party who = account->who;
    return who.kind == PARTY_GAME && (budget->groups[who.group] == account->held ||
                                      budget->members[who.member] == account->held);
}

static bool is_within_share(const memory_account *account, double more) {
    const memory_budget *budget = account->budget;
    party who = account->who;
    double kind = (double)budget->kinds[who.kind] + more;
    double group = (double)budget->groups[who.group] + more;
    double member = (double)budget->members[who.member] + more;
    double left = free_bytes(budget) - more;
    if (is_sole_tick(account)) {
        double own = (double)account->held + more;
        return own <= USUAL_TICK_BYTES ||
               left >= own * FREE_PER_TICK_BYTE + (double)budget->awaited;
    }
    if (member <= SMALL_REQUEST_BYTES && kind <= SMALL_REQUESTS_BYTES) {
        return true;
    }
    left -= fmax(RESERVED_PART * (double)budget->cap, (double)budget->awaited);
    return left >= kind * FREE_PER_BYTE[who.kind].kind &&
           left >= group * FREE_PER_BYTE[who.kind].group &&
           left >= member * FREE_PER_BYTE[who.kind].member;
}

bool memory_allows(memory_account *account, size_t more) {
    if (is_within_share(account, (double)more)) {
        return true;
    }
    account->budget->ran_short = true;
    account->refused_at = more < SIZE_MAX / 4 ? account->held + more : SIZE_MAX / 4;
    return false;
}

bool memory_is_overdrawn(memory_account *account) {
    return account->budget->members[account->who.member] > SMALL_REQUEST_BYTES &&
           !memory_allows(account, 0);
}

bool memory_take(memory_account *account, size_t more) {
    bool allowed = memory_allows(account, more);
    if (allowed) {
        memory_hold(account, account->held + more);
    }
    return allowed;
}

void memory_hold(memory_account *account, size_t bytes) {
    size_t change = bytes - account->held; /* a fall wraps round, and so subtracts */
    if (change != 0) {
        account->budget->kinds[account->who.kind] += change;
        account->budget->groups[account->who.group] += change;
        account->budget->members[account->who.member] += change;
        account->held = bytes;
    }
}

/* A tick may need more than it had reached, so it waits for twice that, or until it is alone. */
bool memory_await(memory_account *account) {
    memory_budget *budget = account->budget;
    size_t needed = account->refused_at - account->held + account->refused_at / 8;
    size_t others = memory_held(budget) - account->held;
    size_t hoarded = budget->overhead - budget->least_overhead;
    if (!is_sole_tick(account) ||
        free_bytes(budget) + (double)(others + hoarded) < (double)needed) {
        return false;
    }
    budget->awaited += 2 * needed;
    for (int step = 0; step < MOST_AWAITING_STEPS; step++) {
        uv_sleep(AWAITING_STEP_MILLISECONDS);
        bool is_alone = memory_held(budget) == account->held && !budget->ran_short;
        if (is_alone || free_bytes(budget) >= 2 * (double)needed) {
            break;
        }
    }
    budget->awaited -= 2 * needed;
    return free_bytes(budget) >= (double)needed;
}
