/* Finds the reply to a request that has fully arrived. */
#ifndef SERVER_HTTP_DISPATCH_H
#define SERVER_HTTP_DISPATCH_H

#include "server/http/exchange.h"

/*
 * True when the reply is set. Otherwise it is to be called again, or has suspended the connection
 * until a later round of the loop or a worker has set the reply.
 */
bool dispatch(exchange *current);

/* Before each run of the daemon: gives those who wait for the loop their turns, oldest first. */
void dispatch_begin_round(event_loop *loop);

#endif
