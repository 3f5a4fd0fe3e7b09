/* The embedded store on a disk whose syncs can be counted, held up or failed. */
#include "server/store/store.h"
#include "tests/unit/api/api_support.h"

#include <errno.h>
#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

#define TICK "{'time':1,'upsert':[{'id':'new','shape':{'type':'point'}}]}"

enum { WORLDS = 16 };

static atomic_uint syncs;
static atomic_bool syncs_wait, syncs_fail;

/* SQLite finds these two before the C library's. */
int fsync(int fd) {
    syncs++;
    while (syncs_wait) {
        sched_yield();
    }
    if (syncs_fail) {
        errno = EIO;
        return -1;
    }
    return (int)syscall(SYS_fsync, fd);
}

int fdatasync(int fildes) {
    return fsync(fildes);
}

typedef struct node {
    char folder[32];
    api_service *service;
    store *store;
} node;

static void run_command(const char *format, const char *first, const char *second) {
    char command[128];
    snprintf(command, sizeof command, format, first, second);
    assert_int_equal(system(command), 0);
}

/* Given an `original`, it starts from the files that a kill of that node would leave. */
static node open_node(const node *original) {
    node made = {.folder = "/tmp/collided-XXXXXX"};
    assert_non_null(mkdtemp(made.folder));
    if (original) {
        run_command("cp %s/* %s", original->folder, made.folder);
    }
    api_limits limits = api_limits_default();
    failure why;
    made.service = api_service_create(&limits);
    made.store = sqlite_store_open(made.folder, made.service, &why);
    assert_non_null(made.store);
    return made;
}

static void close_node(node *closed) {
    closed->store->close(closed->store);
    api_service_destroy(closed->service);
    run_command("rm -r %s%s", closed->folder, "");
}

static void expect_after_crash(const node *crashed, const char *fragment) {
    node restarted = open_node(crashed);
    expect_answer(ask(restarted.service, "GET /v1/worlds/w", NULL), 200, fragment);
    close_node(&restarted);
}

static void a_commit_whose_sync_failed_does_not_come_back(void **state) {
    (void)state;
    node server = open_node(NULL);
    expect_answer(ask(server.service, "PUT /v1/worlds/w", "{}"), 201, "");
    syncs_fail = true;
    expect_answer(ask(server.service, "POST /v1/worlds/w/tick", TICK), 503, "storage_failed");
    syncs_fail = false;
    expect_answer(ask(server.service, "GET /v1/worlds/w", NULL), 200, "'bodies':[]");
    expect_after_crash(&server, "'bodies':[]");
    expect_answer(ask(server.service, "POST /v1/worlds/w/tick", TICK), 200, "'tick':1,");
    expect_after_crash(&server, "'id':'new'");
    close_node(&server);
}

static void an_event_loop_never_waits_for_the_disk(void **state) {
    (void)state;
    node server = open_node(NULL);
    api_service *service = server.service;
    expect_answer(ask_at(API_QUICK, service, "PUT /v1/worlds/w", "{}"), DECLINED, "");
    expect_answer(ask(service, "PUT /v1/worlds/w", "{}"), 201, "");
    expect_answer(ask_at(API_QUICK, service, "POST /v1/worlds/w/tick", TICK), DECLINED, "");
    expect_answer(ask_at(API_QUICK, service, "POST /v1/worlds/%77/tick", TICK), DECLINED, "");
    expect_answer(ask_at(API_QUICK, service, "DELETE /v1/worlds/%77", NULL), DECLINED, "");
    expect_answer(ask_at(API_QUICK, service, "PUT /v1/worlds/w", "{'durable':false}"), DECLINED,
                  "");
    expect_answer(ask_at(API_QUICK, service, "GET /v1/worlds/w", NULL), 200, "'bodies':[]");
    expect_answer(ask_at(API_QUICK, service, "PUT /v1/worlds/x", "{'durable':false}"), 201, "");
    expect_answer(ask_at(API_QUICK, service, "POST /v1/worlds/x/tick", TICK), 200, "");
    close_node(&server);
}

typedef struct ticker {
    api_service *service;
    char world[32];
    pthread_t thread;
    atomic_uint status;
} ticker;

static answer ask_world(api_pace pace, const ticker *self, const char *format, const char *body) {
    char line[64];
    snprintf(line, sizeof line, format, self->world);
    return ask_at(pace, self->service, line, body);
}

static void *tick_once(void *context) {
    ticker *self = context;
    self->status = ask_world(API_PATIENT, self, "POST %s/tick", TICK).status;
    return NULL;
}

/* Returns once the tick holds its world's lock. */
static void start_tick(ticker *self) {
    assert_int_equal(pthread_create(&self->thread, NULL, tick_once, self), 0);
    while (ask_world(API_QUICK, self, "GET %s", NULL).status != DECLINED) {
        assert_int_equal(self->status, 0);
        sched_yield();
    }
}

static void ticks_share_a_sync_and_are_unseen_until_it_ends(void **state) {
    (void)state;
    node server = open_node(NULL);
    ticker tickers[WORLDS] = {0};
    for (size_t i = 0; i < WORLDS; i++) {
        tickers[i].service = server.service;
        snprintf(tickers[i].world, sizeof tickers[i].world, "/v1/worlds/%zu", i);
        expect_answer(ask_world(API_PATIENT, &tickers[i], "PUT %s", "{}"), 201, "");
    }
    syncs = 0;
    syncs_wait = true;
    for (size_t i = 0; i < WORLDS; i++) {
        start_tick(&tickers[i]);
    }
    answer list = ask_at(API_QUICK, server.service, "GET /v1/worlds", NULL);
    expect_answer(list, 200, "'tick':0,");
    assert_null(strstr(list.body, "\"tick\":1,"));
    syncs_wait = false;
    for (size_t i = 0; i < WORLDS; i++) {
        pthread_join(tickers[i].thread, NULL);
        assert_int_equal(tickers[i].status, 200);
    }
    assert_in_range(syncs, 1, WORLDS - 1);
    close_node(&server);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_commit_whose_sync_failed_does_not_come_back),
        cmocka_unit_test(an_event_loop_never_waits_for_the_disk),
        cmocka_unit_test(ticks_share_a_sync_and_are_unseen_until_it_ends),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
