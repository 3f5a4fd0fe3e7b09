/*
 * A worker makes each piece once the client has taken the one before, in turn with other requests.
 * So a download holds no thread while it waits, and no more memory for being long.
 */
#include "server/http/download.h"

#include "server/sharing/meter.h"

#include <string.h>

enum { SENDING_BYTES = 16 * 1024 };

static void make_piece(void *context) {
    exchange *current = context;
    download_piece *piece = &current->piece;
    meter_charge(&current->memory);
    piece->has_failed = !api_download_next(current->reply.download, &piece->bytes, &piece->size);
    meter_charge(NULL);
    piece->is_last = piece->size == 0;
    loop_resume(current->peer);
}

/* The reply has begun, so a full queue can only be waited out. */
void download_ask_for_piece(exchange *current) {
    current->work = (job){.run = make_piece, .context = current, .who = current->memory.who};
    bool is_queued = workers_submit(current->context->workers, &current->work);
    connection_enter(current->peer, is_queued ? PHASE_WORKING : PHASE_AWAITING);
}

/* A failure leaves out the last chunk, by which a client knows that the file is not whole. */
static ssize_t on_room(void *context, uint64_t position, char *bytes, size_t size) {
    (void)position;
    exchange *current = context;
    download_piece *piece = &current->piece;
    if (piece->has_failed || server_is_closing(current->context)) {
        return MHD_CONTENT_READER_END_WITH_ERROR;
    }
    if (piece->is_last) {
        return MHD_CONTENT_READER_END_OF_STREAM;
    }
    if (piece->size == 0) {
        MHD_suspend_connection(current->peer->handle);
        download_ask_for_piece(current);
        return 0;
    }
    size = size < piece->size ? size : piece->size;
    memcpy(bytes, piece->bytes, size);
    piece->bytes += size;
    piece->size -= size;
    connection_enter(current->peer, PHASE_STREAMING);
    return (ssize_t)size;
}

struct MHD_Response *download_response(exchange *current) {
    current->peer->streamer = current;
    return MHD_create_response_from_callback(MHD_SIZE_UNKNOWN, SENDING_BYTES, on_room, current,
                                             NULL);
}
