/* Reads and edits one body of the open world, between ticks. */
#include "api/routes/handlers/handlers.h"
#include "api/schema/body.h"
#include "api/schema/scalar.h"
#include "api/storing/change.h"
#include "api/schema/write_body.h"

#include <string.h>

static bool find_body(api_call *call, col_body *body) {
    return col_world_get(call->world->core, call->id, body) == COL_OK ||
           call_fail(call, PROBLEM_NOT_FOUND,
                     "The world `%s` has no body `%s`. Check the id, or create the body with PUT.",
                     call->name, call->id);
}

bool get_body(api_call *call) {
    col_body body;
    if (!find_body(call, &body)) {
        return false;
    }
    write_body(&call->out, &body, call->dimensions);
    return true;
}

/* The request may repeat the id, so that what GET gave can be sent back. */
static bool check_id(field value) {
    const char *id = value.call->id;
    if (!read_label(value, &id)) {
        return false;
    }
    return strcmp(id, value.call->id) == 0 ||
           refuse(value, "is `%s`, but the path says `%s`. Make them agree, or leave it out.", id,
                  value.call->id);
}

static bool edit_body(api_call *call, body_mode mode) {
    field request = root_field(call);
    if (!check_id(optional(&request, "id")) ||
        !call_check(call, col_world_begin_edit(call->world->core))) {
        return false;
    }
    bool applied = apply_body(request, call->world, call->id, mode) && get_body(call);
    return finish_change(call, call->world, applied);
}

bool put_body(api_call *call) {
    col_body former;
    bool existed = col_world_get(call->world->core, call->id, &former) == COL_OK;
    call->status = existed ? 200 : 201;
    return (!existed || call_may_replace(call, "body")) && edit_body(call, BODY_REPLACE);
}

bool patch_body(api_call *call) {
    col_body former;
    return find_body(call, &former) && edit_body(call, BODY_PATCH);
}

bool delete_body(api_call *call) {
    col_world *core = call->world->core;
    col_body former;
    if (!find_body(call, &former) || !call_check(call, col_world_begin_edit(core))) {
        return false;
    }
    call->status = 204;
    return finish_change(call, call->world, call_check(call, col_world_remove(core, call->id)));
}
