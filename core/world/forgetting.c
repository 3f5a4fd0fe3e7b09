/* What lies before the history is hidden at once, so no answer depends on when it is freed. */
#include "core/world/forgetting.h"

#include "core/world/history.h"

/* Work is counted in legs. Each change may earn more than the span and two legs that it can add. */
enum { WORK_PER_SPAN = 16, WORK_PER_TRANSACTION = 8192, WORK_PER_CHANGE = 64 };

static forgotten_move move_of(const span *past) {
    const body *owner = past->owner;
    const body_state *first = &span_phase(past, 0)->state;
    bool leads_here = owner->since == past->until && first->epoch == owner->now.epoch;
    return (forgotten_move){leads_here, past->legs[0]->pose, past->until};
}

void forget_oldest_span(col_world *world) {
    span *oldest = world->oldest_span;
    world->known_since = greater(world->known_since, oldest->until);
    if (!oldest->later) {
        oldest->owner->last_move = move_of(oldest);
    }
    oldest->owner->first_ordinal = oldest->ordinal + 1;
    world->oldest_span = span_destroy(world, oldest);
    if (!world->oldest_span) {
        world->newest_span = NULL;
    }
    /* A span's first leg is recorded as it is made, so no later span has an older one. */
    leg_log_drop_before(&world->legs, world->oldest_span ? world->oldest_span->legs[0] : NULL);
}

/* Outside a transaction, the world's time is also that of its last commit. */
static bool has_expired(const col_world *world, const span *past) {
    bool is_open = world->open.kind != NO_TRANSACTION;
    double time = is_open ? world->open.previous_time : world->options.time;
    return past->until < time - world->options.history || past->until <= world->known_since;
}

/* What leads up to the present is kept, however much it is. */
static bool is_over_limit(const col_world *world) {
    uint64_t limit = world->options.max_past;
    return limit > 0 && world->leg_count > limit && world->oldest_span->until < world->options.time;
}

void forget_in_proportion(col_world *world, size_t change_count) {
    int64_t allowed = WORK_PER_TRANSACTION + WORK_PER_CHANGE * (int64_t)change_count;
    while (allowed > 0 && world->oldest_span &&
           (has_expired(world, world->oldest_span) || is_over_limit(world))) {
        allowed -= WORK_PER_SPAN + (int64_t)world->oldest_span->count;
        forget_oldest_span(world);
    }
}

forgotten_move last_forgotten_move(const col_world *world, const body *asked) {
    const span *latest = asked->latest_span;
    return latest && has_expired(world, latest) ? move_of(latest) : asked->last_move;
}
