/* Sets up each layer's part of a request, and gives back what they held. */
#include "api/routes/call.h"

#include "api/access/rights.h"
#include "api/hosting/recording.h"
#include "api/hosting/service.h"
#include "api/routes/accept.h"
#include "api/routes/conditions.h"
#include "api/schema/scalar.h"
#include "api/storing/mesh_store.h"
#include "api/storing/storage_problems.h"
#include "api/wire/arena.h"

#include <math.h>
#include <stdlib.h>

enum { QUICK_REPLY_BYTES = 128 * 1024 };

/* A small request can have a huge answer, so its size at the start tells little. */
static size_t measure_results(const void *context) {
    const api_call *call = context;
    const result_lists *lists = &call->lists;
    return call->reply.size + call->host.report.size + lists->pairs.count * sizeof(col_pair) +
           lists->hits.count * sizeof(col_ray_hit) + lists->ids.count * sizeof(const char *) +
           lists->contacts.count * sizeof(col_contact_result);
}

static double seconds_allowed(const api_limits *limits, const api_request *request) {
    return is_from_player(request) ? fmin(limits->query_seconds, limits->work_seconds)
                                   : limits->work_seconds;
}

static bool find_mesh(const field *value, const char *name, mesh_uses *uses, col_shape *shape) {
    api_call *call = call_of(*value);
    return check_mesh_rights(call->request, &call->host, *value, name) &&
           mesh_store_find(&call->host, *value, name, uses, shape);
}

void call_begin(api_call *call, api_service *service, const api_request *request, api_pace pace) {
    const api_limits *limits = limits_for(service, request);
    size_t room = limits->request_memory;
    size_t reply_room = pace == API_QUICK && room > QUICK_REPLY_BYTES ? QUICK_REPLY_BYTES : room;
    *call = (api_call){
        .request = request,
        .budget = {.limits = limits,
                   .pace = pace,
                   .seconds = seconds_allowed(limits, request),
                   .load_watcher = request->load_watcher,
                   .gauge = {measure_results, call},
                   .reply = &call->reply},
        .reader = {.budget = &call->budget,
                   .find_mesh = find_mesh,
                   .context = call,
                   .scratch = {.limit = reply_room}},
        .host = {.service = service,
                 .budget = &call->budget,
                 .only_creates = condition_has_wildcard(request->if_none_match),
                 .report = {.limit = room},
                 .notes = {.items = {.limit = room}, .refusals = {.limit = room}},
                 .request = request},
        .status = 200,
        .reply = {.limit = reply_room},
        .out = {.buffer = &call->reply, .format = accepted_format(request->accept)},
        .report = {.buffer = &call->host.report},
    };
    budget_start(&call->budget);
    arena_open(room);
}

void call_end(api_call *call) {
    reader_close(&call->reader);
    col_free(call->lists.hits.items);
    col_free(call->lists.contacts.items);
    col_free(call->lists.ids.items);
    col_free(call->lists.pairs.items);
    col_free(call->lists.touches.items);
    col_free(call->lists.bounces.items);
    col_free(call->lists.evidence.hitbox_poses.items);
    col_free(call->lists.sights.items);
    col_free(call->lists.region.points.items);
    col_free(call->host.events.items);
    free(call->host.report.bytes);
    free(call->host.notes.items.bytes);
    free(call->host.notes.refusals.bytes);
    release_named_meshes(&call->host);
    free(call->reply.bytes);
    arena_close();
}

bool each_streamed_body(field list, body_taker *take, body_home world) {
    item_stream *bodies = &call_of(list)->bodies;
    bool taken = true;
    for (size_t i = 0; taken && i < bodies->count; i++) {
        value_node node;
        field body = item_at(&list, i);
        body.node = &node;
        taken = item_stream_next(bodies, &node) && take(body, world);
    }
    return taken;
}

bool call_may_replace(api_call *call, const char *what) {
    return !call->host.only_creates || refuse_existing(&call->budget, what);
}

asker asker_of(field value) {
    api_call *call = call_of(value);
    return (asker){call->host.world->core, &call->budget, &call->lists, results_of(call)};
}

bool read_filter_time(field at, col_filter *filter) {
    const change_watch *pinned = call_of(at)->pinned;
    filter->rewind = is_given(at) || pinned;
    filter->at = pinned ? pinned->time : 0;
    return check_past_rights(call_of(at)->request, at) && read_number(at, &filter->at);
}

uint64_t layers_shown(field value) {
    return visible_layers(call_of(value)->request, call_of(value)->host.world->core);
}

const char *id_shown(field value, const char *id) {
    return visible_id(call_of(value)->request, call_of(value)->host.world->core, id);
}
