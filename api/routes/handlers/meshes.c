/* Uploads, describes, lists and deletes stored meshes. */
#include "api/hosting/admission.h"
#include "api/hosting/same_content.h"
#include "api/hosting/service.h"
#include "api/hosting/summaries.h"
#include "api/routes/conditions.h"
#include "api/routes/handlers/handlers.h"
#include "api/routes/handlers/page.h"
#include "api/routes/target.h"
#include "api/schema/mesh_geometry.h"
#include "api/schema/write_nodes.h"
#include "api/storing/mesh_store.h"
#include "api/wire/arena.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { WORK_PER_TRIPLE = 5, TRIPLES_IN_A_STEP = 256, WORK_PER_NODE = 50 };

static void write_summary(value_writer *out, registry_entry *entry) {
    write_mesh_summary(out, (const stored_mesh *)entry);
}

bool list_meshes(api_call *call) {
    return answer_page(call, ITEM_MESH, write_summary);
}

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
    return budget_check_buffer(&call->budget, &call->reply);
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

static bool check_swap(api_call *call, swap_result result) {
    if (result == SWAP_IN_USE) {
        return budget_fail(&call->budget, PROBLEM_MESH_IN_USE,
                           "A world has a body that uses the mesh `%s`. Remove those bodies or "
                           "worlds first, or upload the new mesh under another name.",
                           call->host.name);
    }
    return result == SWAP_NO_MEMORY ? budget_out_of_memory(&call->budget) : result != SWAP_FAILED;
}

static bool remove_mesh(api_call *call, stored_mesh *mesh) {
    swap_result result = mesh_store_swap(&call->host, mesh, NULL);
    call->status = 204;
    return result == SWAP_RACED ? delete_mesh(call) : check_swap(call, result);
}

bool delete_mesh(api_call *call) {
    return with_named_mesh(call, remove_mesh);
}

static bool read_size(api_call *call, const char *text, col_vec *size) {
    double *sides[] = {&size->x, &size->y, &size->z};
    const char *at = text;
    for (size_t i = 0; i < 3; i++) {
        char *end = NULL;
        *sides[i] = strtod(at, &end);
        if (*end != (i < 2 ? ',' : '\0') || !isfinite(*sides[i]) || *sides[i] <= 0) {
            return budget_fail(&call->budget, PROBLEM_INVALID,
                               "`size` is `%.64s`. Give the heightmap's width, height and depth as "
                               "three numbers above 0, such as 1000,80,1000.",
                               text);
        }
        at = end + 1;
    }
    return true;
}

static bool read_heightmap_options(api_call *call, mesh_file_options *options) {
    const char *format = query_parameter(call, "format");
    const char *size = query_parameter(call, "size");
    options->is_r16 = format && strcasecmp(format, "r16") == 0;
    if (format && !options->is_r16) {
        return budget_fail(&call->budget, PROBLEM_INVALID,
                           "`format` is `%.32s`. Give r16 for raw 16-bit heights, or leave it out: "
                           "every other format is told by its content.",
                           format);
    }
    return !size || read_size(call, size, &options->size);
}

static bool read_upload_options(api_call *call, mesh_file_options *options) {
    const api_limits *limits = call->budget.limits;
    const char *scale = query_parameter(call, "scale");
    const char *up = query_parameter(call, "up");
    char *end = "";
    *options = (mesh_file_options){
        .scale = scale ? strtod(scale, &end) : 1,
        .z_up = up && strcasecmp(up, "z") == 0,
        .file = query_parameter(call, "file"),
        .exclude = query_parameter(call, "exclude"),
        .max_triangles = limits->mesh_triangles,
        .max_samples = MESH_FILE_MAX_SAMPLES,
        .max_unpacked_bytes = limits->mesh_bytes,
        .max_json_bytes = limits->json_bytes,
        .max_json_depth = limits->json_depth,
        .max_memory = limits->request_memory,
        .max_seconds = limits->work_seconds,
        .work = &call->budget.work,
    };
    if (*end || !isfinite(options->scale) || options->scale <= 0) {
        return budget_fail(
            &call->budget, PROBLEM_INVALID,
            "`scale` is `%.32s`. Give a number above 0, such as 0.01 for centimetres.", scale);
    }
    if (up && !options->z_up && strcasecmp(up, "y") != 0) {
        return budget_fail(&call->budget, PROBLEM_INVALID,
                           "`up` is `%.32s`. Give y or z: the axis that is up in the file.", up);
    }
    return read_heightmap_options(call, options);
}

