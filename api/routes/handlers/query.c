/* Runs one query or a batch. A batch finds each `op` in the route table. */
#include "api/routes/handlers/query.h"

#include "api/routes/handlers/handlers.h"
#include "api/routes/handlers/items.h"
#include "api/schema/scalar.h"
#include "api/routes/table.h"

#include <strings.h>

bool post_query(api_call *call) {
    const api_query *query = call->route->query;
    field request = root_field(call);
    begin_object(&call->out, NULL);
    bool answered = check_members(request, query->members, NULL) && query->answer(request);
    end_object(&call->out);
    return answered;
}

static bool offers_op(const api_route *route, const api_call *call) {
    return route->query && (route->world != WORLD_NONE) == (call->world != NULL);
}

static void refuse_op(field value, const char *op) {
    suggestion hint = {.typed = op};
    for (const api_route *route = api_routes; route->method; route++) {
        if (offers_op(route, value.call)) {
            suggestion_offer(&hint, last_segment(route->path));
        }
    }
    refuse(value, "is `%.64s`, which is no query here. Did you mean `%s`? The queries are: %s.", op,
           hint.nearest, hint.known);
}

/* NULL on failure. */
static const api_query *read_op(field value) {
    const char *op = "";
    if (!read_text(value, &op)) {
        return NULL;
    }
    for (const api_route *route = api_routes; route->method; route++) {
        if (offers_op(route, value.call) && strcasecmp(last_segment(route->path), op) == 0) {
            return route->query;
        }
    }
    refuse_op(value, op);
    return NULL;
}

static bool answer_listed_query(field item) {
    static const char *const op_member[] = {"op", NULL};
    const api_query *query = check_object(item) ? read_op(needed(&item, "op")) : NULL;
    return query && check_members(item, query->members, op_member) && query->answer(item);
}

bool answer_queries(field list) {
    return answer_items(list, "results", (item_handler){.answer = answer_listed_query});
}

bool post_batch(api_call *call) {
    static const char *const members[] = {"queries", NULL};
    field request = root_field(call);
    begin_object(&call->out, NULL);
    bool answered =
        check_members(request, members, NULL) && answer_queries(needed(&request, "queries"));
    end_object(&call->out);
    return answered;
}
