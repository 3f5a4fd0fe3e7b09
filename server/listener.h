/* The listening socket, which all the event loops share. */
#ifndef SERVER_LISTENER_H
#define SERVER_LISTENER_H

#include "server/options/options.h"

typedef struct listener {
    int socket;
    bool is_loopback;
    char address[96]; /* HOST:PORT as bound, with the port that the system chose for 0 */
} listener;

bool listener_open(listener *opened, const listen_address *address, bool loopback_only,
                   failure *why);
void listener_close(listener *opened);

/* A socket connected to the server that listens at this address, or -1. */
int listener_connect(const listen_address *address, failure *why);

#endif