static bool check_file(api_call *call, mesh_file_status status, const mesh_file *file) {
    static const problem_code codes[] = {
        [MESH_FILE_MALFORMED_JSON] = PROBLEM_MALFORMED_JSON,
        [MESH_FILE_INVALID] = PROBLEM_INVALID,
        [MESH_FILE_TOO_LARGE] = PROBLEM_TOO_LARGE,
        [MESH_FILE_TOO_COMPLEX] = PROBLEM_TOO_COMPLEX,
    };
    if (status == MESH_FILE_NO_MEMORY || arena_check() == ARENA_NO_MEMORY) {
        return budget_out_of_memory(&call->budget);
    }
    if (status == MESH_FILE_OK) {
        return true;
    }
    if (call->budget.lacks != SHORT_OF_NOTHING) {
        return budget_check(&call->budget, COL_TOO_COMPLEX);
    }
    budget_fail(&call->budget, codes[status], "%s", file->detail);
    call->budget.problem.has_pointer = file->pointer[0] != '\0';
    snprintf(call->budget.problem.pointer, sizeof call->budget.problem.pointer, "%s",
             file->pointer);
    return false;
}

typedef struct mesh_upload {
    mesh_file *file;
    shared_names *names; /* taken from the file */
    stored_mesh *built;  /* only once it is needed */
    swap_result result;
} mesh_upload;

static bool build_upload(api_call *call, mesh_upload *upload) {
    return upload->built ||
           budget_check(&call->budget,
                        stored_mesh_create(call->host.name, upload->file, upload->names,
                                           &call->budget.work, &upload->built));
}

static bool compare_content(api_call *call, const stored_mesh *former, const mesh_upload *upload,
                            bool *same) {
    bool compared =
        upload->file->triangle_count > 0
            ? compare_with_triangles(&former->shape, upload->file, same)
            : compare_with_heightfield(&former->shape, upload->built->shape.as.heightfield, same);
    return compared || budget_out_of_memory(&call->budget);
}

static bool update_names(api_call *call, stored_mesh *former, mesh_upload *upload) {
    shared_names *held = name_slot_acquire(former->names);
    bool same = mesh_names_are_equal(shared_names_view(held), shared_names_view(upload->names));
    shared_names_release(held);
    upload->result = same ? SWAP_DONE : mesh_store_rename(&call->host, former, upload->names);
    return check_swap(call, upload->result);
}

/* `former` may be NULL. It succeeds with SWAP_RACED if another request came first. */
static bool store_in_place_of(api_call *call, stored_mesh *former, mesh_upload *upload) {
    bool same = false;
    if (former &&
        (!call_may_replace(call, "mesh") || !compare_content(call, former, upload, &same))) {
        return false;
    }
    call->status = former ? 200 : 201;
    writer_rewind(&call->out, (writer_mark){0});
    if (same) {
        return answer_summary(call, former) && update_names(call, former, upload);
    }
    if (stored_mesh_is_in_use(&call->host, former)) {
        return check_swap(call, SWAP_IN_USE);
    }
    if (!build_upload(call, upload) ||
        !admit_mesh(&call->host, upload->built, HOLDER_NEW, former) ||
        !answer_summary(call, upload->built)) {
        return false;
    }
    upload->result = mesh_store_swap(&call->host, former, upload->built);
    return check_swap(call, upload->result);
}

/* A heightfield is quick to build, and saving a large one needs the room that its file took. */
static bool prepare_upload(api_call *call, mesh_upload *upload) {
    if (upload->file->triangle_count > 0) {
        return shared_names_create(&upload->file->names, &upload->names) ||
               budget_out_of_memory(&call->budget);
    }
    bool built = build_upload(call, upload);
    mesh_file_free(upload->file);
    return built;
}

static bool store_file(api_call *call, mesh_file *file) {
    mesh_upload upload = {.file = file, .result = SWAP_RACED};
    bool stored = prepare_upload(call, &upload);
    while (stored && upload.result == SWAP_RACED) {
        stored_mesh *former = NULL;
        stored = mesh_store_acquire(&call->host, call->host.name, &former) &&
                 store_in_place_of(call, former, &upload);
        stored_mesh_release(former);
    }
    stored_mesh_release(upload.built);
    shared_names_release(upload.names);
    return stored;
}

bool put_mesh(api_call *call) {
    mesh_file_options options;
    if (!read_upload_options(call, &options)) {
        return false;
    }
    const api_request *request = call->request;
    mesh_file file = {0};
    mesh_file_status status =
        mesh_file_read(request->body ? request->body : "", request->body_size, &options, &file);
    bool stored = check_file(call, status, &file) && store_file(call, &file);
    mesh_file_free(&file);
    return stored;
}
