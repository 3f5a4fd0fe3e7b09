/* Plays a recording on the server's own service, at the pace of its ticks. */
#ifndef SERVER_REPLAY_BROADCAST_H
#define SERVER_REPLAY_BROADCAST_H

#include "server/options/options.h"

#include <signal.h>

typedef struct broadcast broadcast;

/* Plays at once all that comes before --from, unless a stop signal comes. NULL on failure. */
broadcast *broadcast_open(const server_options *options, api_service *service,
                          const sigset_t *stop_signals, failure *why);

/* Plays the rest on a thread. At its end the worlds stay as they are. */
bool broadcast_start(broadcast *self);

/* Takes NULL. */
void broadcast_close(broadcast *self);

#endif
