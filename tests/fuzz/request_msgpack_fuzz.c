/*
 * Fuzzes MessagePack. The input is a request's body. Whatever is accepted as a body of a world must
 * come back in MessagePack as something that is accepted again, and means the same.
 */
#include "tests/fuzz/request_check.h"

static const char BODY[] = "/v1/worlds/w/bodies/b";

static void check_packed_body(api_service *service, json_t *wanted) {
    api_request request = {.method = "GET", .target = BODY, .accept = "application/msgpack"};
    api_reply packed = {0};
    api_handle(service, &request, API_PATIENT, &packed);
    require(packed.status == 200, "a body can be read");
    checked_reply again = send_bytes(service, "PUT", BODY, packed.body, packed.body_size);
    require(again.status == 200, "a packed body is taken back");
    require(json_equal(json_object_get(again.json, "data"), json_object_get(wanted, "data")) ||
                !json_object_get(wanted, "data"),
            "its data is the same");
    json_decref(again.json);
    free(packed.body);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static api_service *service;
    service = service ? service : open_service();
    checked_reply batch = send_bytes(service, "POST", "/v1/batch", data, size);
    json_decref(batch.json);
    if (batch.status == 400) {
        return 0;
    }
    furnish(service, 3);
    checked_reply put = send_bytes(service, "PUT", BODY, data, size);
    if (put.status < 300) {
        check_packed_body(service, put.json);
    }
    json_decref(put.json);
    json_decref(send_bytes(service, "POST", "/v1/worlds/w/tick", data, size).json);
    return 0;
}
