/* Runs one query or a batch. A batch finds each `op` among those below. */
#include "api/routes/handlers/query.h"

#include "api/routes/handlers/handlers.h"
#include "api/routes/handlers/items.h"
#include "api/routes/table.h"
#include "api/schema/scalar.h"

#include <strings.h>

bool post_query(api_call *call) {
    const api_query *query = call->route->query;
    field request = request_field(call);
    begin_object(&call->out, NULL);
    bool answered = check_members(request, query->members, NULL) && query->answer(request);
    end_object(&call->out);
    return answered;
}

static const api_query *const PAIR_QUERIES[] = {&pair_contact, &pair_collide,   &pair_sweep,
                                                &pair_raycast, &pair_intersect, NULL};
static const api_query *const WORLD_QUERIES[] = {
    &world_raycast,   &world_sweep, &world_collide,    &world_contact, &world_pairs,
    &world_intersect, &world_slide, &world_trajectory, &world_visible, NULL};

static void refuse_op(field value, const char *op, const api_query *const *offered) {
    suggestion hint = {.typed = op};
    for (; *offered; offered++) {
        suggestion_offer(&hint, (*offered)->op);
    }
    refuse(value, "is `%.64s`, which is no query here.%s The queries are: %s.", op, hint.question,
           hint.known);
}

/* NULL on failure. */
static const api_query *read_op(field value) {
    const char *op = "";
    if (!read_text(value, &op)) {
        return NULL;
    }
    const api_query *const *offered = call_of(value)->host.world ? WORLD_QUERIES : PAIR_QUERIES;
    for (const api_query *const *query = offered; *query; query++) {
        if (strcasecmp((*query)->op, op) == 0) {
            return *query;
        }
    }
    refuse_op(value, op, offered);
    return NULL;
}

bool answer_listed_query(field item) {
    static const char *const op_member[] = {"op", NULL};
    const api_query *query = check_object(item) ? read_op(needed(&item, "op")) : NULL;
    return query && check_members(item, query->members, op_member) && query->answer(item);
}

bool answer_queries(field list) {
    return answer_items(list, "results", (item_handler){.answer = answer_listed_query});
}
