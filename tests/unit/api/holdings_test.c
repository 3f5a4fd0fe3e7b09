/* Worlds, their pasts, meshes and unread events keep to their shares of memory. */
#include "api/hosting/hosted_world.h"
#include "api/hosting/service.h"
#include "tests/unit/api/api_support.h"

#include <stdio.h>
#include <stdlib.h>

#define BALL "'shape':{'type':'sphere','radius':1}"

enum { CAPACITY = 4 << 20, CROWD = 50 };

static int create_small_service(void **state) {
    api_limits limits = api_limits_default();
    limits.lasting_memory = CAPACITY;
    limits.unread_event_memory = 100000;
    *state = api_service_create(&limits);
    return *state ? 0 : -1;
}

static answer send_list(api_service *service, const char *line, const char *head, const char *item,
                        size_t count) {
    char *body = repeated(head, item, count, "]}");
    answer got = ask(service, line, body);
    free(body);
    return got;
}

static answer add_bodies(api_service *service, const char *line, int batch, size_t count) {
    char item[128];
    snprintf(item, sizeof item, "{'id':'%d-%%zu'," BALL "}", batch);
    return send_list(service, line, "{'time':0,'upsert':[", item, count);
}

static void fill(api_service *service, const char *line) {
    int batch = 0;
    for (size_t count = 1000; count > 0; count /= 10) {
        while (add_bodies(service, line, ++batch, count).status == 200) {
        }
    }
}

static answer move_crowd(api_service *service, const char *line, int tick) {
    char head[64];
    char item[128];
    snprintf(head, sizeof head, "{'time':%d,'upsert':[", tick);
    snprintf(item, sizeof item, "{'id':%%zu," BALL ",'position':[%d,0,0]}", tick);
    return send_list(service, line, head, item, CROWD);
}

static void a_greedy_world_is_refused_while_its_neighbours_still_grow(void **state) {
    api_service *service = *state;
    expect_answer(ask(service, "PUT /v1/worlds/greedy", "{}"), 201, "instance");
    expect_answer(ask(service, "PUT /v1/worlds/other", "{}"), 201, "instance");
    fill(service, "POST /v1/worlds/greedy/tick");
    assert_in_range(service->held.present, CAPACITY / 2, CAPACITY);
    expect_answer(add_bodies(service, "POST /v1/worlds/greedy/tick", 0, 1), 503, "its share");
    expect_answer(add_bodies(service, "POST /v1/worlds/other/tick", 0, CROWD), 200, "tick");
    expect_answer(ask(service, "PUT /v1/worlds/third", "{}"), 201, "instance");
}

static void a_tick_that_adds_nothing_is_taken_however_full_the_server_is(void **state) {
    api_service *service = *state;
    expect_answer(ask(service, "PUT /v1/worlds/w", "{}"), 201, "instance");
    expect_answer(move_crowd(service, "POST /v1/worlds/w/tick", 0), 200, "tick");
    service->held.capacity = 1000;
    for (int tick = 1; tick < 20; tick++) {
        expect_answer(move_crowd(service, "POST /v1/worlds/w/tick", tick), 200, "tick");
    }
    const char *swap = "{'time':20,'remove':[7],'upsert':[{'id':'x'," BALL "}]}";
    expect_answer(ask(service, "POST /v1/worlds/w/tick", swap), 200, "tick");
}

static void a_world_that_fills_its_share_can_be_replaced_by_its_like(void **state) {
    api_service *service = *state;
    const char *item = "{'id':%zu," BALL "}";
    size_t count = 20000;
    while (send_list(service, "PUT /v1/worlds/w", "{'bodies':[", item, count).status == 503) {
        count -= count / 8;
    }
    assert_in_range(count, 1000, 19999);
    expect_answer(send_list(service, "PUT /v1/worlds/w", "{'bodies':[", item, count), 200, "name");
    expect_answer(send_list(service, "PUT /v1/worlds/x", "{'bodies':[", item, count), 503, "share");
    expect_answer(ask(service, "DELETE /v1/worlds/w", NULL), 204, "");
    assert_int_equal(service->held.present, 0);
}

