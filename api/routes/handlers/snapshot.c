/* Gives a whole world, alone or at the head of its event stream. */
#include "api/hosting/event.h"
#include "api/hosting/summaries.h"
#include "api/routes/conditions.h"
#include "api/routes/handlers/handlers.h"
#include "api/schema/write_body.h"

enum { WORK_PER_BODY_SORTED = 20, BYTES_PER_WORK_UNIT = 4 };

static bool write_world_members(api_call *call) {
    const col_world *core = call->host.world->core;
    col_ids *ids = &call->lists.ids;
    if (!budget_spend(&call->budget, col_world_body_count(core) * WORK_PER_BODY_SORTED) ||
        !budget_check(&call->budget, col_world_ids(core, ids))) {
        return false;
    }
    col_world_options options = col_world_describe(core);
    write_world_settings(&call->out, call->host.world, &options);
    begin_array(&call->out, "bodies");
    for (size_t i = 0; i < ids->count; i++) {
        col_body body;
        if (!budget_check(&call->budget, col_world_get(core, ids->items[i], &body))) {
            return false;
        }
        size_t start = call->reply.size;
        write_body(&call->out, &body, options.dimensions);
        if (!budget_spend(&call->budget, (call->reply.size - start) / BYTES_PER_WORK_UNIT)) {
            return false;
        }
    }
    end_array(&call->out);
    return true;
}

bool get_world(api_call *call) {
    tag_reply(call, call->host.world);
    begin_object(&call->out, NULL);
    bool written = write_world_members(call);
    end_object(&call->out);
    return written;
}

/* The world stays locked from the snapshot to the subscription, so no change falls between. */
bool get_events(api_call *call) {
    call->out.format = FORMAT_JSON;
    begin_event(&call->out, "snapshot");
    bool written = write_world_members(call);
    end_event(&call->out);
    if (!written || !budget_check_buffer(&call->budget, &call->reply)) {
        return false;
    }
    call->stream = feed_subscribe(&call->host.world->feed, &call->host.world->entry);
    return call->stream || budget_out_of_memory(&call->budget);
}
