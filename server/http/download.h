/* Sends a reply whose body is made a piece at a time. */
#ifndef SERVER_HTTP_DOWNLOAD_H
#define SERVER_HTTP_DOWNLOAD_H

#include "server/http/exchange.h"

/* NULL without memory. */
struct MHD_Response *download_response(exchange *current);

/* For one that awaits a place in the workers' queue. */
void download_patrol(exchange *current);

#endif
