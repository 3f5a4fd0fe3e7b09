/* The route table against the OpenAPI document, and the reading of paths and query strings. */
#include "api/routes/handlers/query.h"
#include "api/routes/table.h"
#include "api/schema/members.h"
#include "api/schema/shape_types.h"
#include "tests/unit/api/api_support.h"

#include <ctype.h>
#include <jansson.h>
#include <stdio.h>
#include <string.h>

static json_t *load_openapi(api_service *service) {
    api_request request = {.method = "GET", .target = "/openapi.json"};
    api_reply reply;
    assert_true(api_handle(service, &request, API_QUICK, &reply));
    json_t *document = json_loadb(reply.static_body, reply.body_size, JSON_REJECT_DUPLICATES, NULL);
    assert_non_null(document);
    return document;
}

/* Follows a path of keys, which ends with NULL. */
static json_t *dig(json_t *json, const char *const *keys) {
    for (; *keys; keys++) {
        json = json_object_get(json, *keys);
    }
    return json;
}

static json_t *operation_of(json_t *document, const api_route *route) {
    char method[16] = "";
    for (size_t i = 0; route->method[i]; i++) {
        method[i] = (char)tolower((unsigned char)route->method[i]);
    }
    return dig(document, (const char *[]){"paths", route->path, method, NULL});
}

static json_t *properties_of(json_t *document, const json_t *reference) {
    assert_true(json_is_string(reference));
    const char *name = strrchr(json_string_value(reference), '/') + 1;
    return dig(document, (const char *[]){"components", "schemas", name, "properties", NULL});
}

static void expect_members(json_t *properties, const char *const *members, size_t others) {
    size_t count = 0;
    for (; members[count]; count++) {
        assert_non_null(json_object_get(properties, members[count]));
    }
    assert_int_equal(json_object_size(properties), count + others);
}

static void the_document_lists_the_same_routes(void **state) {
    json_t *document = load_openapi(*state);
    json_t *paths = json_object_get(document, "paths");
    size_t described = 0;
    for (void *at = json_object_iter(paths); at; at = json_object_iter_next(paths, at)) {
        json_t *path = json_object_iter_value(at);
        described += json_object_size(path) - (json_object_get(path, "parameters") != NULL);
    }
    size_t count = 0;
    for (const api_route *route = api_routes; route->method; route++, count++) {
        assert_non_null(operation_of(document, route));
    }
    assert_int_equal(described, count);
    json_decref(document);
}

static void the_document_lists_the_same_scopes(void **state) {
    json_t *document = load_openapi(*state);
    for (const api_route *route = api_routes; route->method; route++) {
        json_t *first =
            json_array_get(json_object_get(operation_of(document, route), "security"), 0);
        const char *scope = json_string_value(json_array_get(json_object_get(first, "bearer"), 0));
        assert_string_equal(scope ? scope : "none", SCOPE_NAMES[route->needs]);
    }
    json_decref(document);
}

static void the_document_lists_the_same_query_members(void **state) {
    static const char *const to_schema[] = {"requestBody", "content", "application/json",
                                            "schema",      "$ref",    NULL};
    json_t *document = load_openapi(*state);
    for (const api_route *route = api_routes; route->method; route++) {
        if (route->query) {
            assert_string_equal(route->query->op, strrchr(route->path, '/') + 1);
            json_t *reference = dig(operation_of(document, route), to_schema);
            expect_members(properties_of(document, reference), route->query->members, 0);
        }
    }
    json_decref(document);
}

static void the_document_lists_the_same_shapes(void **state) {
    enum { SHARED_MEMBERS = 5 }; /* type, position, rotation, angle and name */
    json_t *document = load_openapi(*state);
    json_t *mapping = dig(document, (const char *[]){"components", "schemas", "Shape",
                                                     "discriminator", "mapping", NULL});
    size_t count = 0;
    for (const shape_type *type = shape_types; type->name; type++, count++) {
        json_t *properties = properties_of(document, json_object_get(mapping, type->name));
        bool shares_the_hulls_scale = strcmp(type->name, "polygon") == 0;
        expect_members(properties, type->members, SHARED_MEMBERS + shares_the_hulls_scale);
    }
    assert_int_equal(json_object_size(mapping), count);
    json_decref(document);
}

