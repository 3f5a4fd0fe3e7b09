/* Sets libmicrohttpd up for one event loop. */
#ifndef SERVER_HTTP_DAEMON_H
#define SERVER_HTTP_DAEMON_H

#include "server/http/loop.h"

#include <microhttpd.h>

struct MHD_Daemon *daemon_start(event_loop *loop);

/* Becomes readable when the daemon should be run. */
int daemon_descriptor(struct MHD_Daemon *daemon);

#endif
