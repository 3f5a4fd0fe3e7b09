/* Commits or rolls back a world's change, and brings what depends on it into step. */
#include "api/storing/change.h"

#include "api/hosting/admission.h"
#include "api/hosting/event.h"
#include "api/hosting/recording.h"
#include "api/storing/saving.h"
#include "api/wire/convert.h"

#include <stdlib.h>

/* A `step` of -1 takes back what +1 did. */
static void count_mesh_uses(hosted_world *world, int step) {
    if (world->meshes.table.count == 0) {
        return;
    }
    size_t count = col_world_change_count(world->core);
    for (size_t i = 0; i < count; i++) {
        col_change change = col_world_change(world->core, i);
        if (change.only_moved) {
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

/*
 * A world that is still being built is not the request's, and is saved whole once it is published.
 */
static bool save(host_context *host, hosted_world *world) {
    count_mesh_uses(world, +1);
    bool saved = world != host->world || save_change(host);
    if (!saved) {
        count_mesh_uses(world, -1);
    }
    return saved;
}

static void tell_refusal(const api_refusal_watcher *watcher, const char *packed, size_t size) {
    byte_buffer json = {.limit = SIZE_MAX};
    value_writer out = json_writer_to(&json);
    write_encoded(&out, NULL, FORMAT_MSGPACK, packed, size, NUMBERS_BY_KEY);
    buffer_append(&json, "", 1);
    if (json.state == BUFFER_OK) {
        watcher->tell(watcher->context, json.bytes);
    }
    free(json.bytes);
}

static void tell_refusals(const host_context *host) {
    const api_refusal_watcher *watcher = host->request ? &host->request->refusal_watcher : NULL;
    size_t count = watcher && watcher->tell ? conduct_notes_count(&host->notes) : 0;
    for (size_t i = 0; i < count; i++) {
        const conduct_note *note = conduct_note_at(&host->notes, i);
        if (note->refusal_size > 0) {
            tell_refusal(watcher, conduct_note_refusal(&host->notes, note), note->refusal_size);
        }
    }
}

/* Nothing here can fail: whatever can must come before it. */
static void commit(host_context *host, hosted_world *world) {
    byte_buffer event = describe_change(host, world);
    change_watches_note(&world->watches, world->core);
    conduct_note_change(&world->players, world->core, &host->notes);
    col_world_commit(world->core);
    hosted_world_update_summary(world);
    world->changed_at = boot_clock();
    announce_change(host, world, &event);
    tell_refusals(host);
}

bool finish_change(host_context *host, hosted_world *world, bool applied) {
    bool committing = applied && budget_check_buffer(host->budget, host->budget->reply) &&
                      admit_change(host, world) && save(host, world);
    if (committing) {
        commit(host, world);
    } else {
        col_world_rollback(world->core);
    }
    settle_holding(world);
    mesh_uses_settle(&world->meshes);
    if (committing) {
        record_request(host, world);
    }
    if (committing && world == host->world) {
        trim_if_due(host->service, world);
    }
    return committing;
}
