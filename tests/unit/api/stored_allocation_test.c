/* A world's stored bytes: how few a move takes, that all bits come back, and failing allocations.
 */
#include "api/hosting/service.h"
#include "api/storing/world_format.h"
#include "tests/unit/api/api_support.h"
#include "tests/unit/failing_allocations.h"

#include <math.h>
#include <string.h>

#define HULL "{'type':'hull','points':[[0,0,0],[1,0,0],[0,1,0]]}"
#define WORLD                                                                                      \
    "{'bodies':[{'id':'player','shape':" HULL ",'position':[-0.0,0,0],'mover':{'max_speed':5}},"   \
    "{'id':'zone','shape':{'type':'sphere','radius':9},'trigger':true}]}"
#define MOVE "{'time':1,'moves':[{'body':'player','motion':[0.1,0,0]}]}"

/* Storage for one world. */
static char stored[4096];
static size_t stored_size;

static storage_status write_world(api_storage *storage, storage_write *write) {
    (void)storage;
    assert_in_range(write->start + write->size, 1, sizeof stored);
    memcpy(stored + write->start, write->bytes, write->size);
    stored_size = write->start + write->size;
    return STORAGE_OK;
}

static int create_stored_service(void **state) {
    static api_storage storage = {.write = write_world};
    int failed = create_service(state);
    ((api_service *)*state)->storage = &storage;
    stored_size = 0;
    return failed;
}

/* NULL on failure. */
static hosted_world *decode(host_context *host) {
    hosted_world *world = NULL;
    size_t snapshot_size = 0;
    decode_world(host, "w", (byte_reader){stored, stored_size, false}, &world, &snapshot_size);
    return world;
}

static void a_move_takes_a_few_dozen_bytes(void **state) {
    expect_answer(ask(*state, "PUT /v1/worlds/w", WORLD), 201, "");
    expect_answer(ask(*state, "POST /v1/worlds/w/tick", MOVE), 200, "enter");
    size_t before = stored_size;
    expect_answer(ask(*state, "POST /v1/worlds/w/tick", MOVE), 200, "");
    assert_int_equal(stored_size - before, 17 + 33); /* the clock, and the pose */
}

static void minus_zero_comes_back(void **state) {
    expect_answer(ask(*state, "PUT /v1/worlds/w", WORLD), 201, "");
    request_budget budget = budget_without_limits();
    host_context host = {.service = *state, .budget = &budget};
    hosted_world *world = decode(&host);
    col_body body;
    assert_int_equal(col_world_get(world->core, "player", &body), COL_OK);
    assert_true(signbit(body.position.x) && !signbit(body.position.y));
    hosted_world_release(world);
}

static void fail_until_stored(api_service *service, const char *line, const char *body) {
    size_t before = stored_size;
    for (size_t allowed = 0; stored_size == before; allowed++) {
        fail_allocations_after(allowed);
        answer got = ask(service, line, body);
        stop_failing_allocations();
        assert_int_equal(got.status / 100, stored_size == before ? 5 : 2);
    }
}

static void without_memory_a_write_is_both_stored_and_acknowledged_or_neither(void **state) {
    fail_until_stored(*state, "PUT /v1/worlds/w", WORLD);
    fail_until_stored(*state, "POST /v1/worlds/w/tick", MOVE);
    expect_answer(ask(*state, "GET /v1/worlds/w", NULL), 200, "'tick':1,");
}

static void a_lack_of_memory_is_not_taken_for_damage(void **state) {
    expect_answer(ask(*state, "PUT /v1/worlds/w", WORLD), 201, "");
    expect_answer(ask(*state, "POST /v1/worlds/w/tick", MOVE), 200, "enter");
    hosted_world *world = NULL;
    for (size_t allowed = 0; !world; allowed++) {
        request_budget budget = budget_without_limits();
        host_context host = {.service = *state, .budget = &budget};
        fail_allocations_after(allowed);
        world = decode(&host);
        stop_failing_allocations();
        assert_true(world || budget.problem.code == PROBLEM_OVERLOADED);
    }
    assert_int_equal(col_world_body_count(world->core), 2);
    hosted_world_release(world);
}

#define STORED_TEST(test)                                                                          \
    cmocka_unit_test_setup_teardown(test, create_stored_service, destroy_service)

int main(void) {
    const struct CMUnitTest tests[] = {
        STORED_TEST(a_move_takes_a_few_dozen_bytes),
        STORED_TEST(minus_zero_comes_back),
        STORED_TEST(without_memory_a_write_is_both_stored_and_acknowledged_or_neither),
        STORED_TEST(a_lack_of_memory_is_not_taken_for_damage),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
