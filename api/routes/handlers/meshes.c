/* Uploads, describes, lists and deletes stored meshes. */
#include "api/hosting/admission.h"
#include "api/hosting/service.h"
#include "api/hosting/summaries.h"
#include "api/routes/handlers/handlers.h"
#include "api/routes/handlers/page.h"
#include "api/routes/target.h"
#include "api/schema/mesh_geometry.h"
#include "api/storing/mesh_store.h"
#include "api/wire/arena.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { WORK_PER_TRIPLE = 5, TRIPLES_IN_A_STEP = 256 };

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

static bool answer_geometry(api_call *call, stored_mesh *mesh) {
    mesh_geometry held;
    bool going =
        mesh_geometry_copy(&held, mesh->shape.as.mesh) || budget_out_of_memory(&call->budget);
    while (going && !write_more_geometry(&call->out, &held, TRIPLES_IN_A_STEP)) {
        going = budget_spend(&call->budget, (size_t)TRIPLES_IN_A_STEP * WORK_PER_TRIPLE);
    }
    mesh_geometry_free(&held);
    return going;
}

bool get_mesh_geometry(api_call *call) {
    return with_named_mesh(call, answer_geometry);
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

static bool compare_content(api_call *call, const stored_mesh *mesh, const mesh_file *file,
                            bool *same) {
    col_mesh_info info = col_mesh_describe(mesh->shape.as.mesh);
    *same = info.vertex_count == file->vertex_count && info.triangle_count == file->triangle_count;
    if (!*same) {
        return true;
    }
    mesh_geometry held;
    bool is_copied = mesh_geometry_copy(&held, mesh->shape.as.mesh);
    *same = is_copied &&
            memcmp(held.indices, file->indices, 3 * info.triangle_count * sizeof(uint32_t)) == 0;
    for (size_t i = 0; *same && i < info.vertex_count; i++) {
        col_vec kept = held.vertices[i];
        col_vec sent = file->vertices[i];
        *same = kept.x == sent.x && kept.y == sent.y && kept.z == sent.z;
    }
    mesh_geometry_free(&held);
    return is_copied || budget_out_of_memory(&call->budget);
}

typedef struct mesh_upload {
    const mesh_file *file;
    stored_mesh *built; /* only once it is needed */
    swap_result result;
} mesh_upload;

/* `former` may be NULL. It succeeds with SWAP_RACED if another request came first. */
static bool store_in_place_of(api_call *call, stored_mesh *former, mesh_upload *upload) {
    bool same = false;
    if (former &&
        (!call_may_replace(call, "mesh") || !compare_content(call, former, upload->file, &same))) {
        return false;
    }
    call->status = former ? 200 : 201;
    writer_rewind(&call->out, (writer_mark){0});
    upload->result = SWAP_DONE;
    if (same) {
        return answer_summary(call, former);
    }
    if (stored_mesh_is_in_use(&call->host, former)) {
        return check_swap(call, SWAP_IN_USE);
    }
    if (!upload->built &&
        !budget_check(&call->budget, stored_mesh_create(call->host.name, upload->file,
                                                        &call->budget.work, &upload->built))) {
        return false;
    }
    if (!admit_mesh(&call->host, upload->built, HOLDER_NEW, former) ||
        !answer_summary(call, upload->built)) {
        return false;
    }
    upload->result = mesh_store_swap(&call->host, former, upload->built);
    return check_swap(call, upload->result);
}

static bool store_file(api_call *call, const mesh_file *file) {
    mesh_upload upload = {.file = file, .result = SWAP_RACED};
    bool stored = true;
    while (stored && upload.result == SWAP_RACED) {
        stored_mesh *former = NULL;
        stored = mesh_store_acquire(&call->host, call->host.name, &former) &&
                 store_in_place_of(call, former, &upload);
        stored_mesh_release(former);
    }
    stored_mesh_release(upload.built);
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
