/* A client's connection: its place in the count, and the deadline for what it must do next. */
#ifndef SERVER_HTTP_CONNECTION_H
#define SERVER_HTTP_CONNECTION_H

#include "server/http/loop.h"

#include <microhttpd.h>

typedef enum connection_phase {
    PHASE_NEW,       /* no request has begun yet */
    PHASE_RECEIVING, /* the request line has come */
    PHASE_WORKING,   /* suspended, and so in the server's own hands, with no deadline */
    PHASE_SENDING,
    PHASE_STREAMING, /* sending one piece of an event stream or a download */
    PHASE_AWAITING,  /* suspended until its stream has more, with no deadline */
    PHASE_IDLE,      /* between requests */
    PHASE_LINGERING  /* the daemon is done with it, but the client is still sending */
} connection_phase;

typedef enum slot_kind {
    SLOT_NONE, /* it has been cut off to make room */
    SLOT_OWN,
    SLOT_SPARE /* it came beyond the limit */
} slot_kind;

typedef struct connection {
    event_loop *loop;
    struct MHD_Connection *handle;
    int socket;
    connection_phase phase;
    uint64_t phase_began; /* on the loop's clock */
    uint64_t deadline;    /* on the loop's clock */
    slot_kind slot;
    unsigned group;         /* that the slot counts toward */
    bool is_late;           /* its request began after the server was told to stop */
    bool has_unread_body;   /* it was refused before its body came */
    bool was_patrolled;     /* in this phase */
    bool is_half_closed;    /* found to be so while it streams */
    api_scope sender_scope; /* SCOPE_NONE until its request is admitted */
    caller who;
    struct handshake *handshake;
    struct exchange *streamer; /* the exchange whose reply is a stream or a download, or NULL */
    uv_poll_t watcher;         /* only while it lingers */
    LIST_ENTRY(connection) link;
    TAILQ_ENTRY(connection) spare_link;
    STAILQ_ENTRY(connection) resume_link;
} connection;

/* Returns NULL, having cut the client off, when there is no memory. */
connection *connection_open(event_loop *loop, struct MHD_Connection *handle);

/* Called when the daemon is about to close its socket. */
void connection_close(connection *peer);

/* The daemon sees this as a hang-up, and closes the connection in its own way. */
void connection_cut_off(connection *peer);

/* Starts a phase, and its deadline. */
void connection_enter(connection *peer, connection_phase phase);

bool connection_is_suspended(const connection *peer);

/* The client's IP address. */
void connection_address(const connection *peer, char *text, size_t size);

void connections_enforce_deadlines(event_loop *loop);

/* Frees those that outlived the daemon. */
void connections_release(event_loop *loop);

#endif
