/* Tells kinds of host apart by their spelling alone: nothing here looks a name up. */
#ifndef SERVER_ACCESS_HOSTS_H
#define SERVER_ACCESS_HOSTS_H

#include <stdbool.h>

/* `host` has neither a port nor brackets. */
bool host_is_loopback(const char *host);
bool host_is_address(const char *host);

#endif
