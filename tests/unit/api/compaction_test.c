/* How large a world's writes and its log become, and what maintenance does to a world that is idle.
 */
#include "api/hosting/hosted_world.h"
#include "api/hosting/service.h"
#include "tests/unit/api/api_support.h"
#include "tests/unit/api/memory_storage.h"

#include <stdio.h>
#include <stdlib.h>

#define POINT "{'id':%zu,'shape':{'type':'point'}}"

enum { KIB = 1024, CROWD = 10000 };

static int set_up(void **state) {
    *state = create_stored_service();
    return 0;
}

static void send_list(api_service *service, const char *line, const char *head, const char *item,
                      size_t count) {
    char *body = repeated(head, item, count, "]}");
    assert_in_range(ask(service, line, body).status, 200, 201);
    free(body);
}

static void put_crowd(api_service *service, const char *head) {
    send_list(service, "PUT /v1/worlds/w", head, POINT, CROWD);
}

/* It writes about 8 KiB. */
static void tick(api_service *service, double time) {
    static unsigned ticks;
    char head[64];
    char item[64];
    snprintf(head, sizeof head, "{'time':%.17g,'upsert':[", time);
    snprintf(item, sizeof item, "{'id':%%zu,'position':[%u,0,0]}", ++ticks);
    send_list(service, "POST /v1/worlds/w/tick", head, item, 256);
}

static void pass_idle_time(api_service *service, double seconds) {
    hosted_world *world = (hosted_world *)registry_acquire(&service->worlds, "w");
    world->changed_at = world->changed_at - seconds;
    hosted_world_release(world);
}

static void maintain_until_trimmed(api_service *service) {
    size_t before = stored.trims;
    for (int i = 0; i < 1000 && stored.trims == before; i++) {
        api_service_maintain(service);
    }
    assert_int_equal(stored.trims, before + 1);
}

static void expect_bounded_log(api_service **service, double seconds_per_tick) {
    put_crowd(*service, "{'bodies':[");
    tick(*service, 1);
    size_t world_size = stored.end;
    for (int i = 0; stored.trims < 3; i++) {
        tick(*service, 1 + i * seconds_per_tick);
        assert_in_range(stored.end - stored.first, 0, 5 * world_size + 1500 * KIB);
    }
    assert_in_range(stored.largest_append, 0, 56 * KIB);
    *service = restart_service(*service);
    expect_answer(ask(*service, "GET /v1/worlds", NULL), 200, "'body_count':10000");
}

static void no_tick_writes_much_of_the_world_and_the_log_stays_bounded(void **state) {
    expect_bounded_log((api_service **)state, 0.05);
}

static void the_log_stays_bounded_while_time_stands_still(void **state) {
    expect_bounded_log((api_service **)state, 0);
}

static void occupants_are_restated_in_slices_and_not_sensed_again(void **state) {
    put_crowd(*state, "{'bodies':[{'id':'a zone that holds them all','trigger':true,"
                      "'shape':{'type':'sphere','radius':1e6}},");
    tick(*state, 1);
    tick(*state, 1);
    stored.largest_append = 0;
    for (int time = 2; stored.trims < 2; time++) {
        tick(*state, time);
    }
    assert_in_range(stored.largest_append, 0, 56 * KIB);
    *state = restart_service(*state);
    hosted_world *world = (hosted_world *)registry_acquire(&((api_service *)*state)->worlds, "w");
    col_pairs occupants = {0};
    col_events events = {0};
    col_work little = {CROWD, never_refill, NULL};
    assert_int_equal(col_world_occupants(world->core, &occupants), COL_OK);
    assert_int_equal(occupants.count, CROWD);
    assert_int_equal(col_world_begin_tick(world->core, 1000000, 1e6), COL_OK);
    assert_int_equal(col_world_sense(world->core, &little, &events), COL_OK);
    col_world_rollback(world->core);
    col_free(occupants.items);
    col_free(events.items);
    hosted_world_release(world);
}

static void a_past_that_lacks_bodies_is_not_offered(void **state) {
    put_crowd(*state, "{'history':1000,'bodies':[");
    int time = 0;
    while (stored.trims == 0) {
        tick(*state, ++time);
    }
    *state = restart_service(*state);
    char query[128];
    const char *format = "{'at':%d,'shape':{'type':'sphere','radius':1}}";
    snprintf(query, sizeof query, format, time - 2);
    expect_answer(ask(*state, "POST /v1/worlds/w/collide", query), 200, "'1000'");
    snprintf(query, sizeof query, format, time - 3);
    expect_answer(ask(*state, "POST /v1/worlds/w/collide", query), 422, "/at");
}

static void a_log_that_begins_with_a_paused_tick_loads(void **state) {
    put_crowd(*state, "{'bodies':[");
    for (int time = 1; stored.trims == 0; time++) {
        char head[64];
        char item[64];
        snprintf(head, sizeof head, "{'time':%d,'paused':0.5,'upsert':[", time);
        snprintf(item, sizeof item, "{'id':%%zu,'position':[%d,0,0]}", time);
        send_list(*state, "POST /v1/worlds/w/tick", head, item, 256);
    }
    *state = restart_service(*state);
    expect_answer(ask(*state, "GET /v1/worlds", NULL), 200, "'body_count':10000");
}

