/* Takes a request through its steps: route, size, JSON, target, world, handler and reply. */
#include "api/api.h"
#include "api/json/parse.h"
#include "api/routes.h"
#include "api/service.h"
#include "api/target.h"

/* jansson reads this much in just under a millisecond. */
enum { QUICK_BODY_BYTES = 32 * 1024 };

static size_t body_limit(const api_limits *limits, const api_route *route) {
    return route && route->body == TAKES_FILE ? limits->mesh_bytes : limits->json_bytes;
}

size_t api_body_limit(const api_service *service, const api_request *request) {
    return body_limit(&service->limits, find_route(request->method, request->target));
}

static bool read_request(api_call *call) {
    const api_request *request = call->request;
    size_t limit = body_limit(call->limits, call->route);
    if (request->body_size > limit) {
        return call_fail(call, PROBLEM_TOO_LARGE,
                         "The body has %zu bytes, and the limit is %zu. Send less at a time.",
                         request->body_size, limit);
    }
    if (call->route->body == TAKES_JSON &&
        !parse_document(call, request->body, request->body_size, &call->document)) {
        return false;
    }
    return read_target(call);
}

static bool answer(api_call *call) {
    const api_route *route = call->route;
    bool answered = read_request(call) &&
                    (route->world == WORLD_NONE || world_open(call, route->world)) &&
                    route->handle(call) && call_check_writer(call, &call->out);
    world_close(call);
    return answered;
}

static void take_reply(api_call *call, api_reply *reply) {
    json_writer *out = &call->out;
    *reply = (api_reply){.status = call->status, .stream = call->stream};
    if (call->static_body) {
        reply->static_body = call->static_body;
        reply->body_size = call->static_body_size;
    } else if (out->size > 0) {
        if (!call->stream) {
            write_bytes(out, "\n", 1); /* for terminals; the reply is whole without it */
        }
        reply->body = out->bytes;
        reply->body_size = out->size;
        out->bytes = NULL;
    }
    if (reply->body_size > 0) {
        reply->content_type = call->stream ? "text/event-stream" : "application/json";
    }
}

bool api_handle(api_service *service, const api_request *request, api_pace pace, api_reply *reply) {
    const api_route *route = find_route(request->method, request->target);
    if (!route) {
        reply_without_route(request, reply);
        return true;
    }
    if (pace == API_QUICK && (route->slow || request->body_size > QUICK_BODY_BYTES)) {
        return false;
    }
    api_call call;
    call_begin(&call, service, request, pace);
    call.route = route;
    if (answer(&call)) {
        take_reply(&call, reply);
    } else if (!call.declined) {
        reply_with_problem(reply, &call.problem);
    }
    call_end(&call);
    return !call.declined;
}
