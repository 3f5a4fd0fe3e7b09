/* The server's life, from its first socket to a clean stop. */
#ifndef SERVER_SERVER_H
#define SERVER_SERVER_H

#include "server/options/options.h"

#include <signal.h>

/* Serves until one of `stop_signals`, which every thread must block, arrives. */
bool server_run(const server_options *options, const sigset_t *stop_signals, failure *why);

#endif
