/* A read ends wherever `read_size` says, so entries are cut at every kind of place. */
#include "tests/unit/api/memory_storage.h"

#include "tests/unit/api/api_support.h"

#include <string.h>

memory_storage stored;
static char bytes[64 * 1024 * 1024];

static storage_status write_world(api_storage *storage, storage_write *write) {
    (void)storage;
    if (stored.refuses_writes) {
        return STORAGE_FAILED;
    }
    if (write->action == STORAGE_TRIM) {
        assert_in_range(write->start, stored.first + 1, stored.end - 1);
        memset(bytes + stored.first, 0, write->start - stored.first);
        stored.first = write->start;
        stored.trims++;
        return STORAGE_OK;
    }
    if (write->action != STORAGE_APPEND) {
        stored.first = 0;
        stored.end = 0;
    } else if (write->size > stored.largest_append) {
        stored.largest_append = write->size;
    }
    assert_int_equal(write->start, stored.end);
    assert_in_range(stored.end + write->size, 0, sizeof bytes);
    if (write->size > 0) {
        memcpy(bytes + stored.end, write->bytes, write->size);
    }
    stored.end += write->size;
    stored.idle_seconds = write->idle_seconds;
    return STORAGE_OK;
}

static storage_status open_world(api_storage *storage, item_kind kind, const char *name,
                                 storage_item *item) {
    (void)storage;
    (void)name;
    *item = (storage_item){kind, 1, stored.first, stored.end, stored.idle_seconds};
    return STORAGE_OK;
}

static storage_status read_world(api_storage *storage, const storage_item *item, size_t start,
                                 byte_buffer *out) {
    (void)storage;
    size_t left = item->end - start;
    buffer_append(out, bytes + start, left < stored.read_size ? left : stored.read_size);
    return STORAGE_OK;
}

static storage_status list_items(api_storage *storage, const storage_query *query) {
    (void)storage;
    if (query->kind == ITEM_WORLD && stored.end > 0) {
        query->visit(query->context, &(storage_listing){.name = "w"});
    }
    return STORAGE_OK;
}

api_service *load_stored_service(char *why, size_t why_size) {
    api_limits limits = api_limits_default();
    api_service *service = api_service_create(&limits);
    if (service && !api_service_attach(service, &stored.calls, why, why_size)) {
        api_service_destroy(service);
        return NULL;
    }
    return service;
}

api_service *restart_service(api_service *ended) {
    api_service_destroy(ended);
    char why[512] = "";
    api_service *service = load_stored_service(why, sizeof why);
    if (!service) {
        fail_msg("%s", why);
    }
    return service;
}

api_service *create_stored_service(void) {
    stored = (memory_storage){
        .calls = {.write = write_world, .open = open_world, .read = read_world, .list = list_items},
        .read_size = 4096};
    return restart_service(NULL);
}
