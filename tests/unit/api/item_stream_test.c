/* A list that is read an item at a time must give the values and the faults of a whole parse. */
#include "api/wire/convert.h"
#include "api/wire/item_stream.h"
#include "api/wire/parse.h"
#include "tests/unit/api/api_support.h"
#include "tests/unit/core/numbers.h"

#include <stdlib.h>

enum { ROOM = 1024 };

#define BODY "{'id':'é,]\\'','shape':{'type':'point'},'data':[18446744073709551616,{'bodies':[1]}]}"

/* In these, ' stands for ". */
static const char *const DOCUMENTS[] = {
    "{'bodies':[{'id':1,'position':[0.5,-1]},{}," BODY "],'tick':1}",
    "\xEF\xBB\xBF {\r\n'é':{'bodies':[0]},\n\t'bodies' : [\n" BODY
    " ,\n 7,'a'\n, [ ] ]\n,'x':[]}\n",
    "{'b\\u006fdies':[1,2],'bodie':[3]}",
    "{'bodies':[ ],'a':1e3}",
    "['bodies',[1,2]]",
};

typedef struct sample {
    char bytes[ROOM];
    size_t size;
} sample;

typedef struct outcome {
    api_problem problem;
    byte_buffer values; /* the root's other members and the list's items, as JSON */
} outcome;

static request_budget shallow_budget(void) {
    static api_limits limits = {.json_depth = 6};
    request_budget budget = budget_without_limits();
    budget.limits = &limits;
    return budget;
}

static void write_other_members(value_writer *out, const value_node *root) {
    for (size_t i = 0; i < node_member_count(root); i++) {
        const value_node *member = node_member_at(root, i);
        if (strcmp(node_key_at(root, i), "bodies") != 0 || !node_is(member, NODE_ARRAY)) {
            write_node(out, node_key_at(root, i), member, NUMBERS_AS_GIVEN);
        }
    }
}

static outcome parse_whole(const sample *given) {
    outcome got = {.values = {.limit = SIZE_MAX}};
    value_writer out = json_writer_to(&got.values);
    request_budget budget = shallow_budget();
    arena_mark closed = arena_lift();
    value_node root;
    if (parse_document(&budget, given->bytes, given->size, &root)) {
        const value_node *list = node_member(&root, "bodies");
        write_other_members(&out, &root);
        for (size_t i = 0; i < node_length(list); i++) {
            write_node(&out, NULL, node_item(list, i), NUMBERS_AS_GIVEN);
        }
    }
    arena_return(closed);
    got.problem = budget.problem;
    return got;
}

static outcome parse_in_items(const sample *given, size_t most_items) {
    outcome got = {.values = {.limit = SIZE_MAX}};
    value_writer out = json_writer_to(&got.values);
    request_budget budget = shallow_budget();
    arena_mark closed = arena_lift();
    item_stream items;
    value_node node;
    if (item_stream_open(&items, &budget, given->bytes, given->size, "bodies", &node)) {
        write_other_members(&out, &node);
        for (size_t i = 0; i < items.count && i < most_items && item_stream_next(&items, &node);
             i++) {
            write_node(&out, NULL, &node, NUMBERS_AS_GIVEN);
        }
        item_stream_check_rest(&items);
    }
    arena_return(closed);
    got.problem = budget.problem;
    return got;
}

/* Returns whether it is sound. */
static bool expect_same_both_ways(const sample *given) {
    outcome whole = parse_whole(given);
    outcome streamed = parse_in_items(given, SIZE_MAX);
    outcome abandoned = parse_in_items(given, (size_t)random_whole(0, 2));
    assert_string_equal(streamed.problem.detail, whole.problem.detail);
    assert_string_equal(abandoned.problem.detail, whole.problem.detail);
    bool is_sound = whole.problem.detail[0] == '\0';
    if (is_sound) {
        assert_int_equal(streamed.values.size, whole.values.size);
        assert_memory_equal(streamed.values.bytes, whole.values.bytes, whole.values.size);
    }
    free(whole.values.bytes);
    free(streamed.values.bytes);
    free(abandoned.values.bytes);
    return is_sound;
}

static sample as_json(const char *text) {
    sample made = {.size = strlen(text)};
    for (size_t i = 0; i < made.size; i++) {
        made.bytes[i] = (char)(text[i] == '\'' ? '"' : text[i]);
    }
    return made;
}

