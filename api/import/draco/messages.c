/* Moves whole messages over a stream socket. */
#include "api/import/draco/messages.h"

#include <errno.h>
#include <sys/socket.h>

static bool advance(ssize_t moved, size_t *done) {
    *done += moved > 0 ? (size_t)moved : 0;
    return moved > 0 || (moved < 0 && errno == EINTR);
}

bool draco_send(int socket, const void *data, size_t size) {
    bool going = true;
    for (size_t done = 0; going && done < size;) {
        going = advance(send(socket, (const char *)data + done, size - done, MSG_NOSIGNAL), &done);
    }
    return going;
}

bool draco_receive(int socket, void *data, size_t size) {
    bool going = true;
    for (size_t done = 0; going && done < size;) {
        going = advance(recv(socket, (char *)data + done, size - done, 0), &done);
    }
    return going;
}