static void the_document_lists_the_same_members(void **state) {
    json_t *document = load_openapi(*state);
    json_t *schemas = dig(document, (const char *[]){"components", "schemas", NULL});
    const char *names[MAX_MEMBERS + 1];
    list_members(MOVER_MEMBERS, NULL, names);
    expect_members(dig(schemas, (const char *[]){"Mover", "properties", NULL}), names, 0);
    expect_members(dig(schemas, (const char *[]){"MoverPatch", "properties", NULL}), names, 0);
    const char *const others[] = {"id",    "shape",   "position", "rotation",
                                  "angle", "trigger", "hitboxes", "hitbox_poses",
                                  "mover", "epoch",   "data",     NULL};
    list_members(BODY_MEMBERS, others, names);
    expect_members(dig(schemas, (const char *[]){"Body", "properties", NULL}), names, 0);
    json_decref(document);
}

/* Bodies that are alike share a definition, so the core must compare every member. */
static void each_member_of_a_mover_tells_two_bodies_apart(void **state) {
    expect_answer(ask(*state, "PUT /v1/worlds/w", "{}"), 201, "");
    for (const member *row = MOVER_MEMBERS; row->name; row++) {
        const char *value = row->kind == MEMBER_LAYER_NAMES ? "['a']" : "7";
        if (row->kind == MEMBER_TURNS) {
            value = "'free'";
        } else if (row->kind == MEMBER_BOOL) {
            col_mover defaults = col_mover_default(1);
            value = *(const bool *)((const char *)&defaults + row->offset) ? "false" : "true";
        }
        char changed[64];
        char patch[128];
        snprintf(changed, sizeof changed, "'%s':%s", row->name, value);
        snprintf(patch, sizeof patch, "{'mover':{%s}}", changed);
        const char *plain = "{'shape':{'type':'sphere','radius':1},'mover':{'max_speed':1}}";
        assert_in_range(ask(*state, "PUT /v1/worlds/w/bodies/a", plain).status, 200, 201);
        expect_answer(ask(*state, "PATCH /v1/worlds/w/bodies/a", patch), 200, changed);
    }
}

static void a_near_miss_is_told_the_route(void **state) {
    expect_answer(ask(*state, "POST /v1/contacts", "{}"), 404, "mean /v1/contact?");
    expect_answer(ask(*state, "POST /v1/contact/", "{}"), 404, "mean /v1/contact?");
    expect_answer(ask(*state, "POST /v1/world/a/raycats", "{}"), 404, "/{name}/raycast?");
    expect_answer(ask(*state, "GET /v1/worlds/a/tick", NULL), 405, "Use POST.");
    expect_answer(ask(*state, "POST /v1/worlds/a", "{}"), 405, "Use GET, HEAD, PUT, DELETE.");
}

static void bad_escapes_and_names_are_refused(void **state) {
    static const char *const names[] = {"a%00", "a%", "a%4", "%zz", ".a", "a%20b", "a%2Fb", "%FF"};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        char line[64];
        snprintf(line, sizeof line, "PUT /v1/worlds/%s", names[i]);
        expect_answer(ask(*state, line, "{}"), 422, "'code':'invalid'");
    }
    expect_answer(ask(*state, "GET /v1/worlds/.a", NULL), 404, "cannot be a name");
    expect_answer(ask(*state, "PUT /v1/worlds/%41-z_.9", "{}"), 201, "'name':'A-z_.9'");
}

static void query_parameters_are_checked(void **state) {
    expect_answer(ask(*state, "GET /v1/worlds?limt=1", NULL), 422, "mean `limit`");
    expect_answer(ask(*state, "GET /v1/worlds?limit=1&limit=2", NULL), 422, "twice");
    expect_answer(ask(*state, "GET /v1/worlds?limit=0", NULL), 422, "whole number");
    expect_answer(ask(*state, "GET /v1/worlds?limit=1x", NULL), 422, "whole number");
    expect_answer(ask(*state, "GET /healthz?a", NULL), 422, "no query parameters");
    expect_answer(ask(*state, "GET /v1/worlds?&%6Cimit=&after=&", NULL), 200, "'next':null");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SERVICE_TEST(the_document_lists_the_same_routes),
        SERVICE_TEST(the_document_lists_the_same_scopes),
        SERVICE_TEST(the_document_lists_the_same_query_members),
        SERVICE_TEST(the_document_lists_the_same_shapes),
        SERVICE_TEST(the_document_lists_the_same_members),
        SERVICE_TEST(each_member_of_a_mover_tells_two_bodies_apart),
        SERVICE_TEST(a_near_miss_is_told_the_route),
        SERVICE_TEST(bad_escapes_and_names_are_refused),
        SERVICE_TEST(query_parameters_are_checked),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
