/* The child process that decodes Draco, and the socket to it. */
#ifndef API_IMPORT_DRACO_PROCESS_H
#define API_IMPORT_DRACO_PROCESS_H

#include <stdint.h>
#include <sys/types.h>

/* All zero while none runs. */
typedef struct draco_process {
    pid_t id;
    int socket;
} draco_process;

/* The socket gives up after a silence of `patience` seconds. Returns an error number, or 0. */
int draco_process_start(draco_process *process, uint64_t patience);
/* Returns the wait status, or 0 if none was running. */
int draco_process_stop(draco_process *process);

#endif
