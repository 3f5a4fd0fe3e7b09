/* A recording keeps to its world's share of memory, and a lack of memory costs only the recording.
 */
#include "api/hosting/hosted_world.h"
#include "api/hosting/service.h"
#include "tests/unit/api/api_support.h"
#include "tests/unit/failing_allocations.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define BALL "'shape':{'type':'sphere','radius':1}"
#define TICK "POST /v1/worlds/w/tick"

enum { CAPACITY = 2 << 20, CROWD = 1000 };

/* It adds nothing to the world, and much to its recording. */
static answer send_long_tick(api_service *service, int time) {
    char head[64];
    char item[64];
    snprintf(head, sizeof head, "{'time':%d,'remove':[", time);
    snprintf(item, sizeof item, "'%%zu is nobody at %d'", time);
    char *body = repeated(head, item, 2 * (size_t)CROWD, "]}");
    answer got = ask(service, TICK, body);
    free(body);
    return got;
}

static api_download *begin_download(api_service *service) {
    api_reply reply;
    api_handle(service, &(api_request){.method = "GET", .target = "/v1/worlds/w/recording"},
               API_PATIENT, &reply);
    free(reply.body);
    return reply.download;
}

/* The file's size, or 0 if it failed. */
static size_t finish_download(api_download *download) {
    size_t total = 0;
    bool going = download != NULL;
    for (size_t size = 1; going && size > 0; total += size) {
        const char *bytes = NULL;
        going = api_download_next(download, &bytes, &size);
    }
    api_download_close(download);
    return going ? total : 0;
}

static void it_fills_before_its_world_is_refused_anything(void **state) {
    api_service *service = *state;
    service->held.capacity = CAPACITY;
    expect_answer(ask(service, "PUT /v1/worlds/w", "{'record':true}"), 201, "'recording':'on'");
    for (int time = 0; time < 300; time++) {
        expect_answer(send_long_tick(service, time), 200, "tick");
    }
    expect_answer(ask(service, "GET /v1/worlds", NULL), 200, "'recording':'full'");
    assert_in_range(service->held.present, CAPACITY / 3, CAPACITY * 2 / 3);
    expect_answer(ask(service, "PUT /v1/worlds/w/bodies/a", "{" BALL "}"), 201, "sphere");
    expect_answer(ask(service, "PUT /v1/worlds/other", "{}"), 201, "instance");
}

static void it_is_counted_until_its_last_download_ends(void **state) {
    api_service *service = *state;
    expect_answer(ask(service, "PUT /v1/worlds/w", "{'record':true}"), 201, "instance");
    expect_answer(send_long_tick(service, 1), 200, "tick");
    size_t size = finish_download(begin_download(service));
    api_download *download = begin_download(service);
    expect_answer(send_long_tick(service, 2), 200, "tick");
    expect_answer(ask(service, "DELETE /v1/worlds/w", NULL), 204, "");
    assert_true(service->held.present > 0);
    assert_int_equal(finish_download(download), size);
    assert_int_equal(service->held.present, 0);
}

static void put_recorded_level(api_service *service) {
    ask(service, "PUT /v1/meshes/m", "v 0 0 0\nv 1 0 0\nv 0 0 1\nf 1 2 3\n");
    ask(service, "PUT /v1/worlds/w",
        "{'record':true,'bodies':[{'id':'m','shape':{'type':'mesh','mesh':'m'}}]}");
}

static void a_change_is_recorded_whole_or_the_recording_says_full(void **state) {
    api_service *service = *state;
    char *tick = repeated("{'time':1,'remove':[", "'%zu is nobody'", 6 * (size_t)CROWD, "]}");
    size_t times_full = 0;
    bool was_short = true;
    for (size_t allowed = 0; was_short; allowed++) {
        put_recorded_level(service);
        size_t before = finish_download(begin_download(service));
        fail_allocations_after(allowed);
        bool is_taken = ask(service, TICK, tick).status == 200;
        was_short = stop_failing_allocations();
        bool is_full = strstr(ask(service, "GET /v1/worlds", NULL).body, "full") != NULL;
        times_full += is_full;
        assert_int_equal(finish_download(begin_download(service)) > before, is_taken && !is_full);
    }
    free(tick);
    assert_true(times_full > 1);
}

static void a_download_is_whole_or_fails(void **state) {
    api_service *service = *state;
    put_recorded_level(service);
    expect_answer(send_long_tick(service, 1), 200, "tick");
    size_t whole = finish_download(begin_download(service));
    bool was_short = true;
    for (size_t allowed = 0; was_short; allowed++) {
        fail_allocations_after(allowed);
        size_t size = finish_download(begin_download(service));
        was_short = stop_failing_allocations();
        assert_int_equal(size, was_short ? 0 : whole);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SERVICE_TEST(it_fills_before_its_world_is_refused_anything),
        SERVICE_TEST(it_is_counted_until_its_last_download_ends),
        SERVICE_TEST(a_change_is_recorded_whole_or_the_recording_says_full),
        SERVICE_TEST(a_download_is_whole_or_fails),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
