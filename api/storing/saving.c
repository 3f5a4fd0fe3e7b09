/* Turns changes of worlds into writes, and keeps each world's note of what storage holds. */
#include "api/storing/saving.h"

#include "api/hosting/service.h"
#include "api/hosting/summaries.h"
#include "api/storing/compaction.h"
#include "api/storing/storage_problems.h"
#include "api/storing/world_format.h"

#include <stdlib.h>

/* A world that has shrunk gives up its past once it has been idle for this many seconds. */
enum { IDLE_BEFORE_TRIMMING = 2 };

/* NULL without memory. */
static int64_t *list_meshes(const hosted_world *world, size_t *count) {
    int64_t *versions = malloc((world->meshes.table.count + 1) * sizeof *versions);
    *count = versions ? mesh_uses_versions(&world->meshes, versions) : 0;
    return versions;
}

/* Other nodes learn from shared storage what to list, and which meshes are in use. */
static storage_status write_shared(api_storage *storage, const hosted_world *world,
                                   storage_write *write) {
    bool same_meshes = write->action == STORAGE_APPEND && !world->meshes.unsettled;
    int64_t *meshes = same_meshes ? NULL : list_meshes(world, &write->mesh_count);
    byte_buffer summary = {.limit = SIZE_MAX};
    world_summary now = {col_world_describe(world->core), col_world_body_count(world->core)};
    value_writer out = json_writer_to(&summary);
    write_world_summary(&out, world, &now);
    put_text(&summary, "");
    write->summary = summary.bytes;
    write->meshes = meshes;
    write->expires_after = world->expires_after;
    bool whole = summary.state == BUFFER_OK && (same_meshes || meshes);
    storage_status status = whole ? storage->write(storage, write) : STORAGE_FAILED;
    free(summary.bytes);
    free(meshes);
    return status;
}

static storage_status write_world(api_storage *storage, hosted_world *world, storage_write *write) {
    stored_log *stored = &world->stored;
    write->kind = ITEM_WORLD;
    write->name = world->entry.name.text;
    write->version = stored->version;
    double asked = boot_clock();
    double changed_at = asked - write->idle_seconds;
    storage_status status =
        storage->shared ? write_shared(storage, world, write) : storage->write(storage, write);
    if (status == STORAGE_OK) {
        stored->version = write->version;
        if (write->action == STORAGE_TRIM) {
            stored->first = write->start;
        } else {
            stored->end = write->start + write->size;
            stored->told_change = changed_at;
        }
        stored->in_doubt = false;
        stored->lease_end = asked + GRANTED_MILLISECONDS / 1e3;
    } else if (status == STORAGE_IN_DOUBT) {
        stored->in_doubt = true;
    } else if (status == STORAGE_STALE) {
        stored->lease_end = 0;
    }
    return status;
}

static bool write_and_wait(host_context *host, hosted_world *world, storage_write *write) {
    double asked = steady_time();
    storage_status status = write_world(host->service->storage, world, write);
    histogram_observe(&host->service->metrics.commit_time, steady_time() - asked);
    return check_storage(host->budget, status);
}

static bool write_and_free(host_context *host, hosted_world *world, storage_write *write,
                           byte_buffer *encoded) {
    write->bytes = encoded->bytes;
    write->size = encoded->size;
    bool written = budget_check_buffer(host->budget, encoded) && write_and_wait(host, world, write);
    free(encoded->bytes);
    return written;
}

storage_status save_renewal(api_service *service, hosted_world *world) {
    storage_write write = {.action = world->stored.in_doubt ? STORAGE_RECOVER : STORAGE_APPEND,
                           .start = world->stored.end,
                           .idle_seconds = hosted_world_idle_seconds(world)};
    return write_world(service->storage, world, &write);
}

static bool is_stored(const api_service *service, const hosted_world *world) {
    return service->storage && world && world->durable;
}

