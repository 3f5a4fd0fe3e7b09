/* Gives a stored mesh's summary, geometry and nodes, and deletes one. */
#include "api/hosting/summaries.h"
#include "api/routes/conditions.h"
#include "api/routes/handlers/handlers.h"
#include "api/routes/target.h"
#include "api/schema/mesh_geometry.h"
#include "api/schema/write_nodes.h"
#include "api/storing/mesh_store.h"

#include <stdlib.h>

enum { WORK_PER_TRIPLE = 5, TRIPLES_IN_A_STEP = 256, WORK_PER_NODE = 50 };

/* Holds the mesh that the path names while `use` runs. */
static bool with_named_mesh(api_call *call, bool (*use)(api_call *call, stored_mesh *mesh)) {
    stored_mesh *mesh = NULL;
    if (!mesh_store_acquire(&call->host, call->host.name, &mesh)) {
        return false;
    }
    if (!mesh) {
        return budget_fail(&call->budget, PROBLEM_NOT_FOUND,
                           "There is no mesh `%s`. Upload it with PUT /v1/meshes/%s.",
                           call->host.name, call->host.name);
    }
    bool used = use(call, mesh);
    stored_mesh_release(mesh);
    return used;
}

static bool answer_summary(api_call *call, stored_mesh *mesh) {
    write_mesh_summary(&call->out, mesh);
    return true;
}

bool get_mesh(api_call *call) {
    return with_named_mesh(call, answer_summary);
}

static bool read_max_side(api_call *call, size_t *max_side) {
    const char *text = query_parameter(call, "max_side");
    if (!text) {
        return true;
    }
    char *end = NULL;
    long long asked = strtoll(text, &end, 10);
    *max_side = (size_t)asked;
    return (!*end && asked >= 2) ||
           budget_fail(&call->budget, PROBLEM_INVALID,
                       "`max_side` is `%.32s`. Give a whole number from 2.", text);
}

static bool answer_geometry(api_call *call, stored_mesh *mesh) {
    size_t max_side = SIZE_MAX;
    if (!read_max_side(call, &max_side)) {
        return false;
    }
    if (tag_geometry(call, mesh->checksum)) {
        call->status = 304;
        return true;
    }
    geometry_writer *geometry = geometry_writer_open(&mesh->shape, max_side);
    bool going = geometry || budget_out_of_memory(&call->budget);
    while (going && !write_more_geometry(&call->out, geometry, TRIPLES_IN_A_STEP)) {
        going = budget_spend(&call->budget, (size_t)TRIPLES_IN_A_STEP * WORK_PER_TRIPLE);
    }
    geometry_writer_close(geometry);
    if (!going && mesh->shape.type != COL_MESH &&
        call->budget.problem.code == PROBLEM_TOO_COMPLEX) {
        return budget_fail(&call->budget, PROBLEM_TOO_COMPLEX,
                           "So many heights take more memory or work than one reply may. Ask for "
                           "fewer, such as with ?max_side=513.");
    }
    return going;
}

bool get_mesh_geometry(api_call *call) {
    return with_named_mesh(call, answer_geometry);
}

static bool answer_nodes(api_call *call, stored_mesh *mesh) {
    shared_names *held = name_slot_acquire(mesh->names);
    const mesh_names *names = shared_names_view(held);
    begin_object(&call->out, NULL);
    begin_array(&call->out, "nodes");
    bool going = true;
    for (size_t i = 0; going && i < names->node_count; i++) {
        write_mesh_node(&call->out, names, &names->nodes[i]);
        going = budget_spend(&call->budget, WORK_PER_NODE);
    }
    end_array(&call->out);
    end_object(&call->out);
    shared_names_release(held);
    return going;
}

bool get_mesh_nodes(api_call *call) {
    return with_named_mesh(call, answer_nodes);
}

static bool remove_mesh(api_call *call, stored_mesh *mesh) {
    swap_result result = mesh_store_swap(&call->host, mesh, NULL);
    call->status = 204;
    return result == SWAP_RACED ? delete_mesh(call) : check_mesh_swap(&call->host, result);
}

bool delete_mesh(api_call *call) {
    return with_named_mesh(call, remove_mesh);
}
