/* Creates, replaces and deletes whole worlds, and gives their recordings. */
#include "api/hosting/recording_file.h"
#include "api/hosting/service.h"
#include "api/hosting/summaries.h"
#include "api/routes/conditions.h"
#include "api/routes/handlers/handlers.h"
#include "api/schema/scalar.h"
#include "api/schema/world.h"
#include "api/storing/change.h"
#include "api/storing/lease.h"
#include "api/storing/world_store.h"

enum { QUICK_BODIES_DESTROYED = 1000 };

bool get_recording(api_call *call) {
    if (call->host.world->recording_state == RECORDING_OFF) {
        return budget_fail(&call->budget, PROBLEM_NOT_FOUND,
                           "The world `%s` keeps no recording. PUT it with \"record\": true.",
                           call->host.name);
    }
    call->download = recording_file_open(call->host.world);
    return call->download || budget_out_of_memory(&call->budget);
}

/* Freeing a large world is too slow for an event loop. */
static bool may_destroy(api_call *call) {
    const hosted_world *world = call->host.world;
    bool large = col_world_body_count(world->core) > QUICK_BODIES_DESTROYED || world->recording;
    return !large || budget_may_wait(&call->budget);
}

bool delete_world(api_call *call) {
    call->status = 204;
    bool existed = false;
    return check_if_none_match(call) && may_destroy(call) &&
           world_swap(&call->host, NULL, &existed);
}

static bool read_expiry(field value, hosted_world *world) {
    if (!read_number(value, &world->expires_after)) {
        return false;
    }
    return !is_given(value) || world->expires_after > 0 ||
           refuse(value, "is %g. Give a number of seconds above 0, or leave it out for never.",
                  world->expires_after);
}

static bool read_recording(field value, hosted_world *world) {
    host_context *host = &call_of(value)->host;
    bool is_read = read_bool(value, &host->is_recorded);
    world->recording_state = host->is_recorded ? RECORDING_ON : RECORDING_OFF;
    return is_read;
}

static bool add_bodies(field list, hosted_world *world) {
    item_stream *bodies = &call_of(list)->bodies;
    if (!check_array(list, budget_of(list)->limits->world_bodies, bodies->count) ||
        !budget_check(budget_of(list), col_world_begin_edit(world->core))) {
        return false;
    }
    bool added = each_streamed_body(list, insert_body, home_in(world));
    return finish_change(&call_of(list)->host, world, added);
}

/*
 * A condition on the instance is judged by the copy in memory, so with shared storage this node
 * must first hold the world. The swap then fails if it has changed hands since.
 */
static bool hold_for_conditions(api_call *call) {
    host_context *host = &call->host;
    if (!service_is_shared(host->service) || !conditions_need_world(call->request)) {
        return true;
    }
    bool is_held = world_open_leased(host, WORLD_WRITE);
    world_close(host);
    host->only_replaces_held = true;
    return is_held;
}

/* Any other copy of what is in shared storage may be out of date, so the swap itself tells. */
static bool may_replace(api_call *call) {
    bool knows_world = !service_is_shared(call->host.service) || call->host.only_replaces_held;
    if (knows_world && (!check_if_match(call) || !check_if_none_match(call))) {
        return false;
    }
    return !call->host.world || may_destroy(call);
}

/* The new world is whole before it takes its name, so the old one serves until that moment. */
static bool publish(api_call *call, hosted_world *world) {
    write_summary_members(&call->out, world, &world->summary);
    end_object(&call->out);
    tag_reply(call, world);
    name_locks *names = &call->host.service->world_names;
    held_name name = {.name = call->host.name};
    if (!budget_check_buffer(&call->budget, &call->reply) || !hold_for_conditions(call) ||
        !name_lock(&call->budget, names, &name)) {
        return false;
    }
    bool existed = false;
    bool published = world_open_to_replace(&call->host) && may_replace(call) &&
                     world_swap(&call->host, world, &existed);
    world_close(&call->host);
    name_unlock(names, &name);
    call->status = existed ? 200 : 201;
    return published;
}

bool put_document_as_world(api_call *call) {
    field request = request_field(call);
    col_world_options options;
    bool durable = true;
    hosted_world *world = NULL;
    bool put = read_world_settings(request, &options, &durable) &&
               (!durable || !call->host.service->storage || budget_may_wait(&call->budget)) &&
               check_status(request, hosted_world_create(call->host.service, call->host.name,
                                                         &options, durable, &world)) &&
               read_expiry(optional(&request, "expires_after"), world) &&
               read_recording(optional(&request, "record"), world) &&
               add_bodies(optional(&request, "bodies"), world) && publish(call, world);
    hosted_world_release(world);
    return put;
}

bool put_world(api_call *call) {
    begin_object(&call->out, NULL);
    return put_document_as_world(call);
}
