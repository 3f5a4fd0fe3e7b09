/* Long reads let ticks pass, and still show one state of the world. */
#include "api/hosting/hosted_world.h"
#include "api/hosting/service.h"
#include "tests/unit/api/api_support.h"

#include <jansson.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#define BALL "'shape':{'type':'sphere','radius':0.25}"

enum { BODIES = 6000, MOVED = 40, MOST_READS = 200 };

typedef struct game {
    api_service *service;
    pthread_t thread;
    atomic_bool stopping;
    atomic_int ticks;
    double seconds_per_tick;
    int faults;
} game;

/* Tick n puts the first bodies at a height of n, and swaps body `n-1!` for `n!`. */
static void *play(void *context) {
    game *self = context;
    while (!self->stopping) {
        int tick = self->ticks + 1;
        char head[256];
        char item[64];
        snprintf(head, sizeof head,
                 "{'time':%.17g,'remove':['%d!'],'upsert':[{'id':'%d!'," BALL ",'layer':'x'},",
                 tick * self->seconds_per_tick, tick - 1, tick);
        snprintf(item, sizeof item, "{'id':%%zu,'position':[0,%d,0]}", tick);
        char *body = repeated(head, item, MOVED, "]}");
        self->faults += ask(self->service, "POST /v1/worlds/w/tick", body).status != 200;
        free(body);
        self->ticks++;
        nanosleep(&(struct timespec){.tv_nsec = 500000}, NULL);
    }
    return NULL;
}

static void put_row_of_bodies(api_service *service) {
    char *world = repeated("{'history':1e6,'bodies':[",
                           "{'id':%1$zu," BALL ",'position':[%1$zu,0,9]}", BODIES, "]}");
    expect_answer(ask(service, "PUT /v1/worlds/w", world), 201, "instance");
    free(world);
}

static void start_game(game *self) {
    put_row_of_bodies(self->service);
    assert_int_equal(pthread_create(&self->thread, NULL, play, self), 0);
    while (self->ticks == 0) {
        sched_yield();
    }
}

static void stop_game(game *self) {
    self->stopping = true;
    pthread_join(self->thread, NULL);
    assert_int_equal(self->faults, 0);
}

static json_t *fetch(api_service *service, const char *method, const char *target,
                     const char *body) {
    api_request request = {method, target, .body = body, .body_size = strlen(body)};
    api_reply reply;
    assert_true(api_handle(service, &request, API_PATIENT, &reply));
    json_t *document = json_loadb(reply.body, reply.body_size, 0, NULL);
    assert_non_null(document);
    free(reply.body);
    return document;
}

static void check_snapshot(const json_t *world) {
    json_int_t tick = json_integer_value(json_object_get(world, "tick"));
    const json_t *bodies = json_object_get(world, "bodies");
    assert_int_equal(json_array_size(bodies), BODIES + 1);
    const char *previous = "";
    for (size_t i = 0; i <= BODIES; i++) {
        const json_t *body = json_array_get(bodies, i);
        const char *id = json_string_value(json_object_get(body, "id"));
        double height = json_number_value(json_array_get(json_object_get(body, "position"), 1));
        long number = strtol(id, NULL, 10);
        assert_true(strcmp(previous, id) < 0);
        if (strchr(id, '!')) {
            assert_int_equal(number, tick);
        } else {
            assert_int_equal(height, number < MOVED ? tick : 0);
        }
        previous = id;
    }
}

static void a_snapshot_is_of_one_tick_though_others_pass_while_it_is_read(void **state) {
    game played = {*state, .seconds_per_tick = 1};
    start_game(&played);
    int overtaken = 0;
    for (int read = 0; read < MOST_READS && overtaken < 5; read++) {
        int before = played.ticks;
        json_t *world = fetch(*state, "GET", "/v1/worlds/w", "");
        check_snapshot(world);
        overtaken += json_integer_value(json_object_get(world, "tick")) > before + 2;
        json_decref(world);
    }
    stop_game(&played);
    assert_int_equal(overtaken, 5);
}

static char *long_batch(void) {
    return repeated(
        "{\"queries\":[",
        "{\"op\":\"contact\",\"shape\":{\"type\":\"point\",\"position\":[0,-1,0]},"
        "\"layers\":[\"default\"],\"max_distance\":1e9,\"limit\":1},{\"op\":\"contact\","
        "\"body\":3000,\"max_distance\":200,\"limit\":0},{\"op\":\"raycast\","
        "\"origin\":[0,0.5,0],\"direction\":[0,1,0],\"layers\":[\"default\"]}",
        10000, "]}");
}

static void a_batch_sees_one_tick_though_others_pass(void **state) {
    game played = {*state, .seconds_per_tick = 1};
    ((api_service *)*state)->limits.work_seconds = 600;
    start_game(&played);
    char *batch = long_batch();
    json_t *reply = fetch(*state, "POST", "/v1/worlds/w/batch", batch);
    int ticks = played.ticks;
    stop_game(&played);
    const json_t *results = json_object_get(reply, "results");
    assert_int_equal(json_array_size(results), 30000);
    for (size_t i = 3; i < json_array_size(results); i++) {
        assert_true(json_equal(json_array_get(results, i), json_array_get(results, i % 3)));
    }
    double seen_tick = json_number_value(json_object_get(json_array_get(results, 2), "distance"));
    assert_true(seen_tick > 0 && seen_tick + 3 < ticks);
    json_decref(reply);
    free(batch);
}

static void a_batch_whose_moment_is_overwritten_is_refused(void **state) {
    game played = {*state, .seconds_per_tick = 0};
    start_game(&played);
    char *batch = long_batch();
    answer got = ask(*state, "POST /v1/worlds/w/batch", batch);
    stop_game(&played);
    expect_answer(got, 422, "stand still");
    free(batch);
}

static void one_long_query_gives_way_only_to_a_writer(void **state) {
    api_service *service = *state;
    char *heap = repeated("{'bodies':[", "{'id':%zu," BALL "}", 1200, "]}");
    expect_answer(ask(service, "PUT /v1/worlds/w", heap), 201, "instance");
    free(heap);
    hosted_world *world = (hosted_world *)registry_acquire(&service->worlds, "w");
    service->limits.work_seconds = 600;
    world->waiting_writers = 1;
    expect_answer(ask(service, "POST /v1/worlds/w/pairs", "{}"), 422, "stand still");
    world->waiting_writers = 0;
    expect_answer(ask(service, "POST /v1/worlds/w/pairs", "{}"), 200, "'pairs':[{");
    hosted_world_release(world);
}

static size_t measure_nothing(const void *context) {
    (void)context;
    return 0;
}

static void time_off_the_cpu_is_not_work(void **state) {
    api_limits limits = ((api_service *)*state)->limits;
    request_budget budget = {&limits, API_PATIENT, .seconds = 0.05, .gauge = {measure_nothing}};
    budget_start(&budget);
    nanosleep(&(struct timespec){.tv_nsec = 100000000}, NULL);
    assert_true(budget_spend(&budget, 1000000));
    while (budget_spend(&budget, 1000000)) {
    }
    assert_int_equal(budget.lacks, SHORT_OF_TIME);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SERVICE_TEST(a_snapshot_is_of_one_tick_though_others_pass_while_it_is_read),
        SERVICE_TEST(a_batch_sees_one_tick_though_others_pass),
        SERVICE_TEST(a_batch_whose_moment_is_overwritten_is_refused),
        SERVICE_TEST(one_long_query_gives_way_only_to_a_writer),
        SERVICE_TEST(time_off_the_cpu_is_not_work),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
