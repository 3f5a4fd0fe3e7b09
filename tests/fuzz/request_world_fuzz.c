/* Fuzzes a world's document. One that is accepted must come back as it went, and take a tick. */
#include "tests/fuzz/request_check.h"

#include <stdlib.h>
#include <string.h>

static const char WORLD[] = "/v1/worlds/w";
static const char TICK[] =
    "{\"time\":1e15,\"queries\":[{\"op\":\"pairs\",\"contacts\":true,\"triggers\":true},"
    "{\"op\":\"contact\",\"body\":\"a\",\"max_distance\":9},"
    "{\"op\":\"intersect\",\"a\":\"a\",\"b\":\"b\",\"dt\":1}]}";

static json_t *get_world(api_service *service) {
    json_t *world = send_text(service, "GET", WORLD, "");
    json_object_del(world, "instance");
    return world;
}

/* It is the reply's own bytes that go back, since jansson would respell the numbers. */
static void check_round_trip(api_service *service) {
    api_reply document;
    api_handle(service, &(api_request){.method = "GET", .target = WORLD}, API_PATIENT, &document);
    json_t *before = get_world(service);
    checked_reply put = send_bytes(service, "PUT", WORLD, document.body, document.body_size);
    require(put.status == 200, "PUT takes back what GET gave");
    json_t *after = get_world(service);
    require(json_equal(before, after), "a world's document is unchanged by a round trip");
    json_decref(before);
    json_decref(after);
    json_decref(put.json);
    free(document.body);
}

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
