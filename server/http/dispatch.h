/* Finds the reply to a request that has fully arrived. */
#ifndef SERVER_HTTP_DISPATCH_H
#define SERVER_HTTP_DISPATCH_H

#include "server/http/exchange.h"

/*
 * True when the reply is set. Otherwise a worker has the exchange, and the connection is suspended
 * until it has set the reply.
 */
bool dispatch(exchange *current);

#endif
