/* One row for each route, and the search for a request's row. api/openapi.json describes them. */
#include "api/routes/table.h"

#include "api/routes/handlers/handlers.h"
#include "api/routes/handlers/query.h"

#include <stdio.h>
#include <string.h>

#define WORLD "/v1/worlds/{name}"
#define BODY WORLD "/bodies/{id}"
#define MESH "/v1/meshes/{name}"

const api_route api_routes[] = {
    {"GET", "/healthz", get_health, SCOPE_NONE, .body = TAKES_NOTHING},
    {"GET", "/readyz", leave_to_server, SCOPE_NONE, .body = TAKES_NOTHING},
    {"GET", "/metrics", leave_to_server, SCOPE_ADMIN, .body = TAKES_NOTHING},
    {"GET", "/openapi.json", get_openapi, SCOPE_NONE, .body = TAKES_NOTHING},

    {"POST", "/v1/contact", post_query, SCOPE_QUERY, TAKES_DOCUMENT, .query = &pair_contact},
    {"POST", "/v1/collide", post_query, SCOPE_QUERY, TAKES_DOCUMENT, .query = &pair_collide},
    {"POST", "/v1/sweep", post_query, SCOPE_QUERY, TAKES_DOCUMENT, .query = &pair_sweep},
    {"POST", "/v1/raycast", post_query, SCOPE_QUERY, TAKES_DOCUMENT, .query = &pair_raycast},
    {"POST", "/v1/intersect", post_query, SCOPE_QUERY, TAKES_DOCUMENT, .query = &pair_intersect},
    {"POST", "/v1/batch", post_batch, SCOPE_QUERY, .body = TAKES_DOCUMENT},

    {"POST", WORLD "/tick", post_tick, SCOPE_WRITE, TAKES_DOCUMENT, WORLD_WRITE,
     .long_list = "upsert"},
    {"POST", WORLD "/raycast", post_query, SCOPE_QUERY, TAKES_DOCUMENT, WORLD_READ,
     .query = &world_raycast},
    {"POST", WORLD "/sweep", post_query, SCOPE_QUERY, TAKES_DOCUMENT, WORLD_READ,
     .query = &world_sweep},
    {"POST", WORLD "/collide", post_query, SCOPE_QUERY, TAKES_DOCUMENT, WORLD_READ,
     .query = &world_collide},
    {"POST", WORLD "/contact", post_query, SCOPE_QUERY, TAKES_DOCUMENT, WORLD_READ,
     .query = &world_contact},
    {"POST", WORLD "/pairs", post_query, SCOPE_QUERY, TAKES_DOCUMENT, WORLD_READ,
     .query = &world_pairs},
    {"POST", WORLD "/intersect", post_query, SCOPE_QUERY, TAKES_DOCUMENT, WORLD_READ,
     .query = &world_intersect},
    {"POST", WORLD "/slide", post_query, SCOPE_QUERY, TAKES_DOCUMENT, WORLD_READ,
     .query = &world_slide},
    {"POST", WORLD "/trajectory", post_query, SCOPE_QUERY, TAKES_DOCUMENT, WORLD_READ,
     .query = &world_trajectory},
    {"POST", WORLD "/visible", post_query, SCOPE_QUERY, TAKES_DOCUMENT, WORLD_READ,
     .query = &world_visible},
    {"POST", WORLD "/batch", post_batch, SCOPE_QUERY, TAKES_DOCUMENT, .world = WORLD_READ},

    {"GET", "/v1/worlds", list_worlds, SCOPE_READ, .parameters = {"limit", "after", "prefix"}},
    {"GET", WORLD, get_world, SCOPE_READ, .world = WORLD_READ},
    {"GET", WORLD "/events", get_events, SCOPE_READ, .world = WORLD_READ},
    {"GET", WORLD "/conduct", get_conduct, SCOPE_READ, .world = WORLD_READ, .parameters = {"body"}},
    {"GET", WORLD "/recording", get_recording, SCOPE_READ, .world = WORLD_READ, .slow = true},
    {"PUT", WORLD, put_world, SCOPE_WRITE, .body = TAKES_WORLD, .long_list = "bodies"},
    {"PUT", WORLD "/map", put_map, SCOPE_WRITE, TAKES_FILE, .slow = true,
     .parameters = {"solid", "one_way", "climb", "triggers", "climb_speed", "file", "gravity",
                    "units_per_metre", "history", "max_rewind", "expires_after", "durable",
                    "record"}},
    {"DELETE", WORLD, delete_world, SCOPE_WRITE, .world = WORLD_WRITE},

    {"GET", BODY, get_body, SCOPE_READ, .world = WORLD_READ},
    {"PUT", BODY, put_body, SCOPE_WRITE, TAKES_DOCUMENT, .world = WORLD_WRITE},
    {"PATCH", BODY, patch_body, SCOPE_WRITE, TAKES_DOCUMENT, .world = WORLD_WRITE},
    {"DELETE", BODY, delete_body, SCOPE_WRITE, .world = WORLD_WRITE},

    {"GET", "/v1/meshes", list_meshes, SCOPE_ADMIN, .parameters = {"limit", "after", "prefix"}},
    {"GET", MESH, get_mesh, SCOPE_READ, .body = TAKES_NOTHING},
    {"PUT", MESH, put_mesh, SCOPE_ADMIN, TAKES_FILE,
     .parameters = {"scale", "up", "exclude", "file", "format", "size"}, .slow = true},
    {"DELETE", MESH, delete_mesh, SCOPE_ADMIN, .slow = true},
    {"GET", MESH "/geometry", get_mesh_geometry, SCOPE_READ, .parameters = {"max_side"},
     .slow = true},
    {"GET", MESH "/nodes", get_mesh_nodes, SCOPE_READ, .slow = true},

    {.method = NULL},
};