static void triggers_cannot_fill_the_server_with_their_occupants(void **state) {
    api_service *service = *state;
    expect_answer(send_list(service, "PUT /v1/worlds/w", "{'bodies':[", "{'id':%zu," BALL "}", 500),
                  201, "name");
    answer got = {.status = 200};
    for (int trigger = 0; trigger < 200 && got.status == 200; trigger++) {
        char tick[128];
        snprintf(tick, sizeof tick, "{'time':0,'upsert':[{'id':'t%d','trigger':true," BALL "}]}",
                 trigger);
        got = ask(service, "POST /v1/worlds/w/tick", tick);
    }
    expect_answer(got, 503, "its share");
}

static void replies_kept_for_a_retry_are_counted(void **state) {
    api_service *service = *state;
    answer got = {.status = 200};
    for (int world = 0; world < 100 && got.status == 200; world++) {
        char line[64];
        snprintf(line, sizeof line, "PUT /v1/worlds/w%d", world);
        expect_answer(ask(service, line, "{}"), 201, "name");
        snprintf(line, sizeof line, "POST /v1/worlds/w%d/tick", world);
        got = send_list(service, line, "{'tick':1,'time':1,'queries':[", "{'op':%zu}", 3000);
    }
    expect_answer(got, 503, "its share");
    assert_in_range(service->held.present, CAPACITY / 2, CAPACITY);
}

static void a_flood_of_claims_is_counted_until_it_has_passed(void **state) {
    api_service *service = *state;
    const char *world =
        "{'gravity':[0,0,0],'bodies':[{'id':'p'," BALL ",'mover':{'max_speed':1e4}}]}";
    expect_answer(ask(service, "PUT /v1/worlds/w", world), 201, "name");
    size_t usual = service->held.present;
    const char *claim = "{'body':'p','to':[%zu,0,0]}";
    expect_answer(send_list(service, "POST /v1/worlds/w/tick", "{'time':1,'moves':[", claim, 450),
                  200, "'accepted':true");
    assert_in_range(service->held.present, usual + 20000, usual + 200000);
    send_list(service, "POST /v1/worlds/w/tick", "{'time':2,'moves':[", claim, 1);
    assert_in_range(service->held.present, usual, usual + 1000);
}

static void neighbours_leave_room_for_a_worlds_largest_tick(void **state) {
    api_service *service = *state;
    expect_answer(ask(service, "PUT /v1/worlds/w", "{}"), 201, "name");
    expect_answer(add_bodies(service, "POST /v1/worlds/w/tick", 0, 2500), 200, "tick");
    size_t bodies_alone = service->held.present;
    expect_answer(send_list(service, "POST /v1/worlds/w/tick", "{'time':1,'upsert':[",
                            "{'id':'0-%zu','position':[1,0,0]}", 2500),
                  200, "tick");
    assert_in_range(service->held.present, bodies_alone + CAPACITY / 8, CAPACITY);
    expect_answer(ask(service, "DELETE /v1/worlds/w", NULL), 204, "");
    assert_int_equal(service->held.present, 0);
}

static void a_large_tick_is_read_a_body_at_a_time(void **state) {
    api_service *service = *state;
    service->limits.request_memory = 300000;
    expect_answer(ask(service, "PUT /v1/worlds/w", "{}"), 201, "name");
    expect_answer(add_bodies(service, "POST /v1/worlds/w/tick", 0, 3000), 200, "tick");
    char *tick = repeated("{'time':1,'upsert':[", "{'id':'0-%zu','position':[1,0,0]," BALL "}",
                          3000, ",{'id':'last'}]}");
    expect_answer(ask(service, "POST /v1/worlds/w/tick", tick), 422, "/upsert/3000/shape");
    free(tick);
}

