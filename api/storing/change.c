/* Commits or rolls back a world's change, and brings what depends on it into step. */
#include "api/storing/change.h"

#include "api/hosting/event.h"
#include "api/storing/saving.h"

/* A `step` of -1 takes back what +1 did. */
static void count_mesh_uses(hosted_world *world, int step) {
    if (world->meshes.table.count == 0) {
        return;
    }
    size_t count = col_world_change_count(world->core);
    for (size_t i = 0; i < count; i++) {
        col_change change = col_world_change(world->core, i);
        if (change.existed && change.exists && !change.redefined) {
            continue;
        }
        col_body body;
        if (change.exists && col_world_get(world->core, change.id, &body) == COL_OK) {
            mesh_uses_count(&world->meshes, body.data, step);
        }
        if (change.existed) {
            mesh_uses_count(&world->meshes, change.former_data, -step);
        }
    }
}

/* A world that is still being built is not the call's, and is saved whole once it is published. */
static bool save(api_call *call, hosted_world *world) {
    count_mesh_uses(world, +1);
    bool saved = world != call->world || save_change(call);
    if (!saved) {
        count_mesh_uses(world, -1);
    }
    return saved;
}

/* Nothing here can fail: whatever can must come before it. */
static void commit(api_call *call, hosted_world *world) {
    json_writer event = describe_change(call, world);
    col_world_commit(world->core);
    hosted_world_update_summary(world);
    announce_change(call, world, &event);
}

bool finish_change(api_call *call, hosted_world *world, bool applied) {
    bool committing = applied && call_check_writer(call, &call->out) && save(call, world);
    if (committing) {
        commit(call, world);
    } else {
        col_world_rollback(world->core);
    }
    mesh_uses_settle(&world->meshes);
    if (committing && world == call->world) {
        compact_if_due(call);
    }
    return committing;
}
