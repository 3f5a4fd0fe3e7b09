/* Quick calls decline without a trace, and every call keeps to its limits on work and memory. */
#include "api/hosting/hosted_world.h"
#include "api/hosting/service.h"
#include "tests/unit/api/api_support.h"

#include <stdlib.h>
#include <string.h>

#define BALL "{'id':%zu,'shape':{'type':'sphere','radius':1}}"
#define PAIRS "{'op':'pairs'}"

/* All the bodies overlap, so `pairs` is much work for a small request. */
static void put_crowd(api_service *service, size_t count) {
    char *world = repeated("{'bodies':[", BALL, count, "]}");
    expect_answer(ask(service, "PUT /v1/worlds/w", world), 201, "instance");
    free(world);
}

static void small_requests_are_answered_quickly(void **state) {
    expect_answer(ask_at(API_QUICK, *state, "PUT /v1/worlds/w", "{}"), 201, "instance");
    expect_answer(ask_at(API_QUICK, *state, "POST /v1/worlds/w/tick", "{'time':1}"), 200,
                  "'tick':1");
    expect_answer(ask_at(API_QUICK, *state, "POST /v1/contact", "{"), 400, "malformed_json");
}

static void big_requests_and_replies_are_declined(void **state) {
    char *world = repeated("{'bodies':[", BALL, 2000, "]}");
    assert_int_equal(ask_at(API_QUICK, *state, "PUT /v1/worlds/w", world).status, DECLINED);
    assert_int_equal(ask(*state, "PUT /v1/worlds/w", world).status, 201);
    free(world);
    assert_int_equal(ask_at(API_QUICK, *state, "PUT /v1/meshes/m", "v").status, DECLINED);
    assert_int_equal(ask_at(API_QUICK, *state, "GET /v1/worlds/w", NULL).status, DECLINED);
    assert_int_equal(ask_at(API_QUICK, *state, "PUT /v1/worlds/w", "{}").status, DECLINED);
    assert_int_equal(ask_at(API_QUICK, *state, "DELETE /v1/worlds/w", NULL).status, DECLINED);
    expect_answer(ask(*state, "GET /v1/worlds", NULL), 200, "'body_count':2000");
}

static void a_declined_tick_leaves_no_trace(void **state) {
    const char *tick = "{'tick':1,'time':1,'remove':[0],'queries':[" PAIRS "]}";
    put_crowd(*state, 300);
    assert_int_equal(ask_at(API_QUICK, *state, "POST /v1/worlds/w/tick", tick).status, DECLINED);
    expect_answer(ask(*state, "GET /v1/worlds/w", NULL), 200, "'time':0,'tick':0");
    expect_answer(ask(*state, "GET /v1/worlds/w/bodies/0", NULL), 200, "sphere");
    expect_answer(ask(*state, "POST /v1/worlds/w/tick", tick), 200, "[{'a':'1','b':'10'}");
}

static void a_busy_world_is_declined_and_holds_up_nothing_else(void **state) {
    api_service *service = *state;
    put_crowd(service, 1);
    expect_answer(ask(service, "PUT /v1/worlds/other", "{}"), 201, "instance");
    hosted_world *world = (hosted_world *)registry_acquire(&service->worlds, "w");
    pthread_rwlock_wrlock(&world->lock);
    assert_int_equal(ask_at(API_QUICK, service, "GET /v1/worlds/w", NULL).status, DECLINED);
    assert_int_equal(ask_at(API_QUICK, service, "PUT /v1/worlds/w", "{}").status, DECLINED);
    assert_int_equal(ask_at(API_QUICK, service, "GET /v1/worlds/other", NULL).status, 200);
    expect_answer(ask_at(API_QUICK, service, "GET /v1/worlds", NULL), 200, "'body_count':1");
    pthread_rwlock_unlock(&world->lock);
    hosted_world_release(world);
}

/* A mover beside a wall that is one triangle many times over, so that no tree can thin it out. */
static void put_thicket(api_service *service) {
    char *mesh =
        repeated("{'vertices':[1,-9,-9,1,9,-9,1,0,9],'triangles':[", "0,1,2", 300000, "]}");
    expect_answer(ask(service, "PUT /v1/meshes/m", mesh), 201, "'triangles':300000");
    free(mesh);
    expect_answer(
        ask(service, "PUT /v1/worlds/w",
            "{'gravity':[0,0,0],'bodies':[{'id':'wall','shape':{'type':'mesh','mesh':'m'}},"
            "{'id':'p','shape':{'type':'sphere','radius':0.5},'mover':{'max_speed':9}}]}"),
        201, "instance");
}

static void a_costly_move_fails_alone_and_only_by_its_own_limit(void **state) {
    const char *tick =
        "{'time':1,'moves':[{'body':'p','motion':[2,0,0]},{'body':'p','to':[-1,0,0]}]}";
    put_thicket(*state);
    assert_int_equal(ask_at(API_QUICK, *state, "POST /v1/worlds/w/tick", tick).status, DECLINED);
    answer got = ask(*state, "POST /v1/worlds/w/tick", tick);
    expect_answer(got, 200, "'code':'too_complex','detail':'`moves[0]` needs more work");
    expect_answer(got, 200, "'accepted':true,'reason':null,'position':[-1,0,0]");
}

static void running_out_of_time_fails_the_whole_request(void **state) {
    api_service *service = *state;
    put_crowd(service, 300);
    service->limits.work_seconds = 0;
    expect_answer(ask(service, "POST /v1/worlds/w/batch", "{'queries':[" PAIRS "]}"), 422,
                  "too_complex");
    expect_answer(ask(service, "POST /v1/worlds/w/tick", "{'time':1,'queries':[" PAIRS "]}"), 422,
                  "too_complex");
    expect_answer(ask(service, "GET /v1/worlds", NULL), 200, "'time':0,'tick':0");
}

static void a_reply_may_not_outgrow_the_working_memory(void **state) {
    api_service *service = *state;
    put_crowd(service, 300);
    service->limits.request_memory = 100000;
    expect_answer(ask(service, "POST /v1/worlds/w/pairs", "{}"), 422, "The reply would pass");
}

/* Long tokens make the limit fall, at some size, just as jansson's lexer grows its buffer. */
static void the_working_memory_may_run_out_anywhere_in_the_json(void **state) {
    api_service *service = *state;
    char mesh[1024] = "{'vertices':[0,0,0,1,0,0,0,1,0.";
    memset(mesh + strlen(mesh), '1', 600);
    strncat(mesh, "],'triangles':[0,1,2]}", sizeof mesh - strlen(mesh) - 1);
    for (size_t limit = 64; limit < 2400; limit += 16) {
        service->limits.request_memory = limit;
        expect_answer(ask(service, "POST /v1/contact", mesh), 413, "working memory");
        assert_in_range(ask(service, "PUT /v1/meshes/m", mesh).status, 413, 422);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SERVICE_TEST(small_requests_are_answered_quickly),
        SERVICE_TEST(big_requests_and_replies_are_declined),
        SERVICE_TEST(a_declined_tick_leaves_no_trace),
        SERVICE_TEST(a_busy_world_is_declined_and_holds_up_nothing_else),
        SERVICE_TEST(a_costly_move_fails_alone_and_only_by_its_own_limit),
        SERVICE_TEST(running_out_of_time_fails_the_whole_request),
        SERVICE_TEST(a_reply_may_not_outgrow_the_working_memory),
        SERVICE_TEST(the_working_memory_may_run_out_anywhere_in_the_json),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
