/* Starts the server's own program as a decoder, and ends it. */
#include "api/import/draco/process.h"

#include "api/import/draco/messages.h"

#include <errno.h>
#include <signal.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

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

int draco_process_start(draco_process *process, uint64_t patience) {
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0) {
        return errno;
    }
    struct timeval timeout = {.tv_sec = (time_t)patience};
    setsockopt(ends[0], SOL_SOCKET, SO_RCVTIMEO, &timeout, sizeof timeout);
    setsockopt(ends[0], SOL_SOCKET, SO_SNDTIMEO, &timeout, sizeof timeout);
    pid_t id = 0;
    int error = spawn(ends[1], &id);
    close(ends[1]);
    if (error != 0) {
        close(ends[0]);
        return error;
    }
    *process = (draco_process){id, ends[0]};
    return 0;
}

/* A child that has closed its socket has already settled its status. */
int draco_process_stop(draco_process *process) {
    int status = 0;
    if (process->id == 0) {
        return status;
    }
    kill(process->id, SIGKILL);
    close(process->socket);
    while (waitpid(process->id, &status, 0) < 0 && errno == EINTR) {
    }
    *process = (draco_process){0};
    return status;
}
