/*
 * Fuzzes all that the server does round the Draco decoder. An input is a glTF's JSON, a zero byte,
 * and its binary chunk.
 *
 * The real decoder takes milliseconds to start, and its crash is only an error. So this file stands
 * in for its process and socket, and answers each job with that job's own packed bytes. The server
 * then meets whatever reply a decoder that had been misled could send.
 */
#include "api/import/bytes.h"
#include "api/import/draco/messages.h"
#include "api/import/draco/process.h"
#include "tests/fuzz/mesh_check.h"

#include <sys/wait.h>

static mesh_bytes unread;

int draco_process_start(draco_process *process, uint64_t patience) {
    (void)patience;
    process->id = 1;
    return 0;
}

int draco_process_stop(draco_process *process) {
    process->id = 0;
    return W_EXITCODE(DRACO_EXIT_DAMAGED, 0);
}

/* The packed bytes are the last to be sent, and lie in the upload. */
bool draco_send(int socket, const void *data, size_t size) {
    (void)socket;
    unread = (mesh_bytes){data, size};
    return true;
}

bool draco_receive(int socket, void *data, size_t size) {
    (void)socket;
    if (size > unread.size) {
        return false;
    }
    memcpy(data, unread.data, size);
    unread = mesh_bytes_after(unread, size);
    return true;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const uint8_t *end = memchr(data, '\0', size);
    if (end != NULL) {
        check_as_glb((const char *)data, end + 1, size - (size_t)(end + 1 - data));
    }
    return 0;
}
