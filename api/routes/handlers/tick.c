/* A game server's whole frame: applied all or not at all, and safe to send again. */
#include "api/hosting/admission.h"
#include "api/hosting/service.h"
#include "api/routes/handlers/handlers.h"
#include "api/routes/handlers/query.h"
#include "api/routes/handlers/verdicts.h"
#include "api/schema/scalar.h"
#include "api/schema/world.h"
#include "api/storing/change.h"
#include "api/wire/convert.h"
#include "api/wire/number.h"

#include <inttypes.h>
#include <nettle/sha2.h>
#include <stdlib.h>
#include <string.h>

enum {
    /* A tick that outgrows a quick try is likely to be followed by more like it. */
    TICKS_AFTER_A_HEAVY_ONE = 16
};

typedef struct tick_clock {
    int64_t tick;
    double time;
    bool numbered; /* the request gave its `tick`, so it can be told from a new one */
} tick_clock;

static bool check_instance(field value) {
    const char *held = call_of(value)->host.world->instance;
    const char *instance = held;
    if (!read_text(value, &instance)) {
        return false;
    }
    return strcmp(instance, held) == 0 ||
           budget_fail(budget_of(value), PROBLEM_WORLD_REPLACED,
                       "The world `%s` is no longer the `instance` that this tick was made for: it "
                       "has been replaced. Stop ticking it, or PUT it anew.",
                       call_of(value)->host.name);
}

static bool conflict(api_call *call, const col_world_options *now, const char *cause) {
    char time[NUMBER_TEXT_SIZE] = "";
    format_number(time, now->time);
    budget_fail(&call->budget, PROBLEM_TICK_CONFLICT,
                "The world is at tick %" PRId64 " and time %s, and this request %s. Send a later "
                "`tick`, and a `time` that is no earlier.",
                now->tick, time, cause);
    call->budget.problem.tick = now->tick;
    call->budget.problem.time = now->time;
    return false;
}

static bool read_clock(field request, tick_clock *clock) {
    col_world_options now = col_world_describe(call_of(request)->host.world->core);
    field tick = optional(&request, "tick");
    clock->numbered = is_given(tick);
    clock->tick = now.tick + (now.tick < INT64_MAX);
    if (!read_whole_number(tick, INT64_MAX, &clock->tick) ||
        !read_number(needed(&request, "time"), &clock->time)) {
        return false;
    }
    if (clock->tick <= now.tick) {
        return conflict(call_of(request), &now,
                        "neither advances the tick nor repeats the last one exactly");
    }
    return clock->time >= now.time || conflict(call_of(request), &now, "would take time backward");
}

static bool upsert_bodies(field list) {
    hosted_world *world = call_of(list)->host.world;
    if (call_of(list)->bodies.count > 0) {
        return each_streamed_body(list, upsert_body, home_in(world));
    }
    return each_body(list, upsert_body, home_in(world));
}

static void write_events(value_writer *out, const col_events *events) {
    begin_array(out, "events");
    for (size_t i = 0; i < events->count; i++) {
        begin_object(out, NULL);
        write_text(out, "type", events->items[i].enter ? "enter" : "exit");
        write_text(out, "trigger", events->items[i].trigger);
        write_text(out, "body", events->items[i].body);
        end_object(out);
    }
    end_array(out);
}

static bool sense_triggers(api_call *call) {
    col_events *events = &call->host.events;
    if (!budget_check_pairs(&call->budget,
                            col_world_sense(call->host.world->core, &call->budget.work, events))) {
        return false;
    }
    write_events(&call->out, events);
    if (call->reporting) {
        write_events(&call->report, events);
    }
    return true;
}

static bool note_pause(field value) {
    double seconds = 0;
    return read_magnitude(value, &seconds) &&
           check_status(value, col_world_note_pause(call_of(value)->host.world->core, seconds));
}

static bool run_parts(field request, const tick_clock *clock) {
    api_call *call = call_of(request);
    begin_object(&call->out, NULL);
    write_integer(&call->out, "tick", clock->tick);
    write_number(&call->out, "time", clock->time);
    bool ran = note_pause(optional(&request, "paused")) &&
               remove_bodies(optional(&request, "remove"), call->host.world->core) &&
               upsert_bodies(optional(&request, "upsert")) &&
               judge_moves(optional(&request, "moves")) &&
               judge_shots(optional(&request, "shots")) && sense_triggers(call) &&
               answer_queries(optional(&request, "queries"));
    end_object(&call->out);
    return ran && budget_check_buffer(&call->budget, &call->reply);
}

