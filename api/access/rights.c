/* The rules of scoped tokens, beyond the scope that the route table asks of each route. */
#include "api/access/rights.h"

#include "api/hosting/service.h"
#include "api/routes/target.h"

#include <stdio.h>
#include <string.h>

static bool set_has(name_set set, const char *name) {
    for (size_t i = 0; i < set.count; i++) {
        if (strcmp(set.names[i], name) == 0) {
            return true;
        }
    }
    return false;
}

static api_scope scope_of(const api_request *request) {
    return request->grant ? request->grant->scope : SCOPE_ADMIN;
}

bool is_from_player(const api_request *request) {
    return scope_of(request) == SCOPE_QUERY;
}

bool check_scope(const api_request *request, const api_route *route, api_problem *problem) {
    if (scope_of(request) >= route->needs) {
        return true;
    }
    *problem = (api_problem){.code = PROBLEM_FORBIDDEN};
    snprintf(problem->detail, sizeof problem->detail,
             "A `%s` token may not %s %s. Use %s `%s` token.", SCOPE_NAMES[scope_of(request)],
             route->method, route->path, route->needs == SCOPE_ADMIN ? "the" : "a",
             SCOPE_NAMES[route->needs]);
    return false;
}

bool check_world_rights(const api_request *request, const api_route *route, api_problem *problem) {
    if (!request->grant || !route_names_world(route)) {
        return true;
    }
    name_key name = target_name(route, request->target);
    if (set_has(request->grant->worlds, name.text)) {
        return true;
    }
    *problem = (api_problem){.code = PROBLEM_FORBIDDEN};
    snprintf(problem->detail, sizeof problem->detail,
             "The token is not for the world `%s`. Use one that lists it in `worlds`.",
             *name.text ? name.text : "?");
    return false;
}

static bool held_world_uses(const api_call *call, const char *mesh) {
    name_set worlds = call->request->grant->worlds;
    bool used = false;
    for (size_t i = 0; !used && i < worlds.count; i++) {
        hosted_world *world =
            (hosted_world *)registry_acquire(&call->service->worlds, worlds.names[i]);
        used = world && mesh_uses_include(&world->meshes, mesh);
        hosted_world_release(world);
    }
    return used;
}

static bool note_use(void *used, const char *name, const char *summary) {
    (void)name;
    (void)summary;
    *(bool *)used = true;
    return false;
}

/* Shared storage also knows the worlds of other nodes. */
static bool find_granted_use(api_call *call, const char *mesh, bool *used) {
    if (!service_is_shared(call->service) || !is_valid_name(mesh, strlen(mesh))) {
        *used = held_world_uses(call, mesh);
        return true;
    }
    api_storage *storage = call->service->storage;
    storage_query query = {ITEM_WORLD, note_use, used, "", 1, &call->request->grant->worlds, mesh};
    return call_may_wait(call) && call_spend(call, WORK_PER_STORAGE_QUERY) &&
           call_check_storage(call, storage->list(storage, &query));
}

bool check_target_mesh_rights(api_call *call) {
    if (!call->request->grant || !route_names_mesh(call->route)) {
        return true;
    }
    bool used = false;
    if (!find_granted_use(call, call->name, &used)) {
        return false;
    }
    return used || call_fail(call, PROBLEM_FORBIDDEN,
                             "None of the token's worlds uses a mesh `%s`. Check the name, or use "
                             "the admin token.",
                             call->name);
}

bool check_mesh_rights(field value, const char *name) {
    api_scope scope = scope_of(value.call->request);
    bool used = false;
    if (scope == SCOPE_READ && !find_granted_use(value.call, name, &used)) {
        return false;
    }
    if (scope >= SCOPE_WRITE || used) {
        return true;
    }
    refuse(value, "names a stored mesh%s. Give `vertices` and `triangles` instead.",
           scope == SCOPE_READ ? " that none of the token's worlds uses"
                               : ", which a `query` token may not do");
    return recode(value.call, PROBLEM_FORBIDDEN);
}

bool check_past_rights(field at) {
    if (!is_given(at) || !is_from_player(at.call->request)) {
        return true;
    }
    refuse(at, "asks about the past, which a `query` token may not do. Leave it out.");
    return recode(at.call, PROBLEM_FORBIDDEN);
}

uint64_t visible_layers(const api_call *call) {
    if (!is_from_player(call->request)) {
        return COL_ALL_LAYERS;
    }
    name_set granted = call->request->grant->layers;
    uint64_t layers = 0;
    for (size_t i = 0; i < granted.count; i++) {
        layers |= col_world_layer(call->world->core, granted.names[i]);
    }
    return layers;
}

/* The core then fails just as it does for a body that is absent, and at the same step. */
const char *visible_id(const api_call *call, const char *id) {
    col_body body;
    bool hidden = is_from_player(call->request) &&
                  col_world_get(call->world->core, id, &body) == COL_OK &&
                  !set_has(call->request->grant->layers, body.layer);
    return hidden ? "" : id;
}
