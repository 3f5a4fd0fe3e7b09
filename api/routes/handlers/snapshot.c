/*
 * Gives a whole world, alone or at the head of its event stream. The bodies are read in turns, with
 * ticks in between, and whatever those change is read again. So the snapshot is of the moment when
 * the last turn ends. It is sorted and joined once the world is unlocked.
 */
#include "api/hosting/body_texts.h"
#include "api/hosting/event.h"
#include "api/hosting/summaries.h"
#include "api/routes/conditions.h"
#include "api/routes/handlers/handlers.h"

#include <string.h>

enum {
    BODIES_IN_A_STEP = 256,
    MOST_QUICK_BODIES = 1000,
    BYTES_PER_WORK_UNIT = 4,
    ROOM_FOR_CHANGED_IDS = 32 * 1024 * 1024
};

typedef struct snapshot {
    api_call *call;
    body_texts bodies;
    uint64_t cursor;
    bool is_whole;
} snapshot;

static bool add_body(snapshot *self, const char *id) {
    request_budget *budget = &self->call->budget;
    size_t size = body_texts_add(&self->bodies, self->call->host.world->core, id);
    return budget_check_buffer(budget, &self->bodies.texts) &&
           budget_spend(budget, size / BYTES_PER_WORK_UNIT);
}

static bool add_changed_bodies(snapshot *self, change_watch *watch) {
    if (watch->ids.state != BUFFER_OK) {
        return budget_give_way(&self->call->budget);
    }
    bool added = true;
    for (size_t at = 0; added && at < watch->ids.size; at += strlen(watch->ids.bytes + at) + 1) {
        added = add_body(self, watch->ids.bytes + at);
    }
    watch->ids.size = 0;
    watch->id_count = 0;
    return added;
}

static bool add_further_bodies(snapshot *self) {
    api_call *call = self->call;
    col_ids *ids = &call->lists.ids;
    bool added = budget_check(&call->budget, col_world_scan(call->host.world->core, &self->cursor,
                                                            BODIES_IN_A_STEP, ids));
    for (size_t i = 0; added && i < ids->count; i++) {
        added = add_body(self, ids->items[i]);
    }
    self->is_whole = self->cursor == 0;
    return added;
}

/* Each turn gains at least as much as the ticks before it changed, so the last one does come. */
static bool take_turn(snapshot *self, change_watch *watch) {
    size_t steps_owed = watch->id_count / BODIES_IN_A_STEP + 1;
    bool added = add_changed_bodies(self, watch);
    for (size_t step = 0; added && !self->is_whole; step++) {
        if (step >= steps_owed && self->call->host.world->waiting_writers > 0 &&
            self->call->budget.pace == API_PATIENT) {
            break;
        }
        added = add_further_bodies(self);
    }
    return added;
}

static bool read_bodies(snapshot *self) {
    host_context *host = &self->call->host;
    hosted_world *world = host->world;
    if (col_world_body_count(world->core) > MOST_QUICK_BODIES && !budget_may_wait(host->budget)) {
        return false;
    }
    change_watch watch;
    change_watch_begin(&world->watches, &watch, world->core, ROOM_FOR_CHANGED_IDS);
    bool going = true;
    while (going && !self->is_whole) {
        host->budget->waiting_writers = NULL; /* a turn ends by itself, and is never given up */
        going = take_turn(self, &watch) && (self->is_whole || world_let_writers_pass(host));
    }
    change_watch_end(&world->watches, &watch);
    return going;
}

/* The world stays locked from the last turn to the subscription, so no change falls between. */
static bool subscribe(api_call *call) {
    call->stream = feed_subscribe(&call->host.world->feed, &call->host.world->entry);
    return call->stream || budget_out_of_memory(&call->budget);
}

static bool write_world_members(api_call *call, bool follows) {
    snapshot taken = {call, .bodies = body_texts_open(call->out.format, call->reply.limit)};
    bool read = read_bodies(&taken) && (!follows || subscribe(call));
    if (read) {
        col_world_options options = col_world_describe(call->host.world->core);
        write_world_settings(&call->out, call->host.world, &options);
        world_close(&call->host);
        buffer_reserve(&call->reply, taken.bodies.texts.size); /* at once, not by doubling */
        body_texts_write(&taken.bodies, &call->out, "bodies");
    }
    body_texts_close(&taken.bodies);
    return read;
}

bool get_world(api_call *call) {
    tag_reply(call, call->host.world);
    begin_object(&call->out, NULL);
    bool written = write_world_members(call, false);
    end_object(&call->out);
    return written;
}

bool get_events(api_call *call) {
    call->out.format = FORMAT_JSON;
    begin_event(&call->out, "snapshot");
    bool written = write_world_members(call, true);
    end_event(&call->out);
    if (written && budget_check_buffer(&call->budget, &call->reply)) {
        return true;
    }
    api_stream_close(call->stream);
    call->stream = NULL;
    return false;
}
