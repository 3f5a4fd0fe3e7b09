/* The limits are low, so that inputs of a fuzzer's size can reach them. */
#include "tests/fuzz/map_check.h"

#include "tests/fuzz/request_check.h"

#define WORLD "/v1/worlds/w"

static const char RAY[] = "{\"origin\":[-50,-40],\"direction\":[1,1],\"all\":true}";

static api_service *open_small_service(void) {
    api_limits limits = api_limits_default();
    limits.mesh_bytes = 1 << 20;
    limits.mesh_triangles = 20000;
    limits.batch_items = 10;
    limits.hull_points = 100;
    limits.world_bodies = 30;
    limits.request_memory = 32 << 20;
    limits.work_seconds = 1;
    api_service *service = api_service_create(&limits);
    require(service != NULL, "there is memory");
    return service;
}

int check_map(const uint8_t *data, size_t size) {
    api_service *service = open_small_service();
    checked_reply put = send_bytes(service, "PUT", WORLD "/map?solid=a&one_way=b", data, size);
    json_decref(put.json);
    if (put.status == 201) {
        json_decref(send_bytes(service, "POST", WORLD "/raycast", RAY, sizeof RAY - 1).json);
        check_round_trip(service);
    }
    api_service_destroy(service);
    return 0;
}
