/* Fuzzes a world's document. One that is accepted must come back as it went, and take a tick. */
#include "tests/fuzz/request_check.h"

#include <stdlib.h>
#include <string.h>

static const char WORLD[] = "/v1/worlds/w";
static const char TICK[] =
    "{\"time\":1e15,\"queries\":[{\"op\":\"pairs\",\"contacts\":true,\"triggers\":true},"
    "{\"op\":\"contact\",\"body\":\"a\",\"max_distance\":9},"
    "{\"op\":\"intersect\",\"a\":\"a\",\"b\":\"b\",\"dt\":1}]}";

/* Next to a byte that is not UTF-8, a long integer is quoted unless an earlier one was met. */
static void drop_uncertain_wording(json_t *problem) {
    const char *detail = json_string_value(json_object_get(problem, "detail"));
    if (detail && strstr(detail, "unable to decode")) {
        json_object_del(problem, "detail");
    }
}

/* A batch is parsed whole, and a world one body at a time. */
static void check_same_fault(api_service *service, const uint8_t *data, size_t size,
                             const checked_reply *put) {
    checked_reply whole = send_bytes(service, "POST", "/v1/batch", data, size);
    drop_uncertain_wording(whole.json);
    drop_uncertain_wording(put->json);
    require((put->status != 400 && whole.status != 400) || json_equal(put->json, whole.json),
            "a world is malformed just as any other document would be");
    json_decref(whole.json);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    api_service *service = open_service();
    checked_reply put = send_bytes(service, "PUT", WORLD, data, size);
    check_same_fault(service, data, size, &put);
    json_decref(put.json);
    if (put.status == 201) {
        check_round_trip(service);
        json_decref(send_bytes(service, "POST", "/v1/worlds/w/tick", TICK, sizeof TICK - 1).json);
    }
    api_service_destroy(service);
    return 0;
}
