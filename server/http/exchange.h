/* One request and its reply, from the request line to the last byte sent. */
#ifndef SERVER_HTTP_EXCHANGE_H
#define SERVER_HTTP_EXCHANGE_H

#include "server/http/body.h"
#include "server/http/connection.h"

typedef enum exchange_stage { STAGE_UNTRIED, STAGE_NEEDS_TURN, STAGE_NEEDS_WORKER } exchange_stage;

/* What is left to send of the latest piece of a download. */
typedef struct download_piece {
    const char *bytes;
    size_t size;
    bool is_last, has_failed;
} download_piece;

typedef struct exchange {
    connection *peer;
    server_context *context;
    request_head head;
    request_body body;
    api_reply reply; /* its status is 0 until there is one */
    exchange_stage stage;
    TAILQ_ENTRY(exchange) turn_link; /* while it waits for its turn on the loop */
    job work;
    memory_account memory; /* which also says whom the request is for */
    uint64_t started;      /* in nanoseconds */
    uint64_t last_spoke;   /* when its stream last sent something, on the loop's clock */
    bool owes_heartbeat;
    download_piece piece;
    char target[]; /* as sent */
} exchange;

exchange *exchange_begin(connection *peer, const char *target);

/*
 * Called once with the head, then with each piece of the body, then with no data until the reply
 * is on its way. Returns false to have the connection closed.
 */
bool exchange_advance(exchange *current, const char *method, const char *data, size_t size);

/* Frees the body, and counts the reply as all that the request still holds. */
void exchange_keep_only_reply(exchange *current);

void exchange_end(exchange *current);

/* The request, with as much of its body as has come. */
api_request exchange_request(const exchange *current);

#endif
