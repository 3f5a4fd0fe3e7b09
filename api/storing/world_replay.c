/*
 * Each stored tick runs as a tick and each edit as an edit, so the world's history and its movers'
 * trails come back with it, and loading holds little but the world.
 */
#include "api/storing/world_replay.h"

#include "api/storing/body_replay.h"
#include "api/storing/change.h"
#include "api/storing/compaction.h"

#include <stdlib.h>
#include <string.h>

/* An edit can be cut anywhere. A tick cannot, but is no larger than its request was. */
enum { MOST_CHANGES_IN_AN_EDIT = 4096 };

typedef struct replay {
    request_budget budget;
    host_context host;
    const char *name;
    item_reader *in;
    size_t entry_offset;

    char instance[INSTANCE_SIZE]; /* these four wait for the first clock */
    col_world_options options;
    double expires_after;
    bool records;

    hosted_world *world;
    body_replay bodies;
    compaction plan;
    bool is_ticking;
    bool is_restating; /* until the next clock */
} replay;

static bool damaged(replay *self, const char *fault) {
    return budget_fail(&self->budget, PROBLEM_INVALID, "%s.", fault);
}

static bool commit(replay *self) {
    bool committed = finish_change(&self->host, self->world, true);
    compaction_note_memory(&self->plan, self->world->core);
    if (self->is_ticking) {
        col_world_skip_sensing(self->world->core);
    }
    return committed;
}

static bool begin_edit(replay *self) {
    self->is_ticking = false;
    return budget_check(&self->budget, col_world_begin_edit(self->world->core));
}

static bool forget_past(replay *self) {
    if (!commit(self)) {
        return false;
    }
    col_world_forget_past(self->world->core);
    return begin_edit(self);
}

static bool create_world(replay *self, const col_world_options *clock) {
    self->options.tick = clock->tick;
    self->options.time = clock->time;
    if (!budget_check(&self->budget, hosted_world_create(self->host.service, self->name,
                                                         &self->options, true, &self->world))) {
        return false;
    }
    memcpy(self->world->instance, self->instance, INSTANCE_SIZE);
    self->world->expires_after = self->expires_after;
    self->world->recording_state = self->records ? RECORDING_ON : RECORDING_OFF;
    body_replay_open(&self->bodies, &self->host, self->world, self->options.dimensions);
    return begin_edit(self);
}

static bool keep_reply(replay *self, const world_entry *entry) {
    kept_tick *last = &self->world->last_tick;
    free(last->reply);
    *last = entry->kept;
    last->reply = malloc(entry->text_size);
    if (!last->reply) {
        return budget_out_of_memory(&self->budget);
    }
    memcpy(last->reply, entry->text, entry->text_size);
    return true;
}

/* A log that has kept its head states the whole world in its first change. */
static bool end_change(replay *self) {
    if (self->plan.stage == LOG_GROWING && self->plan.ended_at == 0) {
        self->plan = compaction_of_new_log(self->world->core, self->entry_offset);
    }
    self->is_restating = false;
    return commit(self);
}

static bool begin_change(replay *self, const col_world_options *clock) {
    col_world_options now = col_world_describe(self->world->core);
    if (clock->tick == now.tick && clock->time == now.time) {
        return begin_edit(self);
    }
    free(self->world->last_tick.reply);
    self->world->last_tick = (kept_tick){0};
    self->is_ticking = true;
    if (clock->time > now.time) {
        self->plan.advanced_at = self->entry_offset;
    }
    return col_world_begin_tick(self->world->core, clock->tick, clock->time) == COL_OK ||
           damaged(self, "Its clock goes backward");
}

/* The past before this point lacks the bodies that had yet to be restated. */
static bool end_partial_start(replay *self) {
    self->bodies.is_partial = false;
    self->plan.stage = LOG_GROWING;
    return forget_past(self);
}

static bool end_restatement(replay *self) {
    if (self->plan.stage != LOG_RESTATING) {
        return damaged(self, "A restatement ends that did not begin");
    }
    compaction_end(&self->plan, self->world->core, self->in->offset);
    self->plan.has_movers = true; /* for all that is known */
    return !self->bodies.is_partial || end_partial_start(self);
}

/* The past may hold layers that the world had forgotten by then, so a failure is tried without. */
static bool replay_body(replay *self, const world_entry *entry) {
    bool is_full = col_world_change_count(self->world->core) >= MOST_CHANGES_IN_AN_EDIT;
    if (is_full && !self->is_ticking && !(commit(self) && begin_edit(self))) {
        return false;
    }
    if (replay_body_entry(&self->bodies, entry, self->is_restating)) {
        return true;
    }
    problem_code code = self->budget.problem.code;
    return code != PROBLEM_OVERLOADED && code != PROBLEM_STORAGE_FAILED && forget_past(self) &&
           replay_body_entry(&self->bodies, entry, self->is_restating);
}

/*
 * Only a pause is news here, as the world's own options are only stated again. A log's first change
 * is replayed as an edit even if it was a tick, and then has no time in which to have paused.
 */
