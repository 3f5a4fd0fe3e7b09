/*
 * A batch of queries. A long one lets its world's ticks pass, and goes on in the history at the
 * moment when it first did, so that all of its queries see one state.
 */
#include "api/access/rights.h"
#include "api/routes/handlers/handlers.h"
#include "api/routes/handlers/items.h"
#include "api/routes/handlers/query.h"

/* Most batches end within this, and never need the past. */
static const double FIRST_WRITER_DELAY = 0.005;

/* A player's rights are judged by the present. */
static bool may_go_on_in_the_past(const api_call *call) {
    return call->budget.pace == API_PATIENT && !is_from_player(call->request) &&
           col_world_describe(call->host.world->core).history > 0;
}

static bool let_ticks_pass(api_call *call) {
    double allowed_delay = call->pinned ? 0 : FIRST_WRITER_DELAY;
    if (budget_writer_delay(&call->budget) < allowed_delay || !may_go_on_in_the_past(call)) {
        return true;
    }
    hosted_world *world = call->host.world;
    if (!call->pinned) {
        call->pinned = &call->watch;
        change_watch_begin(&world->watches, call->pinned, world->core, 0);
    }
    return world_let_writers_pass(&call->host) &&
           (!call->pinned->is_overwritten || budget_give_way(&call->budget));
}

static bool answer_batched_query(field item) {
    return let_ticks_pass(call_of(item)) && answer_listed_query(item);
}

bool post_batch(api_call *call) {
    static const char *const members[] = {"queries", NULL};
    field request = request_field(call);
    begin_object(&call->out, NULL);
    bool answered = check_members(request, members, NULL) &&
                    answer_items(needed(&request, "queries"), "results",
                                 (item_handler){.answer = answer_batched_query});
    end_object(&call->out);
    if (call->pinned) {
        change_watch_end(&call->host.world->watches, call->pinned);
    }
    return answered;
}