static sample as_msgpack(const sample *json) {
    request_budget budget = shallow_budget();
    arena_mark closed = arena_lift();
    value_node root;
    assert_true(parse_json(&budget, json->bytes, json->size, &root));
    byte_buffer packed = {.limit = ROOM};
    write_node(&(value_writer){.buffer = &packed, .format = FORMAT_MSGPACK}, NULL, &root,
               NUMBERS_AS_GIVEN);
    arena_return(closed);
    sample made = {.size = packed.size};
    memcpy(made.bytes, packed.bytes, packed.size);
    free(packed.bytes);
    return made;
}

static void damage(sample *given) {
    static const char LIKELY[] = "[]{},,:\"\\\n 0-e.\xC3";
    size_t at = (size_t)random_whole(0, (int)given->size - 1);
    size_t after = given->size - at;
    char letter = (char)(random_whole(0, 3) == 0 ? random_whole(0, 255)
                                                 : LIKELY[random_whole(0, sizeof LIKELY - 2)]);
    switch (random_whole(0, 2)) {
    case 0:
        memmove(given->bytes + at, given->bytes + at + 1, after - 1);
        given->size--;
        return;
    case 1:
        memmove(given->bytes + at + 1, given->bytes + at, after);
        given->size++;
        break;
    default:
        break;
    }
    given->bytes[at] = letter;
}

static void expect_same_when_damaged(const sample *sound) {
    assert_true(expect_same_both_ways(sound));
    for (sample cut = *sound; cut.size-- > 0;) {
        expect_same_both_ways(&cut);
    }
    size_t refused = 0;
    for (int round = 0; round < 4000; round++) {
        sample damaged = *sound;
        for (int faults = random_whole(1, 3); faults > 0; faults--) {
            damage(&damaged);
        }
        refused += !expect_same_both_ways(&damaged);
    }
    assert_in_range(refused, 1000, 3990);
}

static void damage_is_reported_as_by_a_whole_parse(void **state) {
    (void)state;
    for (size_t i = 0; i < sizeof DOCUMENTS / sizeof *DOCUMENTS; i++) {
        sample json = as_json(DOCUMENTS[i]);
        sample packed = as_msgpack(&json);
        expect_same_when_damaged(&json);
        expect_same_when_damaged(&packed);
    }
}

static void being_malformed_comes_before_any_other_fault(void **state) {
    expect_answer(ask(*state, "PUT /v1/worlds/w", "{'dimensions':4,'bodies':[{},{,}]}"), 400,
                  "'column':31");
    expect_answer(ask(*state, "PUT /v1/worlds/w?no=1", "{'bodies':[{},{,}]}"), 400, "'column':16");
    expect_answer(ask(*state, "PUT /v1/worlds/w",
                      "{'bodies':[{'id':1,'layer':[],'shape':{'type':'hull','points':[[0,0,0]]}},"
                      "{'data':[1,2,3,4,5,6,7,8,9]},{,}]}"),
                  400, "malformed_json");
    expect_answer(ask(*state, "PUT /v1/worlds/w", "{'bodies':[{}],'dimensions':4}"), 422,
                  "'/dimensions'");
    expect_answer(ask(*state, "GET /v1/worlds/w", NULL), 404, "not_found");
}

static void a_world_needs_the_working_memory_of_one_body(void **state) {
    (void)state;
    api_limits limits = api_limits_default();
    limits.request_memory = 64 * 1024;
    limits.work_seconds = 3600;
    api_service *service = api_service_create(&limits);
    char *world = repeated("{'bodies':[", "{'id':'b%zu','shape':{'type':'point'}}", 5000,
                           ",{'id':18446744073709551616,'shape':{'type':'point'}}]}");
    expect_answer(ask(service, "PUT /v1/worlds/w", world), 201, "'body_count':5001");
    world[strlen(world) - 1] = '\0';
    expect_answer(ask(service, "PUT /v1/worlds/w", world), 400, "stops short");
    free(world);
    api_service_destroy(service);
}

int main(void) {
    arena_install();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(damage_is_reported_as_by_a_whole_parse),
        SERVICE_TEST(being_malformed_comes_before_any_other_fault),
        cmocka_unit_test(a_world_needs_the_working_memory_of_one_body),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
