/* Sends a reply whose body is made a piece at a time. */
#ifndef SERVER_HTTP_DOWNLOAD_H
#define SERVER_HTTP_DOWNLOAD_H

#include "server/http/exchange.h"

/* NULL without memory. */
struct MHD_Response *download_response(exchange *current);

/* Call it again while the connection is PHASE_AWAITING: the workers' queue was full. */
void download_ask_for_piece(exchange *current);

#endif