bool save_change(host_context *host) {
    hosted_world *world = host->world;
    bool tells_others = service_is_shared(host->service) && world->meshes.unsettled;
    if (!is_stored(host->service, world) && !tells_others) {
        return true;
    }
    if (!budget_may_wait(host->budget)) {
        return false;
    }
    byte_buffer encoded = {.limit = SIZE_MAX};
    compaction plan = world->stored.plan;
    if (world->durable) {
        encode_next_write(&encoded, world, &host->events, &plan);
    }
    storage_write write = {.action = STORAGE_APPEND, .start = world->stored.end};
    if (!write_and_free(host, world, &write, &encoded)) {
        return false;
    }
    world->stored.plan = plan;
    return true;
}

void update_needs_compaction(hosted_world *world) {
    world->stored.needs_compaction = idle_world_needs_slice(world) || idle_world_needs_trim(world);
}

/* After a failure the log is still whole, and it is tried again with the next change. */
static bool trim(api_storage *storage, hosted_world *world) {
    compaction *plan = &world->stored.plan;
    storage_write write = {.action = STORAGE_TRIM, .start = plan->began_at};
    if (write_world(storage, world, &write) != STORAGE_OK) {
        return false;
    }
    plan->stage = LOG_GROWING;
    plan->follows_shrinking = false;
    return true;
}

void trim_if_due(api_service *service, hosted_world *world) {
    if (!is_stored(service, world)) {
        return;
    }
    if (head_is_spent(world)) {
        trim(service->storage, world);
    }
    update_needs_compaction(world);
}

static bool save_slice(api_storage *storage, hosted_world *world) {
    byte_buffer encoded = {.limit = SIZE_MAX};
    compaction plan = world->stored.plan;
    encode_next_write(&encoded, world, &(col_events){0}, &plan);
    storage_write write = {STORAGE_APPEND, .start = world->stored.end, .bytes = encoded.bytes,
                           .size = encoded.size, .idle_seconds = hosted_world_idle_seconds(world)};
    bool saved = encoded.state == BUFFER_OK && write_world(storage, world, &write) == STORAGE_OK;
    free(encoded.bytes);
    if (saved) {
        world->stored.plan = plan;
    }
    return saved;
}

bool compact_idle_world(api_service *service, hosted_world *world) {
    if (world->stored.in_doubt) {
        return false;
    }
    bool may_trim = hosted_world_idle_seconds(world) >= IDLE_BEFORE_TRIMMING;
    bool written = idle_world_needs_slice(world)
                       ? save_slice(service->storage, world)
                       : may_trim && idle_world_needs_trim(world) && trim(service->storage, world);
    update_needs_compaction(world);
    return written;
}

storage_status save_expiry(api_service *service, hosted_world *world) {
    if (!is_stored(service, world) && !service_is_shared(service)) {
        return STORAGE_OK;
    }
    return write_world(service->storage, world, &(storage_write){.action = STORAGE_DELETE});
}

static storage_action action_to_replace(const host_context *host) {
    if (host->only_replaces_held) {
        return host->world ? STORAGE_REWRITE : STORAGE_CREATE;
    }
    return host->only_creates ? STORAGE_CREATE : STORAGE_PUT;
}

static bool save_replacement(host_context *host, hosted_world *replacement, bool *existed) {
    byte_buffer encoded = {.limit = SIZE_MAX};
    if (replacement->durable) {
        encode_world(&encoded, replacement);
    }
    replacement->stored.plan = compaction_of_new_log(replacement->core, encoded.size);
    storage_write write = {.action = action_to_replace(host)};
    if (write.action == STORAGE_REWRITE) {
        replacement->stored.version = host->world->stored.version;
        write.existed = true;
    }
    bool saved = write_and_free(host, replacement, &write, &encoded);
    if (service_is_shared(host->service)) {
        *existed = write.existed;
    }
    if (host->world && replacement->stored.in_doubt) {
        host->world->stored.in_doubt = true;
    }
    return saved;
}

bool save_swap(host_context *host, hosted_world *replacement, bool *existed) {
    api_service *service = host->service;
    bool stores_new =
        replacement && (is_stored(service, replacement) || service_is_shared(service));
    if (!stores_new && !is_stored(service, host->world) && !service_is_shared(service)) {
        return true;
    }
    if (!budget_may_wait(host->budget)) {
        return false;
    }
    if (stores_new) {
        return save_replacement(host, replacement, existed);
    }
    storage_write write = {.action = STORAGE_DELETE};
    return write_and_wait(host, host->world, &write);
}
