/* Reads and edits one body of the open world, between ticks. */
#include "api/routes/handlers/handlers.h"
#include "api/schema/body.h"
#include "api/schema/scalar.h"
#include "api/schema/write_body.h"
#include "api/storing/change.h"

#include <string.h>

static bool find_body(api_call *call, col_body *body) {
    return col_world_get(call->host.world->core, call->id, body) == COL_OK ||
           budget_fail(
               &call->budget, PROBLEM_NOT_FOUND,
               "The world `%s` has no body `%s`. Check the id, or create the body with PUT.",
               call->host.name, call->id);
}

bool get_body(api_call *call) {
    col_body body;
    if (!find_body(call, &body)) {
        return false;
    }
    write_body(&call->out, &body, call->reader.dimensions);
    return true;
}

/* The request may repeat the id, so that what GET gave can be sent back. */
static bool check_id(field value) {
    const char *id = call_of(value)->id;
    if (!read_label(value, &id)) {
        return false;
    }
    return strcmp(id, call_of(value)->id) == 0 ||
           refuse(value, "is `%s`, but the path says `%s`. Make them agree, or leave it out.", id,
                  call_of(value)->id);
}

static bool edit_body(api_call *call, body_mode mode) {
    field request = request_field(call);
    if (!check_id(optional(&request, "id")) ||
        !budget_check(&call->budget, col_world_begin_edit(call->host.world->core))) {
        return false;
    }
    bool applied = apply_body(request, home_in(call->host.world), call->id, mode) && get_body(call);
    return finish_change(&call->host, call->host.world, applied);
}

bool put_body(api_call *call) {
    col_body former;
    bool existed = col_world_get(call->host.world->core, call->id, &former) == COL_OK;
    call->status = existed ? 200 : 201;
    return (!existed || call_may_replace(call, "body")) && edit_body(call, BODY_REPLACE);
}

bool patch_body(api_call *call) {
    col_body former;
    return find_body(call, &former) && edit_body(call, BODY_PATCH);
}

bool delete_body(api_call *call) {
    col_world *core = call->host.world->core;
    col_body former;
    if (!find_body(call, &former) || !budget_check(&call->budget, col_world_begin_edit(core))) {
        return false;
    }
    call->status = 204;
    return finish_change(&call->host, call->host.world,
                         budget_check(&call->budget, col_world_remove(core, call->id)));
}
