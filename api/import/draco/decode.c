/* Gives the Draco decoder its work and its limits, checks its reply, and explains how it ended. */
#include "api/import/draco/decode.h"

#include <errno.h>
#include <math.h>
#include <signal.h>
#include <sys/wait.h>

enum {
    BASE_MEMORY = 16 << 20,
    MEMORY_PER_ELEMENT = 512, /* enough for some twenty attributes */
    LONGEST_SECONDS = 86400,
    WAITING_PER_SECOND = 20, /* a busy machine may give the decoder only a share of a core */
    WORK_PER_JOB = 1000,
    LOADER_FAILED = 127 /* the exit status when a library has gone since the server started */
};

static uint64_t allowed_seconds(const mesh_builder *builder) {
    return (uint64_t)ceil(fmin(fmax(builder->options->max_seconds, 1), LONGEST_SECONDS));
}

static bool fail_to_start(mesh_builder *builder, int error) {
    if (error == ENOMEM || error == EAGAIN || error == EMFILE || error == ENFILE) {
        return mesh_fail_out_of_memory(builder);
    }
    return mesh_fail(builder, MESH_FILE_INVALID,
                     "This server could not start its Draco decoder (%s). Restart it, "
                     "let it run /proc/self/exe, or export the model without Draco.",
                     strerrordesc_np(error));
}

static bool start(mesh_builder *builder, draco_process *process) {
    int error = draco_process_start(process, allowed_seconds(builder) * WAITING_PER_SECOND);
    return error == 0 || fail_to_start(builder, error);
}

static bool fail_damaged(mesh_builder *builder) {
    return mesh_fail(builder, MESH_FILE_INVALID,
                     "The Draco data is damaged. Export the model again, or without Draco.");
}

static bool explain_end(mesh_builder *builder, int status, bool had_all_it_needs) {
    if (WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL) {
        return mesh_fail_out_of_memory(builder);
    }
    if (WIFEXITED(status) && WEXITSTATUS(status) == LOADER_FAILED) {
        return fail_to_start(builder, ELIBACC);
    }
    bool lacked_time = WIFSIGNALED(status) && WTERMSIG(status) == SIGXCPU;
    bool lacked_room = WIFEXITED(status) && WEXITSTATUS(status) == DRACO_EXIT_NO_ROOM;
    if (lacked_time || (lacked_room && !had_all_it_needs)) {
        return mesh_fail(builder, MESH_FILE_TOO_COMPLEX,
                         "Decoding the Draco data takes more %s than one request may use. Export "
                         "the model without Draco, simplify it, or raise that limit.",
                         lacked_time ? "time" : "memory");
    }
    return fail_damaged(builder);
}

static bool is_sound(const draco_reply *reply) {
    uint64_t index_bytes = (uint64_t)reply->triangle_count * 3 * sizeof(uint32_t);
    return reply->size < SIZE_MAX && index_bytes <= reply->size &&
           reply->attribute_count <= (reply->size - index_bytes) / sizeof(draco_attribute);
}

bool draco_decode(mesh_builder *builder, draco_process *process, mesh_bytes packed,
                  size_t element_count, draco_mesh *mesh) {
    size_t needed = BASE_MEMORY + packed.size + element_count * MEMORY_PER_ELEMENT;
    size_t spare = (builder->options->max_memory - builder->memory_used) / 4 * 3;
    draco_job job = {packed.size, needed < spare ? needed : spare, allowed_seconds(builder)};
    /* Never touched, it makes what the child may use count as the request's. */
    mesh_block stand_in = {0};
    if (!mesh_spend(builder, WORK_PER_JOB + packed.size / 16) ||
        (process->id == 0 && !start(builder, process)) ||
        !mesh_block_reserve(builder, &stand_in, job.max_memory, 1)) {
        return false;
    }
    bool answered = draco_send(process->socket, &job, sizeof job) &&
                    draco_send(process->socket, packed.data, packed.size) &&
                    draco_receive(process->socket, &mesh->reply, sizeof mesh->reply);
    mesh_block_free(builder, &stand_in);
    if (!answered) {
        return explain_end(builder, draco_process_stop(process), needed <= spare);
    }
    if (!is_sound(&mesh->reply)) {
        return fail_damaged(builder);
    }
    /* One more, so that an empty mesh has an address too. */
    return mesh_block_reserve(builder, &mesh->bytes, mesh->reply.size + 1, 1) &&
           (draco_receive(process->socket, mesh->bytes.data, mesh->reply.size) ||
            explain_end(builder, draco_process_stop(process), true));
}
