/* Hands a reply to libmicrohttpd. */
#ifndef SERVER_HTTP_RESPONSE_H
#define SERVER_HTTP_RESPONSE_H

#include "server/http/exchange.h"

/* The exchange keeps the reply's body until it ends. False when memory runs out. */
bool response_send(exchange *current);

#endif
