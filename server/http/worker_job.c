/* A request that is refused memory has changed nothing, so a tick can simply be tried again. */
#include "server/http/worker_job.h"

#include "server/http/admission.h"
#include "server/sharing/meter.h"

#include <stdlib.h>

enum { MOST_TRIES = 4 };

typedef struct accounts {
    memory_account *own;
    memory_account loading;
} accounts;

/* A world that a player's query happens to bring from storage is not that player's. */
static void watch_loading(void *context, bool is_loading) {
    accounts *both = context;
    meter_charge(is_loading ? &both->loading : both->own);
    memory_hold(&both->loading, 0);
}

/* False, with no reply, if it failed for want of memory. */
static bool try_answer(exchange *current) {
    memory_account *own = &current->memory;
    size_t body_bytes = own->held;
    accounts both = {
        own, .loading = {own->budget, .who = {PARTY_BUILDER, LOADING_PLACE, LOADING_PLACE}}};
    api_request request = exchange_request(current);
    request.load_watcher = (api_load_watcher){watch_loading, &both};
    own->refused_at = 0;
    meter_charge(own);
    api_handle(current->context->service, &request, API_PATIENT, &current->reply);
    meter_charge(NULL);
    memory_hold(own, body_bytes);
    if (own->refused_at == 0 || current->reply.status != 503) {
        return true;
    }
    free(current->reply.body);
    current->reply = (api_reply){0};
    return false;
}

static void answer(void *context) {
    exchange *current = context;
    for (int tries = 1; !try_answer(current); tries++) {
        if (tries == MOST_TRIES || !memory_await(&current->memory)) {
            refuse_for_memory(current);
            break;
        }
    }
    exchange_keep_only_reply(current);
    loop_resume(current->peer);
}

bool worker_job_submit(exchange *current) {
    current->work = (job){.run = answer, .context = current, .who = current->memory.who};
    if (workers_submit(current->context->workers, &current->work)) {
        return true;
    }
    refuse_as_overloaded(current, OVERLOAD_QUEUE);
    return false;
}
