/* Keeps a TLS connection from busying its loop while the handshake waits for the client. */
#ifndef SERVER_HTTP_HANDSHAKE_H
#define SERVER_HTTP_HANDSHAKE_H

#include "server/http/connection.h"

/* The watch ends by itself when the handshake is done. */
void handshake_watch(connection *peer);

/* Ends the watch, if there is one, and leaves the connection to the daemon. */
void handshake_unwatch(connection *peer);

#endif
