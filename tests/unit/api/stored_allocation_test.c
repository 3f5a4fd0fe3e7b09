/* A world's stored bytes: how few a move takes, that all bits come back, and failing allocations.
 */
#include "api/hosting/hosted_world.h"
#include "api/hosting/service.h"
#include "tests/unit/api/api_support.h"
#include "tests/unit/api/memory_storage.h"
#include "tests/unit/failing_allocations.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define HULL "{'type':'hull','points':[[0,0,0],[1,0,0],[0,1,0]]}"
#define WORLD                                                                                      \
    "{'bodies':[{'id':'player','shape':" HULL ",'position':[-0.0,0,0],'mover':{'max_speed':5}},"   \
    "{'id':'zone','shape':{'type':'sphere','radius':9},'trigger':true}]}"
#define MOVE "{'time':1,'moves':[{'body':'player','motion':[0.1,0,0]}]}"

#define PUSH                                                                                       \
    "{'tick':9,'time':2,'upsert':[{'id':'player','push':{'velocity':[9,9,0],'seconds':1}}]}"

static int set_up(void **state) {
    *state = create_stored_service();
    return 0;
}

static void a_move_takes_a_few_dozen_bytes(void **state) {
    expect_answer(ask(*state, "PUT /v1/worlds/w", WORLD), 201, "");
    expect_answer(ask(*state, "POST /v1/worlds/w/tick", MOVE), 200, "enter");
    size_t before = stored.end;
    expect_answer(ask(*state, "POST /v1/worlds/w/tick", MOVE), 200, "");
    assert_int_equal(stored.end - before, 17 + 33); /* the clock, and the pose */
}

static void minus_zero_comes_back(void **state) {
    expect_answer(ask(*state, "PUT /v1/worlds/w", WORLD), 201, "");
    *state = restart_service(*state);
    hosted_world *world = (hosted_world *)registry_acquire(&((api_service *)*state)->worlds, "w");
    col_body body;
    assert_int_equal(col_world_get(world->core, "player", &body), COL_OK);
    assert_true(signbit(body.position.x) && !signbit(body.position.y));
    hosted_world_release(world);
}

static void fail_until_stored(api_service *service, const char *line, const char *body) {
    size_t before = stored.end;
    for (size_t allowed = 0; stored.end == before; allowed++) {
        fail_allocations_after(allowed);
        answer got = ask(service, line, body);
        stop_failing_allocations();
        assert_int_equal(got.status / 100, stored.end == before ? 5 : 2);
    }
}

static void without_memory_a_write_is_both_stored_and_acknowledged_or_neither(void **state) {
    fail_until_stored(*state, "PUT /v1/worlds/w", WORLD);
    fail_until_stored(*state, "POST /v1/worlds/w/tick", MOVE);
    expect_answer(ask(*state, "GET /v1/worlds/w", NULL), 200, "'tick':1,");
}

static void without_memory_a_restatement_loses_nothing(void **state) {
    char item[4096];
    snprintf(item, sizeof item, "{'id':%%zu,'shape':{'type':'point'},'data':'%3000s'}", "");
    char *tick = repeated("{'time':1,'upsert':[", item, 100, "]}");
    expect_answer(ask(*state, "PUT /v1/worlds/w", "{'history':0}"), 201, "");
    expect_answer(ask(*state, "POST /v1/worlds/w/tick", tick), 200, "");
    while (stored.trims == 0) {
        fail_until_stored(*state, "POST /v1/worlds/w/tick", "{'time':1}");
    }
    free(tick);
    *state = restart_service(*state);
    expect_answer(ask(*state, "GET /v1/worlds", NULL), 200, "'body_count':100");
}

static void a_lack_of_memory_is_not_taken_for_damage(void **state) {
    expect_answer(ask(*state, "PUT /v1/worlds/w", WORLD), 201, "");
    expect_answer(ask(*state, "POST /v1/worlds/w/tick", MOVE), 200, "enter");
    expect_answer(ask(*state, "POST /v1/worlds/w/tick", PUSH), 200, "");
    api_service *loaded = NULL;
    for (size_t allowed = 1; !loaded; allowed++) { /* the first is the service's own */
        char why[512] = "";
        fail_allocations_after(allowed);
        loaded = load_stored_service(why, sizeof why);
        stop_failing_allocations();
        assert_true(loaded || (strstr(why, "memory") && !strstr(why, "damaged")));
    }
    expect_answer(ask(loaded, "GET /v1/worlds", NULL), 200, "'body_count':2");
    api_service_destroy(loaded);
}

#define STORED_TEST(test) cmocka_unit_test_setup_teardown(test, set_up, destroy_service)

int main(void) {
    const struct CMUnitTest tests[] = {
        STORED_TEST(a_move_takes_a_few_dozen_bytes),
        STORED_TEST(minus_zero_comes_back),
        STORED_TEST(without_memory_a_write_is_both_stored_and_acknowledged_or_neither),
        STORED_TEST(without_memory_a_restatement_loses_nothing),
        STORED_TEST(a_lack_of_memory_is_not_taken_for_damage),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
