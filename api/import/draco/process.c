/* Starts the Draco decoder, gives it work, and explains how it ended. */
#include "api/import/draco/process.h"

#include <errno.h>
#include <math.h>
#include <signal.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    BASE_MEMORY = 16 << 20,
    MEMORY_PER_ELEMENT = 512, /* enough for some twenty attributes */
    LONGEST_SECONDS = 86400,
    WAITING_PER_SECOND = 20, /* a busy machine may give the decoder only a share of a core */
    WORK_PER_JOB = 1000
};

static uint64_t allowed_seconds(const mesh_builder *builder) {
    return (uint64_t)ceil(fmin(fmax(builder->options->max_seconds, 1), LONGEST_SECONDS));
}

/* Unlike fork, this copies nothing of a large server. Returns an error number. */
static int spawn(int input, pid_t *id) {
    char *arguments[] = {(char *)DRACO_DECODER_NAME, NULL};
    posix_spawn_file_actions_t actions;
    int error = posix_spawn_file_actions_init(&actions);
    if (error != 0) {
        return error;
    }
    error = posix_spawn_file_actions_adddup2(&actions, input, STDIN_FILENO);
    if (error == 0) {
        error = posix_spawn_file_actions_addclosefrom_np(&actions, STDIN_FILENO + 1);
    }
    if (error == 0) {
        error = posix_spawn(id, "/proc/self/exe", &actions, NULL, arguments, environ);
    }
    posix_spawn_file_actions_destroy(&actions);
    return error;
}

static bool fail_to_start(mesh_builder *builder, int error) {
    if (error == ENOMEM || error == EAGAIN || error == EMFILE || error == ENFILE) {
        return mesh_fail_out_of_memory(builder);
    }
    return mesh_fail(builder, MESH_FILE_INVALID,
                     "This server could not start its Draco decoder (%s). Let it run "
                     "/proc/self/exe, or export the model without Draco.",
                     strerrordesc_np(error));
}

static bool start(mesh_builder *builder, draco_process *process) {
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0) {
        return fail_to_start(builder, errno);
    }
    struct timeval patience = {.tv_sec = (time_t)allowed_seconds(builder) * WAITING_PER_SECOND};
    setsockopt(ends[0], SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience);
    setsockopt(ends[0], SOL_SOCKET, SO_SNDTIMEO, &patience, sizeof patience);
    pid_t id = 0;
    int error = spawn(ends[1], &id);
    close(ends[1]);
    if (error != 0) {
        close(ends[0]);
        return fail_to_start(builder, error);
    }
    *process = (draco_process){id, ends[0]};
    return true;
}

/* Returns the wait status. A child that has closed its socket has already settled it. */
static int stop(draco_process *process) {
    int status = 0;
    kill(process->id, SIGKILL);
    close(process->socket);
    while (waitpid(process->id, &status, 0) < 0 && errno == EINTR) {
    }
    *process = (draco_process){0};
    return status;
}

void draco_process_end(draco_process *process) {
    if (process->id != 0) {
        stop(process);
    }
}

static bool fail_damaged(mesh_builder *builder) {
    return mesh_fail(builder, MESH_FILE_INVALID,
                     "The Draco data is damaged. Export the model again, or without Draco.");
}

static bool explain_end(mesh_builder *builder, int status, bool had_all_it_needs) {
    if (WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL) {
        return mesh_fail_out_of_memory(builder);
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
        return explain_end(builder, stop(process), needed <= spare);
    }
    if (!is_sound(&mesh->reply)) {
        return fail_damaged(builder);
    }
    /* One more, so that an empty mesh has an address too. */
    return mesh_block_reserve(builder, &mesh->bytes, mesh->reply.size + 1, 1) &&
           (draco_receive(process->socket, mesh->bytes.data, mesh->reply.size) ||
            explain_end(builder, stop(process), true));
}
