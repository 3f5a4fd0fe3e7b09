/*
 * Chooses who answers: the server itself, the service on the loop, or the service on a worker.
 * A hand-over costs several times a small query, so the loop tries first.
 */
#include "server/http/dispatch.h"

#include "server/http/admission.h"
#include "server/http/worker_job.h"
#include "server/metrics.h"
#include "server/store/store.h"
#include "server/viewer/viewer.h"

#include <string.h>

enum { LARGEST_QUICK_BODY = 64 * 1024 };

static void answer_readiness(exchange *current) {
    static const char READY[] = "{\"status\":\"ready\"}\n";
    api_reply *reply = &current->reply;
    const store *kept_in = current->context->store;
    if (current->context->stopping) {
        refuse_as_overloaded(current, OVERLOAD_STOPPING);
    } else if (kept_in->is_in_reach && !kept_in->is_in_reach(kept_in)) {
        api_reply_problem(reply, 503, "storage_failed",
                          "This node cannot write to its database; its log says why.");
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
    if (memory_is_overdrawn(&current->memory)) {
        refuse_as_overloaded(current, OVERLOAD_MEMORY);
        return true;
    }
    api_request request = exchange_request(current);
    return request.body_size <= LARGEST_QUICK_BODY &&
           api_handle(current->context->service, &request, API_QUICK, &current->reply);
}

static bool has_turn(const exchange *current) {
    return turns_allow(&current->peer->loop->turns, current->memory.who);
}

static bool take_turn(exchange *current) {
    uint64_t began = uv_hrtime();
    bool answered = answer_on_loop(current);
    turns_count(&current->peer->loop->turns, current->memory.who, uv_hrtime() - began);
    return answered;
}

/* Safe even if the worker is done already: this thread reads its call to resume only later. */
static void suspend(exchange *current) {
    MHD_suspend_connection(current->peer->handle);
    connection_enter(current->peer, PHASE_WORKING);
}

/*
 * A connection that is suspended as its last bytes are read is read again when it resumes, and is
 * closed unanswered if the client has shut its side. So suspending waits for the daemon's next
 * call, which comes at once, and by which it has stopped reading.
 */
bool dispatch(exchange *current) {
    if (current->stage == STAGE_UNTRIED) {
        current->stage = has_turn(current) ? STAGE_NEEDS_WORKER : STAGE_NEEDS_TURN;
        return current->stage == STAGE_NEEDS_WORKER && take_turn(current);
    }
    if (current->stage == STAGE_NEEDS_TURN) {
        TAILQ_INSERT_TAIL(&current->peer->loop->awaiting_turn, current, turn_link);
    } else if (!worker_job_submit(current)) {
        return true;
    }
    suspend(current);
    return false;
}

void dispatch_begin_round(event_loop *loop) {
    turns_begin_round(&loop->turns);
    exchange *next = NULL;
    for (exchange *each = TAILQ_FIRST(&loop->awaiting_turn); each; each = next) {
        next = TAILQ_NEXT(each, turn_link);
        if (!has_turn(each)) {
            continue;
        }
        TAILQ_REMOVE(&loop->awaiting_turn, each, turn_link);
        if (take_turn(each) || !worker_job_submit(each)) {
            MHD_resume_connection(each->peer->handle);
        }
    }
}