static void a_mesh_counts_once_and_until_it_is_deleted(void **state) {
    api_service *service = *state;
    const char *head = "{'vertices':[0,0,0,1,0,0,0,1,0],'triangles':[";
    expect_answer(send_list(service, "PUT /v1/meshes/m", head, "0,1,2", 400000), 503, "share");
    expect_answer(send_list(service, "PUT /v1/meshes/m", head, "0,1,2", 20000), 201, "name");
    size_t mesh_bytes = service->held.present;
    const char *user = "{'bodies':[{'id':'level','shape':{'type':'mesh','mesh':'m'}}]}";
    expect_answer(ask(service, "PUT /v1/worlds/w", user), 201, "name");
    assert_in_range(service->held.present, mesh_bytes, mesh_bytes + mesh_bytes / 4);
    expect_answer(ask(service, "DELETE /v1/worlds/w", NULL), 204, "");
    expect_answer(ask(service, "DELETE /v1/meshes/m", NULL), 204, "");
    assert_int_equal(service->held.present, 0);
}

static bool remembers(api_service *service, const char *line, int time) {
    char query[128];
    snprintf(query, sizeof query, "{" BALL ",'at':%d}", time);
    return ask(service, line, query).status == 200;
}

static void history_is_shared_evenly_even_with_a_world_that_rests(void **state) {
    api_service *service = *state;
    expect_answer(ask(service, "PUT /v1/worlds/a", "{'history':1000}"), 201, "name");
    expect_answer(ask(service, "PUT /v1/worlds/b", "{'history':1000}"), 201, "name");
    for (int tick = 0; tick <= 300; tick++) {
        expect_answer(move_crowd(service, "POST /v1/worlds/a/tick", tick), 200, "tick");
    }
    assert_false(remembers(service, "POST /v1/worlds/a/collide", 50));
    assert_true(remembers(service, "POST /v1/worlds/a/collide", 210));
    for (int tick = 0; tick <= 300; tick++) {
        expect_answer(move_crowd(service, "POST /v1/worlds/b/tick", tick), 200, "tick");
        api_service_tidy(service);
        assert_in_range(service->held.past, 0, CAPACITY * 35 / 100);
    }
    assert_true(remembers(service, "POST /v1/worlds/b/collide", 260));
}

static void streams_that_nobody_reads_share_one_pool(void **state) {
    api_service *service = *state;
    expect_answer(ask(service, "PUT /v1/worlds/w", "{}"), 201, "name");
    api_request follow = {.method = "GET", .target = "/v1/worlds/w/events"};
    api_reply reply;
    assert_true(api_handle(service, &follow, API_PATIENT, &reply));
    for (int tick = 0; tick < 100; tick++) {
        expect_answer(move_crowd(service, "POST /v1/worlds/w/tick", tick), 200, "tick");
        assert_in_range(service->unread_events.used, 0, service->unread_events.capacity);
    }
    assert_int_equal(service->metrics.dropped_readers, 1);
    api_stream_close(reply.stream);
    free(reply.body);
    assert_int_equal(service->unread_events.used, 0);
}

static void readers_that_stall_inside_events_do_not_pin_them(void **state) {
    enum { READERS = 60 };
    api_service *service = *state;
    expect_answer(ask(service, "PUT /v1/worlds/w", "{}"), 201, "name");
    api_request follow = {.method = "GET", .target = "/v1/worlds/w/events"};
    api_reply replies[READERS];
    for (int i = 0; i < READERS; i++) {
        char byte = 0;
        bool ended = false;
        assert_true(api_handle(service, &follow, API_PATIENT, &replies[i]));
        move_crowd(service, "POST /v1/worlds/w/tick", i);
        assert_int_equal(api_stream_read(replies[i].stream, &byte, 1, (api_waker){0}, &ended), 1);
        assert_in_range(service->unread_events.used, 0, service->unread_events.capacity + 20000);
    }
    for (int i = 0; i < READERS; i++) {
        api_stream_close(replies[i].stream);
        free(replies[i].body);
    }
}

