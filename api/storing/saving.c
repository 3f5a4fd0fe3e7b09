/* Turns changes of worlds into writes, and keeps each world's note of what storage holds. */
#include "api/storing/saving.h"

#include "api/hosting/service.h"
#include "api/hosting/summaries.h"
#include "api/storing/lease.h"
#include "api/storing/storage_problems.h"
#include "api/storing/world_format.h"

#include <stdlib.h>

/* A log may outgrow its snapshot by this much, so that small worlds are seldom compacted. */
enum { LOG_SLACK = 256 * 1024 };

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
    bool whole = summary.state == BUFFER_OK && (same_meshes || meshes);
    storage_status status = whole ? storage->write(storage, write) : STORAGE_FAILED;
    free(summary.bytes);
    free(meshes);
    return status;
}

static storage_status write_world(api_storage *storage, hosted_world *world, storage_write *write) {
    stored_place *place = &world->place;
    write->kind = ITEM_WORLD;
    write->name = world->entry.name.text;
    write->version = place->version;
    double asked = lease_clock();
    storage_status status =
        storage->shared ? write_shared(storage, world, write) : storage->write(storage, write);
    if (status == STORAGE_OK) {
        place->version = write->version;
        place->size = write->start + write->size;
        place->in_doubt = false;
        place->lease_end = asked + GRANTED_MILLISECONDS / 1e3;
    } else if (status == STORAGE_IN_DOUBT) {
        place->in_doubt = true;
    } else if (status == STORAGE_STALE) {
        place->lease_end = 0;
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
    storage_write write = {.action = world->place.in_doubt ? STORAGE_RECOVER : STORAGE_APPEND,
                           .start = world->place.size};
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
    if (world->durable) {
        encode_change(&encoded, world->core, &host->events);
    }
    storage_write write = {.action = STORAGE_APPEND, .start = world->place.size};
    return write_and_free(host, world, &write, &encoded);
}

void plan_compaction(hosted_world *world, size_t snapshot_size) {
    world->place.compact_at = 2 * snapshot_size + LOG_SLACK;
    world->place.planned_bodies = col_world_body_count(world->core);
}

static bool compaction_is_due(const hosted_world *world) {
    const stored_place *place = &world->place;
    bool has_shrunk = col_world_body_count(world->core) < place->planned_bodies / 2;
    return place->size >= place->compact_at || (has_shrunk && place->size > LOG_SLACK);
}

void compact_if_due(host_context *host) {
    hosted_world *world = host->world;
    if (!is_stored(host->service, world) || !compaction_is_due(world)) {
        return;
    }
    byte_buffer encoded = {.limit = SIZE_MAX};
    encode_world(&encoded, world);
    storage_write write = {STORAGE_REWRITE, .bytes = encoded.bytes, .size = encoded.size};
    if (encoded.state == BUFFER_OK) {
        write_world(host->service->storage, world, &write);
    }
    free(encoded.bytes);
    /* After a failure the log is still whole, and is left to grow before the next try. */
    plan_compaction(world, world->place.size);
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
    plan_compaction(replacement, encoded.size);
    storage_write write = {.action = action_to_replace(host)};
    if (write.action == STORAGE_REWRITE) {
        replacement->place.version = host->world->place.version;
        write.existed = true;
    }
    bool saved = write_and_free(host, replacement, &write, &encoded);
    if (service_is_shared(host->service)) {
        *existed = write.existed;
    }
    if (host->world && replacement->place.in_doubt) {
        host->world->place.in_doubt = true;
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
