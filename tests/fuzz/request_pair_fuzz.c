/* Fuzzes the shapes and the pair queries. The input is a request's body, and goes to each of them.
 */
#include "tests/fuzz/request_check.h"

#include <math.h>

static void check_normal(const json_t *reply, const char *key) {
    const json_t *normal = json_object_get(reply, key);
    double squared = 0;
    for (size_t i = 0; i < json_array_size(normal); i++) {
        squared += pow(json_number_value(json_array_get(normal, i)), 2);
    }
    require(!json_is_array(normal) || fabs(squared - 1) < 1e-9, "a normal is unit");
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const char *const targets[] = {"/v1/contact", "/v1/collide",   "/v1/sweep",
                                          "/v1/raycast", "/v1/intersect", "/v1/batch"};
    static api_service *service;
    service = service ? service : open_service();
    unsigned status = 0;
    for (size_t i = 0; i < sizeof targets / sizeof *targets && status != 400; i++) {
        checked_reply reply = send_bytes(service, "POST", targets[i], data, size);
        check_normal(reply.json, "normal");
        check_normal(reply.json, "normal_a");
        check_normal(reply.json, "normal_b");
        status = reply.status;
        json_decref(reply.json);
    }
    return 0;
}