const size_t api_route_count = sizeof api_routes / sizeof *api_routes - 1;

bool route_names_world(const api_route *route) {
    return strncmp(route->path, WORLD, strlen(WORLD)) == 0;
}

bool route_names_mesh(const api_route *route) {
    return strncmp(route->path, MESH, strlen(MESH)) == 0;
}

static bool path_matches(const char *pattern, const char *target) {
    while (*pattern) {
        if (*pattern == '{') {
            size_t size = strcspn(target, "/?");
            if (size == 0) {
                return false;
            }
            target += size;
            pattern = strchr(pattern, '}') + 1;
        } else if (*pattern++ != *target++) {
            return false;
        }
    }
    return *target == '\0' || *target == '?';
}

const api_route *find_route(const char *method, const char *target) {
    method = strcmp(method, "HEAD") == 0 ? "GET" : method;
    for (const api_route *route = api_routes; route->method; route++) {
        if (strcmp(route->method, method) == 0 && path_matches(route->path, target)) {
            return route;
        }
    }
    return NULL;
}

static void list_methods(const char *target, char *allow, size_t size) {
    for (const api_route *route = api_routes; route->method; route++) {
        if (path_matches(route->path, target)) {
            size_t used = strlen(allow);
            snprintf(allow + used, size - used, "%s%s%s", used ? ", " : "", route->method,
                     strcmp(route->method, "GET") == 0 ? ", HEAD" : "");
        }
    }
}

/* Compares segment by segment. {name} and {id} match anything. */
static size_t path_distance(const char *pattern, const char *path) {
    size_t distance = 0;
    while (*pattern || *path) {
        size_t known_size = strcspn(pattern, "/");
        size_t typed_size = strcspn(path, "/");
        name_key known = name_key_from(pattern, known_size);
        name_key typed = name_key_from(path, typed_size);
        if (*pattern != '{' || typed_size == 0) {
            distance += spelling_distance(typed.text, known.text);
        }
        pattern += known_size + (pattern[known_size] == '/');
        path += typed_size + (path[typed_size] == '/');
    }
    return distance;
}

static const char *nearest_path(const char *path) {
    const api_route *nearest = api_routes;
    size_t least = SIZE_MAX;
    for (const api_route *route = api_routes; route->method; route++) {
        size_t distance = path_distance(route->path, path);
        if (distance < least) {
            nearest = route;
            least = distance;
        }
    }
    return nearest->path;
}

void reply_without_route(const api_request *request, api_reply *reply) {
    char allow[sizeof reply->allow] = "";
    char path[256];
    snprintf(path, sizeof path, "%.*s", (int)strcspn(request->target, "?"), request->target);
    list_methods(request->target, allow, sizeof allow);
    api_problem problem = {.code = *allow ? PROBLEM_METHOD_NOT_ALLOWED : PROBLEM_NOT_FOUND};
    if (*allow) {
        snprintf(problem.detail, sizeof problem.detail, "%s does not take %.16s. Use %s.", path,
                 request->method, allow);
    } else {
        snprintf(problem.detail, sizeof problem.detail,
                 "There is no route %s. Did you mean %s? GET /openapi.json lists them all.", path,
                 nearest_path(path));
    }
    reply_with_problem(reply, &problem);
    memcpy(reply->allow, allow, sizeof allow);
}
