/* The rules of scoped tokens, beyond the scope that the route table asks of each route. */
#include "api/access/rights.h"

#include "api/hosting/hosted_world.h"
#include "api/hosting/service.h"
#include "api/storing/storage_problems.h"

#include <stdio.h>
#include <string.h>

static api_scope scope_of(const api_request *request) {
    return request->grant ? request->grant->scope : SCOPE_ADMIN;
}

bool is_from_player(const api_request *request) {
    return scope_of(request) == SCOPE_QUERY;
}

bool check_scope(const api_request *request, const char *path, api_scope needs,
                 api_problem *problem) {
    if (scope_of(request) >= needs) {
        return true;
    }
    *problem = (api_problem){.code = PROBLEM_FORBIDDEN};
    snprintf(problem->detail, sizeof problem->detail,
             "A `%s` token may not %s %s. Use %s `%s` token.", SCOPE_NAMES[scope_of(request)],
             request->method, path, needs == SCOPE_ADMIN ? "the" : "a", SCOPE_NAMES[needs]);
    return false;
}

bool check_world_rights(const api_request *request, const char *name, api_problem *problem) {
    if (!request->grant || name_set_has(request->grant->worlds, name)) {
        return true;
    }
    *problem = (api_problem){.code = PROBLEM_FORBIDDEN};
    snprintf(problem->detail, sizeof problem->detail,
             "The token is not for the world `%s`. Use one that lists it in `worlds`.",
             *name ? name : "?");
    return false;
}

static bool held_world_uses(const api_request *request, const host_context *host,
                            const char *mesh) {
    name_set worlds = request->grant->worlds;
    bool used = false;
    for (size_t i = 0; !used && i < worlds.count; i++) {
        hosted_world *world =
            (hosted_world *)registry_acquire(&host->service->worlds, worlds.names[i]);
        used = world && mesh_uses_include(&world->meshes, mesh);
        hosted_world_release(world);
    }
    return used;
}

static bool note_use(void *used, const storage_listing *listed) {
    (void)listed;
    *(bool *)used = true;
    return false;
}

/* Shared storage also knows the worlds of other nodes. */
static bool find_granted_use(const api_request *request, host_context *host, const char *mesh,
                             bool *used) {
    if (!service_is_shared(host->service) || !is_valid_name(mesh, strlen(mesh))) {
        *used = held_world_uses(request, host, mesh);
        return true;
    }
    api_storage *storage = host->service->storage;
    storage_query query = {ITEM_WORLD, note_use, used, "", 1, &request->grant->worlds, mesh};
    return budget_may_wait(host->budget) && budget_spend(host->budget, WORK_PER_STORAGE_QUERY) &&
           check_storage(host->budget, storage->list(storage, &query));
}

bool check_target_mesh_rights(const api_request *request, host_context *host) {
    if (!request->grant) {
        return true;
    }
    bool used = false;
    if (!find_granted_use(request, host, host->name, &used)) {
        return false;
    }
    return used ||
           budget_fail(host->budget, PROBLEM_FORBIDDEN,
                       "None of the token's worlds uses a mesh `%s`. Check the name, or use "
                       "the admin token.",
                       host->name);
}

bool check_mesh_rights(const api_request *request, host_context *host, field value,
                       const char *name) {
    api_scope scope = scope_of(request);
    bool used = false;
    if (scope == SCOPE_READ && !find_granted_use(request, host, name, &used)) {
        return false;
    }
    if (scope >= SCOPE_WRITE || used) {
        return true;
    }
    refuse(value, "names a stored mesh%s. Give `vertices` and `triangles` instead.",
           scope == SCOPE_READ ? " that none of the token's worlds uses"
                               : ", which a `query` token may not do");
    return recode(budget_of(value), PROBLEM_FORBIDDEN);
}

bool check_past_rights(const api_request *request, field at) {
    if (!is_given(at) || !is_from_player(request)) {
        return true;
    }
    refuse(at, "asks about the past, which a `query` token may not do. Leave it out.");
    return recode(budget_of(at), PROBLEM_FORBIDDEN);
}

uint64_t visible_layers(const api_request *request, const col_world *world) {
    if (!is_from_player(request)) {
        return COL_ALL_LAYERS;
    }
    name_set granted = request->grant->layers;
    uint64_t layers = 0;
    for (size_t i = 0; i < granted.count; i++) {
        layers |= col_world_layer(world, granted.names[i]);
    }
    return layers;
}

/* The core then fails just as it does for a body that is absent, and at the same step. */
const char *visible_id(const api_request *request, const col_world *world, const char *id) {
    col_body body;
    bool hidden = is_from_player(request) && col_world_get(world, id, &body) == COL_OK &&
                  !name_set_has(request->grant->layers, body.layer);
    return hidden ? "" : id;
}
