/* Fails each allocation of each kind of request in turn: it must be a 503 that changes nothing. */
#include "tests/unit/api/api_support.h"
#include "tests/unit/failing_allocations.h"

#define HULL "{'type':'hull','points':[[0,0,0],[1,0,0],[0,1,0],[0,0,1]]}"
#define PARTS "{'type':'compound','shapes':[" HULL ",{'type':'mesh','mesh':'m','name':'p'}]}"
#define MOVER "{'id':'p','shape':" HULL ",'mover':{'max_speed':5,'blocked_by':['x']}}"
#define ZONE "{'id':'z','shape':{'type':'sphere','radius':9},'trigger':true}"
#define RAY "'origin':[0.1,0.1,0.1],'direction':[0,-1,0]"

typedef struct step {
    const char *line;
    const char *body;
    unsigned status;
} step;

static const step steps[] = {
    {"PUT /v1/meshes/m", "v 0 0 0\nv 1 0 0\nv 0 0 1\nf 1 2 3\n", 201},
    {"GET /v1/meshes/m/geometry", NULL, 200},
    {"PUT /v1/meshes/m?exclude=b", "v 0 0 0\nv 1 0 0\nv 0 0 1\no a\nf 1 2 3\no b\nf 1 2 3\n", 200},
    {"GET /v1/meshes/m/nodes", NULL, 200},
    {"PUT /v1/meshes/h", "{'heights':[[0,1],[2,3]]}", 201},
    {"PUT /v1/meshes/h", "{'heights':[[0,1],[2,3]]}", 200},
    {"GET /v1/meshes/h/geometry", NULL, 200},
    {"POST /v1/batch", "{'queries':[{'op':'contact','a':" HULL ",'b':" PARTS "},{}]}", 200},
    {"POST /v1/contact", "{}", 422},
    {"PUT /v1/worlds/w", "{}", 201},
    {"PUT /v1/worlds/w", "{'bodies':[" MOVER "," ZONE "]}", 200},
    {"PUT /v1/worlds/w/bodies/b", "{'shape':" PARTS ",'data':[1]}", 201},
    {"PATCH /v1/worlds/w/bodies/b", "{'hitboxes':" PARTS ",'layer':'x'}", 200},
    {"POST /v1/worlds/w/tick",
     "{'tick':1,'time':1,'upsert':[{'id':'b','position':[0,-1,0]}],"
     "'moves':[{'body':'p','to':[0.1,0,0]}],'shots':[{'shooter':'p'," RAY ",'all':true}],"
     "'queries':[{'op':'pairs','contacts':true,'triggers':true}]}",
     200},
    {"GET /v1/worlds/w", NULL, 200},
    {"DELETE /v1/worlds/w/bodies/b", NULL, 204},
    {"DELETE /v1/meshes/m", NULL, 204},
};

static void expect_same(api_service *service, const char *line, const answer *before) {
    assert_string_equal(ask(service, line, NULL).body, before->body);
}

static void fail_until_it_passes(api_service *service, const step *request) {
    answer world = ask(service, "GET /v1/worlds/w", NULL);
    answer meshes = ask(service, "GET /v1/meshes", NULL);
    for (size_t allowed = 0;; allowed++) {
        fail_allocations_after(allowed);
        answer got = ask(service, request->line, request->body);
        bool refused = stop_failing_allocations();
        if (got.status == request->status) {
            return;
        }
        assert_true(refused);
        expect_answer(got, 503, "overloaded");
        expect_same(service, "GET /v1/worlds/w", &world);
        expect_same(service, "GET /v1/meshes", &meshes);
    }
}

static void every_allocation_may_fail(void **state) {
    for (size_t i = 0; i < sizeof steps / sizeof *steps; i++) {
        fail_until_it_passes(*state, &steps[i]);
    }
}

static void a_small_query_allocates_only_its_reply(void **state) {
    const char *pair = "{'a':{'type':'box','half_extents':[1,1,1]},'b':{'type':'point'}}";
    expect_answer(ask(*state, "POST /v1/contact", pair), 200, "'distance':-1");
    fail_allocations_after(1);
    answer got = ask_at(API_QUICK, *state, "POST /v1/contact", pair);
    assert_false(stop_failing_allocations());
    expect_answer(got, 200, "'distance':-1");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SERVICE_TEST(every_allocation_may_fail),
        SERVICE_TEST(a_small_query_allocates_only_its_reply),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
