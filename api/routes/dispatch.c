/*
 * Takes a request through its steps: route, scope, size, parsing, target, world, handler and reply.
 */
#include "api/access/rights.h"
#include "api/api.h"
#include "api/hosting/service.h"
#include "api/routes/accept.h"
#include "api/routes/conditions.h"
#include "api/routes/table.h"
#include "api/routes/target.h"
#include "api/storing/world_store.h"
#include "api/wire/parse.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum {
    BYTES_READ_PER_SECOND = 32 * 1024 * 1000, /* by jansson, with a little to spare */
    QUICK_BODY_BYTES = BYTES_READ_PER_SECOND / 1000,
    WHOLE_DOCUMENT_BYTES = 128 * 1024, /* parsed, it takes up to sixteen times that */
    MOST_TRIES = 3
};

/* A player may send no more than could be read within its work limit. */
static size_t body_limit(const api_limits *limits, const api_request *request,
                         const api_route *route) {
    if (is_from_player(request)) {
        double readable = fmax(limits->query_seconds * BYTES_READ_PER_SECOND, QUICK_BODY_BYTES);
        return (size_t)fmin(readable, (double)limits->json_bytes);
    }
    if (route && route->body == TAKES_WORLD) {
        return limits->world_bytes;
    }
    return route && route->body == TAKES_FILE ? limits->mesh_bytes : limits->json_bytes;
}

size_t api_body_limit(const api_service *service, const api_request *request) {
    return body_limit(&service->limits, request, find_route(request->method, request->target));
}

static const char *cure_for_size(const api_route *route) {
    if (route && route->body == TAKES_WORLD) {
        return ". PUT the world with fewer bodies and add the rest in ticks, or raise "
               "--max-world-bytes";
    }
    return ". Send less at a time, or raise --max-json-bytes (for a mesh or a map, "
           "--max-mesh-bytes)";
}

static bool check_size(const api_limits *limits, const api_request *request, const api_route *route,
                       api_problem *problem) {
    size_t limit = body_limit(limits, request, route);
    if (request->body_size <= limit) {
        return true;
    }
    bool is_too_much_work = is_from_player(request) && request->body_size <= limits->json_bytes;
    *problem = (api_problem){.code = is_too_much_work ? PROBLEM_TOO_COMPLEX : PROBLEM_TOO_LARGE};
    snprintf(problem->detail, sizeof problem->detail,
             "The body is larger than the %zu bytes that this route takes%s.", limit,
             is_too_much_work ? " from a `query` token. Send less at a time"
                              : cure_for_size(route));
    return false;
}

static bool check_rights(const api_request *request, const api_route *route, api_problem *problem) {
    if (!check_scope(request, route->path, route->needs, problem)) {
        return false;
    }
    return !request->grant || !route_names_world(route) ||
           check_world_rights(request, target_name(route, request->target).text, problem);
}

static bool admits(const api_service *service, const api_request *request, const api_route *route,
                   api_reply *reply) {
    api_problem problem;
    if ((!route || check_rights(request, route, &problem)) &&
        check_size(limits_for(service, request), request, route, &problem)) {
        return true;
    }
    reply_with_problem(reply, &problem);
    return false;
}

bool api_admits(const api_service *service, const api_request *request, api_reply *reply) {
    return admits(service, request, find_route(request->method, request->target), reply);
}

static bool parse_body(api_call *call) {
    const char *body = call->request->body;
    size_t size = call->request->body_size;
    const char *list = call->route->long_list;
    if (list && (call->route->body == TAKES_WORLD || size > WHOLE_DOCUMENT_BYTES)) {
        return item_stream_open(&call->bodies, &call->budget, body, size, list, &call->document);
    }
    return call->route->body != TAKES_DOCUMENT ||
           parse_document(&call->budget, body, size, &call->document);
}

static bool read_request(api_call *call) {
    const api_request *request = call->request;
    if (!parse_body(call)) {
        return false;
    }
    return read_target(call) &&
           (!route_names_mesh(call->route) ||
            (check_target_mesh_rights(request, &call->host) && check_mesh_conditions(call)));
}

static bool open_world(api_call *call, world_access access) {
    if (!world_open(&call->host, access)) {
        return false;
    }
    call->reader.dimensions = call->host.world->summary.options.dimensions;
    call->host.is_recorded =
        access == WORLD_WRITE && call->host.world->recording_state == RECORDING_ON;
    return check_if_match(call);
}

static bool answer(api_call *call) {
    const api_route *route = call->route;
    bool answered = read_request(call) &&
                    (route->world == WORLD_NONE || open_world(call, route->world)) &&
                    route->handle(call) && budget_check_buffer(&call->budget, &call->reply);
    world_close(&call->host);
    if (!answered) {
        item_stream_check_rest(&call->bodies);
    }
    return answered;
}

/* A read that gave way to a writer may find the world quiet the next time. */
static bool answer_between_writes(api_call *call, const api_route *route) {
    for (int tries = 1;; tries++) {
        call->route = route;
        if (answer(call)) {
            return true;
        }
        if (call->budget.lacks != SHORT_OF_QUIET || tries == MOST_TRIES) {
            return false;
        }
        api_service *service = call->host.service;
        const api_request *request = call->request;
        double deadline = call->budget.deadline;
        call_end(call);
        call_begin(call, service, request, API_PATIENT);
        call->budget.deadline = deadline;
    }
}

static void take_reply(api_call *call, api_reply *reply) {
    byte_buffer *out = &call->reply;
    wire_format format = call->static_body ? FORMAT_JSON : call->out.format;
    *reply = (api_reply){.status = call->status,
                         .stream = call->stream,
                         .download = call->download,
                         .is_repeat = call->is_repeat};
    memcpy(reply->entity_tag, call->entity_tag, sizeof reply->entity_tag);
    if (call->static_body) {
        reply->static_body = call->static_body;
        reply->body_size = call->static_body_size;
    } else if (out->size > 0) {
        if (!call->stream && format == FORMAT_JSON) {
            buffer_append(out, "\n", 1); /* for terminals; the reply is whole without it */
        }
        reply->body = out->bytes;
        reply->body_size = out->size;
        out->bytes = NULL;
    }
    if (call->download) {
        reply->content_type = "application/gzip";
    } else if (reply->body_size > 0) {
        reply->content_type = call->stream ? "text/event-stream" : media_type_of(format);
    }
}

/* A look ahead, so that a write which must wait for the disk is not parsed twice. */
static bool will_be_saved(api_service *service, const api_route *route, const char *target) {
    if (!service->storage || route->world != WORLD_WRITE) {
        return false;
    }
    return world_is_durable(service, target_name(route, target).text);
}

bool api_handle(api_service *service, const api_request *request, api_pace pace, api_reply *reply) {
    const api_route *route = find_route(request->method, request->target);
    if (!route) {
        reply_without_route(request, reply);
        return true;
    }
    if (!admits(service, request, route, reply)) {
        return true;
    }
    if (pace == API_QUICK && (route->slow || request->body_size > QUICK_BODY_BYTES ||
                              will_be_saved(service, route, request->target))) {
        return false;
    }
    api_call call;
    call_begin(&call, service, request, pace);
    if (answer_between_writes(&call, route)) {
        take_reply(&call, reply);
    } else if (!call.budget.declined) {
        reply_with_problem(reply, &call.budget.problem);
    }
    call_end(&call);
    return !call.budget.declined;
}
