/*
 * Chooses who answers: the server itself, the service on the loop, or the service on a worker.
 * A hand-over costs several times a small query, so the loop tries first.
 */
#include "server/http/dispatch.h"

#include "api/access/rights.h"
#include "api/routes/target.h"
#include "server/http/admission.h"
#include "server/metrics.h"
#include "server/viewer/viewer.h"

#include <stdio.h>
#include <string.h>

enum {
    LARGEST_QUICK_BODY = 64 * 1024,
    /* About what parsed JSON or a mesh under construction takes, for each byte of the body. */
    WORKING_BYTES_PER_BYTE = 16
};

static void answer_readiness(exchange *current) {
    static const char READY[] = "{\"status\":\"ready\"}\n";
    api_reply *reply = &current->reply;
    if (current->context->stopping) {
        refuse_as_overloaded(current, OVERLOAD_STOPPING);
    } else {
        *reply = (api_reply){.status = 200,
                             .content_type = "application/json",
                             .static_body = READY,
                             .body_size = strlen(READY)};
    }
}

static void answer_metrics(exchange *current) {
    api_request request = exchange_request(current);
    if (api_admits(current->context->service, &request, &current->reply) &&
        !metrics_answer(current->context, &current->reply)) {
        refuse_as_overloaded(current, OVERLOAD_MEMORY);
    }
}

static bool answer_on_loop(exchange *current) {
    if (head_is_preflight(&current->head)) {
        current->reply.status = 204;
        return true;
    }
    if (head_gets(&current->head, "/readyz")) {
        answer_readiness(current);
        return true;
    }
    if (head_gets(&current->head, "/metrics")) {
        answer_metrics(current);
        return true;
    }
    if (viewer_answer(&current->head, &current->reply)) {
        return true;
    }
    api_request request = exchange_request(current);
    return request.body_size <= LARGEST_QUICK_BODY &&
           api_handle(current->context->service, &request, API_QUICK, &current->reply);
}

static void answer_on_worker(void *context) {
    exchange *current = context;
    api_request request = exchange_request(current);
    api_handle(current->context->service, &request, API_PATIENT, &current->reply);
    body_release(&current->body);
    memory_release(&current->context->memory, current->working_memory);
    loop_resume(current->peer);
}

/* A lane is for one world or mesh, however the path spells its name, or for one other route. */
static unsigned lane_of(const request_head *head) {
    const api_route *route = head->route; /* a request without one is answered on the loop */
    char subject[2 * NAME_MAX_BYTES];
    snprintf(subject, sizeof subject, "%.*s%s", (int)strcspn(route->path, "{"), route->path,
             target_name(route, head->target).text);
    return workers_lane(subject, strlen(subject));
}

/* Deleting is how a full server is relieved, so that needs no room. */
static bool reserve_working_memory(exchange *current) {
    if (head_has_method(&current->head, "DELETE")) {
        return true;
    }
    size_t estimate = current->body.size * WORKING_BYTES_PER_BYTE;
    size_t limit = current->context->options->limits.request_memory;
    current->working_memory = estimate < limit ? estimate : limit;
    return memory_reserve(&current->context->memory, current->working_memory);
}

static bool hand_to_worker(exchange *current) {
    if (!reserve_working_memory(current)) {
        refuse_as_overloaded(current, OVERLOAD_MEMORY);
        return false;
    }
    api_request request = exchange_request(current);
    current->work = (job){.run = answer_on_worker,
                          .context = current,
                          .lane = lane_of(&current->head),
                          .is_minor = is_from_player(&request)};
    if (!workers_submit(current->context->workers, &current->work)) {
        memory_release(&current->context->memory, current->working_memory);
        refuse_as_overloaded(current, OVERLOAD_QUEUE);
        return false;
    }
    /* The worker may be done already, but its word is read on this thread, and so later. */
    MHD_suspend_connection(current->peer->handle);
    connection_enter(current->peer, PHASE_WORKING);
    return true;
}

/*
 * A connection that is suspended as its last bytes are read is read again when it resumes, and is
 * closed unanswered if the client has shut its side. So the hand-over waits for the daemon's next
 * call, which comes at once, and by which it has stopped reading.
 */
bool dispatch(exchange *current) {
    if (current->needs_worker) {
        return !hand_to_worker(current);
    }
    current->needs_worker = !answer_on_loop(current);
    return !current->needs_worker;
}
