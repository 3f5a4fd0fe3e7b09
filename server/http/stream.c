/*
 * A stream with nothing to say suspends its connection, and so costs nothing until the world
 * wakes it. While it does have something, the client must take a piece within each deadline.
 */
#include "server/http/stream.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { PIECE_BYTES = 16 * 1024 };

/* Well within the time for which proxies let a reply be silent. */
static const double HEARTBEAT_SECONDS = 15;

static void resume(void *peer) {
    loop_resume(peer);
}

static bool must_end(const exchange *current) {
    const scoped_token *token = current->peer->who.token;
    return server_is_closing(current->context) || (token && token_check_time(token) != NULL);
}

static bool heartbeat_is_due(const exchange *current) {
    double seconds = fmin(HEARTBEAT_SECONDS, current->context->options->idle_seconds);
    return current->owes_heartbeat ||
           (double)(uv_now(&current->peer->loop->uv) - current->last_spoke) >= 1000 * seconds;
}

static size_t take_snapshot(exchange *current, size_t position, char *piece, size_t size) {
    api_reply *reply = &current->reply;
    size_t left = reply->body_size - position;
    size = size < left ? size : left;
    memcpy(piece, reply->body + position, size);
    if (size == left) {
        free(reply->body);
        reply->body = NULL;
        exchange_keep_only_reply(current);
    }
    return size;
}

/* A heartbeat is due only after a wait, and so never falls within an event. */
static ssize_t take_events(exchange *current, char *piece, size_t size) {
    static const char HEARTBEAT[] = {':', '\n', '\n'};
    api_stream *stream = current->reply.stream;
    if (must_end(current)) {
        api_stream_end(stream);
    } else if (current->peer->phase == PHASE_AWAITING && heartbeat_is_due(current)) {
        memcpy(piece, HEARTBEAT, sizeof HEARTBEAT);
        return sizeof HEARTBEAT;
    }
    bool ended = false;
    size_t taken = api_stream_read(stream, piece, size, (api_waker){resume, current->peer}, &ended);
    return ended ? MHD_CONTENT_READER_END_OF_STREAM : (ssize_t)taken;
}

static ssize_t on_room(void *context, uint64_t position, char *piece, size_t size) {
    exchange *current = context;
    ssize_t taken = current->reply.body ? (ssize_t)take_snapshot(current, position, piece, size)
                                        : take_events(current, piece, size);
    if (taken == 0) {
        MHD_suspend_connection(current->peer->handle);
        connection_enter(current->peer, PHASE_AWAITING);
    } else {
        current->owes_heartbeat = false;
        current->last_spoke = uv_now(&current->peer->loop->uv);
        connection_enter(current->peer, PHASE_STREAMING);
    }
    return taken;
}

struct MHD_Response *stream_response(exchange *current) {
    current->peer->streamer = current;
    return MHD_create_response_from_callback(MHD_SIZE_UNKNOWN, PIECE_BYTES, on_room, current, NULL);
}

void stream_patrol(exchange *current) {
    if (must_end(current) || heartbeat_is_due(current)) {
        api_stream_interrupt(current->reply.stream);
    }
}
