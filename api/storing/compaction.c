/* Decides when a world is restated, how fast, and when its log loses its head. */
#include "api/storing/compaction.h"

#include "api/storing/world_format.h"

#include <math.h>

enum {
    KIB = 1024,
    LOG_SLACK = 256 * KIB,    /* so that small worlds are seldom restated */
    SLICE_SIZE = 32 * KIB,    /* beyond the size of the change that carries it */
    STILL_SLACK = 1024 * KIB, /* written while time stands still, before the head goes anyway */
    MOST_WAITING = 256 * 1024 * KIB /* the same, however time goes */
};

/* Seconds. It covers the default history, and how far back a mover's own shots may start. */
static const double LEAST_PAST_KEPT = 2;

static bool has_shrunk(const compaction *plan, const col_world *core) {
    return col_world_memory(core).present < plan->peak_memory / 2;
}

void compaction_begin(compaction *plan, const col_world *core, size_t offset) {
    *plan = (compaction){.stage = LOG_RESTATING,
                         .began_at = offset,
                         .peak_memory = col_world_memory(core).present,
                         .follows_shrinking = plan->follows_shrinking || has_shrunk(plan, core)};
}

void compaction_end(compaction *plan, const col_world *core, size_t offset) {
    plan->stage = LOG_RESTATED;
    plan->ended_at = offset;
    plan->advanced_at = offset;
    plan->ended_time = col_world_describe(core).time;
}

void compaction_note_memory(compaction *plan, const col_world *core) {
    size_t present = col_world_memory(core).present;
    plan->peak_memory = present > plan->peak_memory ? present : plan->peak_memory;
}

compaction compaction_of_new_log(const col_world *core, size_t size) {
    return (compaction){
        .ended_at = size, .stated_size = size, .peak_memory = col_world_memory(core).present};
}

static bool is_worth_shrinking(const hosted_world *world) {
    const stored_log *stored = &world->stored;
    return stored->end - stored->first > LOG_SLACK && has_shrunk(&stored->plan, world->core);
}

static bool restatement_is_due(const hosted_world *world) {
    const compaction *plan = &world->stored.plan;
    bool has_grown = world->stored.end - plan->ended_at >= plan->stated_size + LOG_SLACK;
    return plan->stage == LOG_INTERRUPTED ||
           (plan->stage == LOG_GROWING && (has_grown || is_worth_shrinking(world)));
}

/* A slice outweighs its change, so the restatement ends before the log has doubled again. */
static void add_slice(byte_buffer *out, const hosted_world *world, compaction *plan) {
    size_t change_size = out->size;
    bool is_last = encode_slice(out, world->core, plan, change_size + SLICE_SIZE);
    if (is_last) {
        encode_restatement_end(out, world);
        compaction_end(plan, world->core, world->stored.end + out->size);
    }
    plan->stated_size += out->size - change_size;
}

void encode_next_write(byte_buffer *out, const hosted_world *world, const col_events *events,
                       compaction *plan) {
    if (restatement_is_due(world)) {
        compaction_begin(plan, world->core, world->stored.end);
        encode_restatement_start(out, world);
    }
    encode_change(out, world, events);
    compaction_note_memory(plan, world->core);
    if (col_world_describe(world->core).time > world->summary.options.time) {
        plan->advanced_at = world->stored.end + out->size;
    }
    if (plan->stage == LOG_RESTATING) {
        add_slice(out, world, plan);
    }
}

static double seconds_of_past_needed(const compaction *plan, const col_world_options *options) {
    bool has_past = options->history > 0 || plan->has_movers;
    return has_past ? fmax(LEAST_PAST_KEPT, options->max_rewind) : 0;
}

bool head_is_spent(const hosted_world *world) {
    const compaction *plan = &world->stored.plan;
    if (plan->stage != LOG_RESTATED) {
        return false;
    }
    col_world_options now = col_world_describe(world->core);
    size_t end = world->stored.end;
    return now.time - plan->ended_time >= seconds_of_past_needed(plan, &now) ||
           end - plan->advanced_at > plan->stated_size + STILL_SLACK ||
           end - plan->ended_at > plan->stated_size + MOST_WAITING;
}

bool idle_world_needs_slice(const hosted_world *world) {
    compaction_stage stage = world->stored.plan.stage;
    return stage == LOG_INTERRUPTED || stage == LOG_RESTATING ||
           (stage == LOG_GROWING && is_worth_shrinking(world));
}

/* Any other head waits, since a game that is paused may still want its past. */
bool idle_world_needs_trim(const hosted_world *world) {
    const compaction *plan = &world->stored.plan;
    return plan->stage == LOG_RESTATED &&
           (plan->follows_shrinking || is_worth_shrinking(world) || head_is_spent(world));
}