static void a_world_that_shrank_and_went_idle_gives_its_room_back(void **state) {
    put_crowd(*state, "{'bodies':[");
    size_t world_size = stored.end;
    for (size_t id = 0; id < CROWD * 6 / 10; id++) {
        char line[64];
        snprintf(line, sizeof line, "DELETE /v1/worlds/w/bodies/%zu", id);
        expect_answer(ask(*state, line, NULL), 204, "");
    }
    pass_idle_time(*state, 60);
    maintain_until_trimmed(*state);
    assert_in_range(stored.end - stored.first, 0, world_size * 6 / 10);
    *state = restart_service(*state);
    expect_answer(ask(*state, "GET /v1/worlds", NULL), 200, "'body_count':4000");
}

static void maintenance_ends_a_restatement_that_a_crash_cut_short_and_is_no_change(void **state) {
    put_crowd(*state, "{'history':0,'bodies':[");
    while (stored.largest_append < 32 * KIB) {
        tick(*state, 1);
    }
    stored.idle_seconds = 60;
    *state = restart_service(*state);
    maintain_until_trimmed(*state);
    assert_true(stored.idle_seconds >= 60);
    *state = restart_service(*state);
    expect_answer(ask(*state, "GET /v1/worlds", NULL), 200, "'body_count':10000");
}

static void an_expired_world_is_gone_at_once_and_deleted_when_storage_allows(void **state) {
    expect_answer(ask(*state, "PUT /v1/worlds/w", "{'expires_after':600}"), 201, "");
    pass_idle_time(*state, 400);
    expect_answer(ask(*state, "POST /v1/worlds/w/tick", "{'time':1}"), 200, "");
    pass_idle_time(*state, 400);
    api_service_maintain(*state);
    expect_answer(ask(*state, "GET /v1/worlds/w", NULL), 200, "'expires_after':600");
    pass_idle_time(*state, 400);
    expect_answer(ask(*state, "POST /v1/worlds/w/tick", "{'time':2}"), 404, "");
    stored.refuses_writes = true;
    api_service_maintain(*state);
    stored.refuses_writes = false;
    api_service_maintain(*state);
    assert_int_equal(stored.end, 0);
    expect_answer(ask(*state, "GET /v1/worlds", NULL), 200, "'worlds':[]");
}

static void an_expired_world_does_not_stand_in_the_way_of_a_new_one(void **state) {
    expect_answer(ask(*state, "PUT /v1/worlds/w", "{'expires_after':600}"), 201, "");
    pass_idle_time(*state, 600);
    expect_answer(ask(*state, "PUT /v1/worlds/w", "{}"), 201, "");
}

/* The live world had forgotten each layer by the time that it needed the room. */
static void layers_that_only_the_replayed_past_holds_do_not_stop_a_load(void **state) {
    expect_answer(ask(*state, "PUT /v1/worlds/w", "{'history':0}"), 201, "");
    for (int i = 1; i <= 200; i++) {
        char body[256];
        snprintf(body, sizeof body,
                 "{'time':%d,'upsert':[{'id':%d,'shape':{'type':'point'},'mover':{'max_speed':1},"
                 "'position':[%d,0,0],'layer':'new %d'}]}",
                 2 * i, i, i, i);
        expect_answer(ask(*state, "POST /v1/worlds/w/tick", body), 200, "");
        for (int step = 0; step < 2; step++) {
            snprintf(body, sizeof body,
                     "{'time':%d,'upsert':[{'id':%d,'layer':'old'}],"
                     "'moves':[{'body':%d,'motion':[0,1,0]}]}",
                     2 * i + step, i, i);
            expect_answer(ask(*state, "POST /v1/worlds/w/tick", body), 200, "");
        }
    }
    *state = restart_service(*state);
    expect_answer(ask(*state, "GET /v1/worlds", NULL), 200, "'body_count':200");
}

#define STORED_TEST(test) cmocka_unit_test_setup_teardown(test, set_up, destroy_service)

int main(void) {
    const struct CMUnitTest tests[] = {
        STORED_TEST(no_tick_writes_much_of_the_world_and_the_log_stays_bounded),
        STORED_TEST(the_log_stays_bounded_while_time_stands_still),
        STORED_TEST(occupants_are_restated_in_slices_and_not_sensed_again),
        STORED_TEST(a_past_that_lacks_bodies_is_not_offered),
        STORED_TEST(a_log_that_begins_with_a_paused_tick_loads),
        STORED_TEST(a_world_that_shrank_and_went_idle_gives_its_room_back),
        STORED_TEST(maintenance_ends_a_restatement_that_a_crash_cut_short_and_is_no_change),
        STORED_TEST(an_expired_world_is_gone_at_once_and_deleted_when_storage_allows),
        STORED_TEST(an_expired_world_does_not_stand_in_the_way_of_a_new_one),
        STORED_TEST(layers_that_only_the_replayed_past_holds_do_not_stop_a_load),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