static void a_reader_that_lost_its_event_midway_can_be_ended_later(void **state) {
    api_service *service = *state;
    expect_answer(ask(service, "PUT /v1/worlds/w", "{}"), 201, "name");
    api_request follow = {.method = "GET", .target = "/v1/worlds/w/events"};
    api_reply reply;
    assert_true(api_handle(service, &follow, API_PATIENT, &reply));
    move_crowd(service, "POST /v1/worlds/w/tick", 0);
    char byte = 0;
    bool ended = false;
    assert_int_equal(api_stream_read(reply.stream, &byte, 1, (api_waker){0}, &ended), 1);

    service->unread_events.capacity = 1;
    move_crowd(service, "POST /v1/worlds/w/tick", 1);
    assert_int_equal(service->unread_events.used, 0);
    api_stream_end(reply.stream);
    assert_int_equal(api_stream_read(reply.stream, &byte, 1, (api_waker){0}, &ended), 0);
    assert_true(ended);
    api_stream_close(reply.stream);
    free(reply.body);
}

static void refuse_crowd(api_service *service, int count) {
    const char *claim = "{'body':%zu,'to':[1e6,0,0],'via':[[1.0625,2.0625,3.0625],[4.0625,5,6]]}";
    for (int i = 0; i < count; i++) {
        expect_answer(
            send_list(service, "POST /v1/worlds/w/tick", "{'time':0,'moves':[", claim, CROWD), 200,
            "too_fast");
    }
}

static void put_crowd_of_movers(api_service *service) {
    expect_answer(send_list(service, "PUT /v1/worlds/w", "{'bodies':[",
                            "{'id':%zu," BALL ",'position':[0,500,0],'mover':{'max_speed':1}}",
                            CROWD),
                  201, "instance");
}

static void conduct_is_counted_and_bounded(void **state) {
    api_service *service = *state;
    put_crowd_of_movers(service);
    refuse_crowd(service, 1);
    hosted_world *world = (hosted_world *)registry_acquire(&service->worlds, "w");
    size_t first = world->held.beside;
    size_t first_total = service->held.present;
    refuse_crowd(service, 50);
    assert_in_range(world->held.beside, 8 * first, 16 * first);
    assert_true(service->held.present - first_total >= world->held.beside - first);
    hosted_world_release(world);
    expect_answer(ask(service, "DELETE /v1/worlds/w", NULL), 204, "");
    assert_int_equal(service->held.present, 0);
}

static void a_full_server_counts_refusals_but_keeps_no_more_of_them(void **state) {
    api_service *service = *state;
    put_crowd_of_movers(service);
    refuse_crowd(service, 2);
    fill(service, "POST /v1/worlds/w/tick");
    size_t full = service->held.present;
    refuse_crowd(service, 7);
    assert_in_range(service->held.present, 0, full + CAPACITY / 100);
    answer got = ask(service, "GET /v1/worlds/w/conduct?body=7", NULL);
    expect_answer(got, 200, "'too_fast':9");
    expect_answer(got, 200, "'epoch':9");
}

#define SMALL_TEST(test)                                                                           \
    cmocka_unit_test_setup_teardown(test, create_small_service, destroy_service)

int main(void) {
    const struct CMUnitTest tests[] = {
        SMALL_TEST(a_greedy_world_is_refused_while_its_neighbours_still_grow),
        SMALL_TEST(a_tick_that_adds_nothing_is_taken_however_full_the_server_is),
        SMALL_TEST(a_world_that_fills_its_share_can_be_replaced_by_its_like),
        SMALL_TEST(triggers_cannot_fill_the_server_with_their_occupants),
        SMALL_TEST(replies_kept_for_a_retry_are_counted),
        SMALL_TEST(a_flood_of_claims_is_counted_until_it_has_passed),
        SMALL_TEST(neighbours_leave_room_for_a_worlds_largest_tick),
        SMALL_TEST(a_large_tick_is_read_a_body_at_a_time),
        SMALL_TEST(a_mesh_counts_once_and_until_it_is_deleted),
        SMALL_TEST(history_is_shared_evenly_even_with_a_world_that_rests),
        SMALL_TEST(readers_that_stall_inside_events_do_not_pin_them),
        SMALL_TEST(a_reader_that_lost_its_event_midway_can_be_ended_later),
        SMALL_TEST(conduct_is_counted_and_bounded),
        SMALL_TEST(a_full_server_counts_refusals_but_keeps_no_more_of_them),
        SMALL_TEST(streams_that_nobody_reads_share_one_pool),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
