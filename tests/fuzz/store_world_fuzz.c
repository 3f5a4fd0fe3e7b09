/* Reads any bytes as a stored world. One that loads must tick, and load again once it is stored. */
#include "api/storing/world_format.h"
#include "api/storing/world_replay.h"
#include "tests/fuzz/fuzz.h"
#include "tests/fuzz/stored_bytes.h"

#include <stdlib.h>
#include <string.h>

static api_reply ask(api_service *service, const char *method, const char *target,
                     const char *body) {
    api_request request = {method, target, .body = body, .body_size = strlen(body)};
    api_reply reply;
    api_handle(service, &request, API_PATIENT, &reply);
    return reply;
}

/* It has the mesh that the seeds name. */
static api_service *the_service(void) {
    static api_service *service;
    if (!service) {
        api_limits limits = api_limits_default();
        service = api_service_create(&limits);
        free(ask(service, "PUT", "/v1/meshes/floor", "v 0 0 0\nv 1 0 0\nv 0 0 1\nf 1 2 3\n").body);
    }
    return service;
}

static void sense(col_world *core) {
    col_world_options now = col_world_describe(core);
    col_work work = {100000, never_refill, NULL};
    col_events events = {0};
    if (now.tick < INT64_MAX && col_world_begin_tick(core, now.tick + 1, now.time) == COL_OK) {
        col_world_sense(core, &work, &events);
        col_world_commit(core);
    }
    col_free(events.items);
}

/* Gives no bytes if these are refused. */
static byte_buffer store_again(const char *bytes, size_t size) {
    request_budget budget = budget_without_limits();
    host_context host = {.service = the_service(), .budget = &budget};
    byte_buffer again = {.limit = SIZE_MAX};
    hosted_world *world = NULL;
    item_reader in;
    open_stored_bytes(&in, bytes, size);
    bool replayed = replay_world(&host, "w", &in, &world);
    item_reader_close(&in);
    if (replayed) {
        encode_world(&again, world);
        sense(world->core);
        hosted_world_release(world);
    }
    return again;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    byte_buffer first = store_again((const char *)data, size);
    if (first.size > 0) {
        byte_buffer second = store_again(first.bytes, first.size);
        if (second.size == 0) {
            abort();
        }
        free(second.bytes);
    }
    free(first.bytes);
    return 0;
}
