/*
 * Reads an uploaded file, and stores it in place of any mesh of that name. If that one has the same
 * geometry, only its names are updated. No lock is held meanwhile, so a lost race starts again.
 */
#include "api/hosting/admission.h"
#include "api/hosting/same_content.h"
#include "api/hosting/summaries.h"
#include "api/routes/handlers/handlers.h"
#include "api/routes/target.h"
#include "api/storing/mesh_store.h"
#include "api/wire/arena.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <strings.h>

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
    return check_mesh_swap(&call->host, upload->result);
}

/* Before each try to store the mesh, so that no change is made whose reply could then fail. */
static bool write_reply(api_call *call, const stored_mesh *mesh) {
    writer_rewind(&call->out, (writer_mark){0});
    write_mesh_summary(&call->out, mesh);
    return budget_check_buffer(&call->budget, &call->reply);
}

/* `former` may be NULL. It succeeds with SWAP_RACED if another request came first. */
static bool store_in_place_of(api_call *call, stored_mesh *former, mesh_upload *upload) {
    bool same = false;
    if (former &&
        (!call_may_replace(call, "mesh") || !compare_content(call, former, upload, &same))) {
        return false;
    }
    call->status = former ? 200 : 201;
    if (same) {
        return write_reply(call, former) && update_names(call, former, upload);
    }
    if (stored_mesh_is_in_use(&call->host, former)) {
        return check_mesh_swap(&call->host, SWAP_IN_USE);
    }
    if (!build_upload(call, upload) ||
        !admit_mesh(&call->host, upload->built, HOLDER_NEW, former) ||
        !write_reply(call, upload->built)) {
        return false;
    }
    upload->result = mesh_store_swap(&call->host, former, upload->built);
    return check_mesh_swap(&call->host, upload->result);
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
