/* Fails each allocation of a map's upload in turn, and then each of its arena's. */
#include "tests/unit/api/api_support.h"
#include "tests/unit/failing_allocations.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LARGEST_MAP = 8192, ARENA_STEP = 264 };

static const char *const maps[] = {
    "tests/fuzz/seeds/map_tmx/cells.tmx",
    "tests/fuzz/seeds/map_tmx/objects.tmx",
    "tests/fuzz/seeds/map_json/all.tmj",
    "tests/fuzz/seeds/map_zip/mixed.zip",
};

static api_request request_for(const char *path, char *bytes) {
    FILE *file = fopen(path, "rb");
    assert_non_null(file);
    size_t size = fread(bytes, 1, LARGEST_MAP, file);
    fclose(file);
    return (api_request){.method = "PUT",
                         .target = "/v1/worlds/w/map?solid=a&one_way=b",
                         .body = bytes,
                         .body_size = size};
}

static unsigned status_of(api_service *service, const api_request *request) {
    api_reply reply = {0};
    api_handle(service, request, API_PATIENT, &reply);
    free(reply.body);
    return reply.status;
}

/* A failure that went unnoticed would leave something out of the world. */
static void expect_whole_world(api_service *service, api_request request) {
    answer got = ask(service, "GET /v1/worlds/w", NULL);
    request.limits = NULL;
    assert_int_equal(status_of(service, &request), 200);
    answer wanted = ask(service, "GET /v1/worlds/w", NULL);
    assert_string_equal(strstr(got.body, "\"bodies\""), strstr(wanted.body, "\"bodies\""));
    expect_answer(ask(service, "DELETE /v1/worlds/w", NULL), 204, "");
}

static void every_allocation_may_fail(void **state) {
    char bytes[LARGEST_MAP];
    for (size_t i = 0; i < sizeof maps / sizeof *maps; i++) {
        api_request request = request_for(maps[i], bytes);
        unsigned status = 503;
        for (size_t allowed = 0; status == 503; allowed++) {
            fail_allocations_after(allowed);
            status = status_of(*state, &request);
            assert_true(stop_failing_allocations() || status == 201);
        }
        assert_int_equal(status, 201);
        expect_whole_world(*state, request);
    }
}

static void the_arena_may_run_out_anywhere(void **state) {
    char bytes[LARGEST_MAP];
    for (size_t i = 0; i < sizeof maps / sizeof *maps; i++) {
        api_limits limits = api_limits_default();
        api_request request = request_for(maps[i], bytes);
        request.limits = &limits;
        unsigned status = 413;
        for (limits.request_memory = 0; status == 413 || status == 422;) {
            assert_in_range(limits.request_memory += ARENA_STEP, 0, 1 << 20);
            status = status_of(*state, &request);
        }
        assert_int_equal(status, 201);
        expect_whole_world(*state, request);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SERVICE_TEST(every_allocation_may_fail),
        SERVICE_TEST(the_arena_may_run_out_anywhere),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
