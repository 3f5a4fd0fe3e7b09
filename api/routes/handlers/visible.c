/* The query that says whom each player need be told about. */
#include "api/access/rights.h"
#include "api/hosting/hosted_world.h"
#include "api/routes/call.h"
#include "api/routes/filter.h"
#include "api/routes/handlers/query.h"
#include "api/schema/geometry.h"
#include "api/schema/scalar.h"
#include "api/wire/arena.h"

/* Reading or writing one id. */
enum { WORK_PER_ID = 2 };

/* The core would not say which of the viewers is absent. */
static bool read_viewer_id(field query, field id, const col_filter *filter, const char **body) {
    if (!read_body_id(id, body)) {
        return false;
    }
    col_shape shape;
    col_vec velocity;
    col_filter moment = {.rewind = filter->rewind, .at = filter->at};
    col_status status =
        col_world_shape(call_of(id)->host.world->core, *body, &moment, &shape, &velocity);
    return status == COL_NOT_FOUND ? check_status(id, status)
                                   : check_world_status(query, "viewers", status);
}

static bool read_viewer(field query, field item, const col_filter *filter, col_viewer *viewer) {
    static const char *const members[] = {"body", "eye", NULL};
    if (!node_is(item.node, NODE_OBJECT)) {
        return read_viewer_id(query, item, filter, &viewer->body);
    }
    return check_members(item, members, NULL) &&
           read_viewer_id(query, needed(&item, "body"), filter, &viewer->body) &&
           read_vector(optional(&item, "eye"), &viewer->eye);
}

static bool read_viewers(field query, const col_filter *filter, col_visibility *asked) {
    field list = optional(&query, "viewers");
    request_budget *budget = budget_of(list);
    if (!is_given(list)) {
        return true;
    }
    if (!read_array(list, budget->limits->batch_items, &asked->viewer_count)) {
        return false;
    }
    col_viewer *viewers = arena_array(asked->viewer_count, sizeof *viewers);
    if (!viewers) {
        return budget_out_of_memory(budget);
    }
    asked->viewers = viewers;
    for (size_t i = 0; i < asked->viewer_count; i++) {
        viewers[i] = (col_viewer){.eye = asked->eye};
        if (!read_viewer(query, item_at(&list, i), filter, &viewers[i])) {
            return false;
        }
    }
    return budget_spend(budget, asked->viewer_count * WORK_PER_ID);
}

static bool read_visibility(field query, col_filter *filter, col_visibility *asked) {
    api_call *call = call_of(query);
    *asked = col_visibility_default(0);
    asked->obstacles = visible_layers(call->request, call->host.world->core);
    return read_layer_mask(needed(&query, "among"), &asked->among) &&
           read_vector(optional(&query, "eye"), &asked->eye) &&
           read_magnitude(optional(&query, "lookahead"), &asked->lookahead) &&
           read_magnitude(optional(&query, "margin"), &asked->margin) &&
           read_magnitude(optional(&query, "max_distance"), &asked->max_distance) &&
           read_filter(query, filter) && read_viewers(query, filter, asked);
}

static bool write_sight(api_call *call, const col_sight *sight, const col_ids *seen) {
    begin_object(&call->out, NULL);
    write_text(&call->out, "body", sight->body);
    begin_array(&call->out, "sees");
    for (size_t i = 0; i < sight->count; i++) {
        write_text(&call->out, NULL, seen->items[sight->first + i]);
    }
    end_array(&call->out);
    end_object(&call->out);
    return budget_spend(&call->budget, (1 + sight->count) * WORK_PER_ID);
}

static bool answer_visible(field query) {
    api_call *call = call_of(query);
    col_sights *sights = &call->lists.sights;
    col_ids *seen = &call->lists.ids;
    col_filter filter;
    col_visibility asked;
    if (!read_visibility(query, &filter, &asked) ||
        !check_world_status(query, "viewers",
                            col_world_visible(call->host.world->core, &asked, &filter,
                                              &call->budget.work, sights, seen))) {
        return false;
    }
    begin_array(&call->out, "viewers");
    for (size_t i = 0; i < sights->count; i++) {
        if (!write_sight(call, &sights->items[i], seen)) {
            return false;
        }
    }
    end_array(&call->out);
    return true;
}

const api_query world_visible = {
    "visible",
    answer_visible,
    {"among", "viewers", "eye", "lookahead", "margin", "max_distance", FILTER_MEMBERS}};
