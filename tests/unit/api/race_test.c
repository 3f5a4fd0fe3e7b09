/* Requests that meet on one world or mesh from several threads. */
#include "tests/unit/api/api_support.h"

#include <pthread.h>
#include <string.h>

#define TRIANGLE "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n"
#define MESH_SHAPE "'shape':{'type':'mesh','mesh':'m'}"
#define BALL "'shape':{'type':'sphere','radius':1}"

enum { ROUNDS = 1500, MAX_THREADS = 4 };

/* One round of a thread's work: false if it saw something that must not happen. */
typedef bool race_round(api_service *service);

typedef struct racer {
    api_service *service;
    race_round *round;
    pthread_t thread;
    size_t faults;
} racer;

static void *run_rounds(void *argument) {
    racer *self = argument;
    for (int i = 0; i < ROUNDS; i++) {
        self->faults += !self->round(self->service);
    }
    return NULL;
}

/* `rounds` ends with NULL. */
static void race(api_service *service, race_round *const *rounds) {
    racer racers[MAX_THREADS];
    size_t count = 0;
    for (; rounds[count]; count++) {
        racers[count] = (racer){.service = service, .round = rounds[count]};
        assert_int_equal(pthread_create(&racers[count].thread, NULL, run_rounds, &racers[count]),
                         0);
    }
    size_t faults = 0;
    for (size_t i = 0; i < count; i++) {
        pthread_join(racers[i].thread, NULL);
        faults += racers[i].faults;
    }
    assert_int_equal(faults, 0);
}

static bool upload_and_delete_mesh(api_service *service) {
    unsigned put = ask(service, "PUT /v1/meshes/m", TRIANGLE).status;
    unsigned deleted = ask(service, "DELETE /v1/meshes/m", NULL).status;
    return (put == 200 || put == 201) && (deleted == 204 || deleted == 404 || deleted == 409);
}

static bool take_up_mesh(api_service *service) {
    unsigned put = ask(service, "PUT /v1/worlds/w/bodies/b", "{" MESH_SHAPE "}").status;
    if (put != 201) {
        return put == 422;
    }
    bool stays = ask(service, "GET /v1/meshes/m", NULL).status == 200;
    return ask(service, "DELETE /v1/worlds/w/bodies/b", NULL).status == 204 && stays;
}

static void a_mesh_never_goes_from_under_a_body(void **state) {
    expect_answer(ask(*state, "PUT /v1/worlds/w", "{}"), 201, "instance");
    race(*state,
         (race_round *[]){upload_and_delete_mesh, upload_and_delete_mesh, take_up_mesh, NULL});
    assert_in_range(ask(*state, "PUT /v1/meshes/m", TRIANGLE).status, 200, 201);
    assert_int_equal(ask(*state, "DELETE /v1/meshes/m", NULL).status, 204);
}

static bool rename_mesh(api_service *service) {
    return ask(service, "PUT /v1/meshes/m", "o a\nusemtl a\n" TRIANGLE).status == 200 &&
           ask(service, "PUT /v1/meshes/m", "o b\nusemtl b\n" TRIANGLE).status == 200;
}

static bool read_names(api_service *service) {
    answer got =
        ask(service, "POST /v1/worlds/w/tick",
            "{'time':0,'queries':[{'op':'raycast','origin':[0,0,1],'direction':[0,0,-1]}]}");
    return strstr(got.body, "\"node\":\"a\",\"material\":\"a\"") != NULL ||
           strstr(got.body, "\"node\":\"b\",\"material\":\"b\"") != NULL;
}

static void a_hit_has_the_names_of_one_upload(void **state) {
    expect_answer(ask(*state, "PUT /v1/meshes/m", "o a\nusemtl a\n" TRIANGLE), 201, "");
    expect_answer(
        ask(*state, "PUT /v1/worlds/w", "{'record':true,'bodies':[{'id':'b'," MESH_SHAPE "}]}"),
        201, "");
    race(*state, (race_round *[]){rename_mesh, rename_mesh, read_names, NULL});
}

static bool replace_and_delete_world(api_service *service) {
    unsigned put = ask(service, "PUT /v1/worlds/w", "{'bodies':[{'id':'a'," BALL "}]}").status;
    unsigned listed = ask(service, "GET /v1/worlds", NULL).status;
    unsigned deleted = ask(service, "DELETE /v1/worlds/w", NULL).status;
    return (put == 200 || put == 201) && listed == 200 && (deleted == 204 || deleted == 404);
}

/* Body `a` is gone in the middle of each of these ticks, and one of them fails there. */
static bool tick_world(api_service *service) {
    const char *good = "{'time':0,'remove':['a'],'upsert':[{'id':'a'," BALL "}]}";
    const char *bad = "{'time':0,'remove':['a'],'upsert':[{'id':'a'}]}";
    unsigned applied = ask(service, "POST /v1/worlds/w/tick", good).status;
    unsigned refused = ask(service, "POST /v1/worlds/w/tick", bad).status;
    return (applied == 200 || applied == 404) && (refused == 422 || refused == 404);
}

static bool query_world(api_service *service) {
    answer got = ask(service, "POST /v1/worlds/w/collide", "{" BALL "}");
    return got.status == 404 || strstr(got.body, "[\"a\"]") != NULL;
}

static void readers_see_whole_worlds_and_whole_ticks(void **state) {
    race(*state, (race_round *[]){replace_and_delete_world, replace_and_delete_world, tick_world,
                                  query_world, NULL});
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SERVICE_TEST(a_mesh_never_goes_from_under_a_body),
        SERVICE_TEST(a_hit_has_the_names_of_one_upload),
        SERVICE_TEST(readers_see_whole_worlds_and_whole_ticks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