/* Streams get a copy of each verdict in JSON, so the reply is written in that, and converted. */
static bool run_parts_reporting(field request, const tick_clock *clock) {
    api_call *call = call_of(request);
    value_writer asked = call->out;
    call->out = json_writer_to(&call->reply);
    bool ran = run_parts(request, clock);
    call->out = asked;
    if (!ran || asked.format == FORMAT_JSON) {
        return ran;
    }
    byte_buffer json = call->reply;
    call->reply = (byte_buffer){.limit = json.limit};
    write_encoded(&call->out, NULL, FORMAT_JSON, json.bytes, json.size, NUMBERS_BY_KEY);
    free(json.bytes);
    return budget_check_buffer(&call->budget, &call->reply);
}

static bool keep_for_retry(api_call *call, const uint8_t *digest, kept_tick *kept) {
    memcpy(kept->digest, digest, DIGEST_SIZE);
    kept->reply_size = call->reply.size;
    kept->reply_format = call->out.format;
    kept->reply = malloc(kept->reply_size);
    if (!kept->reply) {
        return budget_out_of_memory(&call->budget);
    }
    memcpy(kept->reply, call->reply.bytes, kept->reply_size);
    return true;
}

static bool run_tick(field request, const tick_clock *clock, const uint8_t *digest) {
    api_call *call = call_of(request);
    hosted_world *world = call->host.world;
    double started = steady_time();
    if (!check_status(needed(&request, "time"),
                      col_world_begin_tick(world->core, clock->tick, clock->time))) {
        return false;
    }
    kept_tick former = world->last_tick;
    world->last_tick = (kept_tick){0}; /* the new one is stored with the tick */
    call->reporting = feed_has_readers(&world->feed);
    bool ran = call->reporting ? run_parts_reporting(request, clock) : run_parts(request, clock);
    bool applied = ran && (!clock->numbered || keep_for_retry(call, digest, &world->last_tick));
    if (!finish_change(&call->host, world, applied)) {
        free(world->last_tick.reply);
        world->last_tick = former;
        settle_holding(world);
        world->heavy_ticks = call->budget.declined ? TICKS_AFTER_A_HEAVY_ONE : world->heavy_ticks;
        return false;
    }
    free(former.reply);
    metrics_count_tick(&call->host.service->metrics, &call->verdicts, steady_time() - started);
    return true;
}

static void digest_request(const api_request *request, uint8_t digest[DIGEST_SIZE]) {
    struct sha256_ctx hash;
    sha256_init(&hash);
    sha256_update(&hash, request->body_size, (const uint8_t *)request->body);
    sha256_digest(&hash, DIGEST_SIZE, digest);
}

bool post_tick(api_call *call) {
    static const char *const members[] = {"tick",   "time",  "instance", "paused",  "remove",
                                          "upsert", "moves", "shots",    "queries", NULL};
    hosted_world *world = call->host.world;
    const kept_tick *last = &world->last_tick;
    field request = request_field(call);
    if (!check_object(request)) {
        return false;
    }
    uint8_t digest[DIGEST_SIZE] = {0};
    bool numbered = is_given(optional(&request, "tick"));
    if (numbered) {
        digest_request(call->request, digest);
    }
    if (numbered && last->reply && memcmp(last->digest, digest, DIGEST_SIZE) == 0) {
        call->is_repeat = true;
        write_encoded(&call->out, NULL, last->reply_format, last->reply, last->reply_size,
                      NUMBERS_BY_KEY);
        return true;
    }
    if (call->budget.pace == API_QUICK && world->heavy_ticks > 0) {
        world->heavy_ticks--;
        return budget_decline(&call->budget);
    }
    tick_clock clock = {0};
    return check_members(request, members, NULL) &&
           check_instance(optional(&request, "instance")) && read_clock(request, &clock) &&
           run_tick(request, &clock, digest);
}
