/* Sends a reply that is an event stream. */
#ifndef SERVER_HTTP_STREAM_H
#define SERVER_HTTP_STREAM_H

#include "server/http/exchange.h"

/* A response that sends the reply's body, and then its stream. NULL without memory. */
struct MHD_Response *stream_response(exchange *current);

/* Call it now and then. It wakes a stream that has waited long enough, or that must end. */
void stream_patrol(exchange *current);

#endif