static bool replay_option(replay *self, const world_entry *entry) {
    return strcmp(entry->subject, OPTION_PAUSED) != 0 || !self->is_ticking ||
           col_world_note_pause(self->world->core, entry->number) == COL_OK ||
           damaged(self, "A pause makes no sense");
}

/* A tick's events follow all that it did to bodies, so it is over by now. */
static bool replay_enter(replay *self, const world_entry *entry) {
    if (self->is_ticking && !(commit(self) && begin_edit(self))) {
        return false;
    }
    return budget_check(&self->budget,
                        col_world_restore_occupant(self->world->core, entry->subject, entry->text));
}

static bool replay_exit(replay *self, const world_entry *entry) {
    if (!commit(self)) {
        return false;
    }
    col_world_forget_occupant(self->world->core, entry->subject, entry->text);
    return begin_edit(self);
}

static bool replay_entry(replay *self, const world_entry *entry) {
    if (self->is_restating) {
        self->plan.stated_size += self->in->offset - self->entry_offset;
    }
    switch (entry->tag) {
    case ENTRY_SETTINGS:
        return damaged(self, "It has its settings twice");
    case ENTRY_SETTINGS_AGAIN:
        compaction_begin(&self->plan, self->world->core, self->entry_offset);
        return true;
    case ENTRY_OPTION:
        return replay_option(self, entry);
    case ENTRY_CLOCK:
        return end_change(self) && begin_change(self, &entry->options);
    case ENTRY_ENTER:
        return replay_enter(self, entry);
    case ENTRY_EXIT:
        return replay_exit(self, entry);
    case ENTRY_REPLY:
        return keep_reply(self, entry);
    case ENTRY_SLICE:
        self->is_restating = true;
        return true;
    case ENTRY_RESTATED:
        return end_restatement(self);
    default:
        return replay_body(self, entry);
    }
}

static bool take_entry(replay *self, world_entry *entry) {
    self->entry_offset = self->in->offset;
    if (!item_reader_take(self->in, decode_entry, entry)) {
        return self->in->window.state == BUFFER_OK ? damaged(self, "It is cut short")
                                                   : budget_out_of_memory(&self->budget);
    }
    return entry->is_sound || damaged(self, "An entry makes no sense");
}

static bool set_option(replay *self, const world_entry *entry) {
    const char *name = entry->tag == ENTRY_OPTION ? entry->subject : "";
    if (strcmp(name, OPTION_EXPIRES_AFTER) == 0) {
        self->expires_after = entry->number;
    } else if (strcmp(name, OPTION_UNITS_PER_METRE) == 0) {
        self->options.units_per_metre = entry->number;
    } else if (strcmp(name, OPTION_RECORD) == 0) {
        self->records = entry->number != 0;
    } else {
        return damaged(self, "It has a setting of no known kind");
    }
    return true;
}

static bool replay_settings(replay *self) {
    world_entry entry;
    if (!take_entry(self, &entry)) {
        return false;
    }
    if (entry.tag != ENTRY_SETTINGS && entry.tag != ENTRY_SETTINGS_AGAIN) {
        return damaged(self, "It does not begin with its settings");
    }
    memcpy(self->instance, entry.subject, strlen(entry.subject) + 1);
    self->options = entry.options;
    self->bodies.is_partial = entry.tag == ENTRY_SETTINGS_AGAIN;
    self->plan.stage = self->bodies.is_partial ? LOG_RESTATING : LOG_GROWING;
    bool going = take_entry(self, &entry);
    while (going && entry.tag != ENTRY_CLOCK) {
        going = set_option(self, &entry) && take_entry(self, &entry);
    }
    return going && create_world(self, &entry.options);
}

static bool replay_changes(replay *self) {
    world_entry entry;
    bool going = true;
    while (going && item_reader_left(self->in) > 0) {
        going = take_entry(self, &entry) && replay_entry(self, &entry);
    }
    self->entry_offset = self->in->offset;
    return going && end_change(self) &&
           (!self->bodies.is_partial ||
            damaged(self, "It ends before all of its bodies are stated"));
}

/* A scan's cursor is not stored, so a restatement that was under way begins again. */
static void note_what_is_stored(replay *self) {
    stored_log *stored = &self->world->stored;
    const storage_item *item = &self->in->item;
    stored->version = item->version;
    stored->first = item->first;
    stored->end = item->end;
    stored->plan = self->plan;
    if (self->plan.stage == LOG_RESTATING) {
        stored->plan.stage = LOG_INTERRUPTED;
    }
}

bool replay_world(host_context *host, const char *name, item_reader *in, hosted_world **world) {
    replay self = {.budget = budget_without_limits(), .name = name, .in = in};
    self.host = (host_context){.service = host->service, .budget = &self.budget};
    bool replayed = replay_settings(&self) && replay_changes(&self) && begin_edit(&self) &&
                    body_replay_finish(&self.bodies) && commit(&self);
    body_replay_close(&self.bodies);
    if (!replayed) {
        hosted_world_release(self.world);
        host->budget->problem = self.budget.problem;
        return false;
    }
    note_what_is_stored(&self);
    *world = self.world;
    return true;
}
