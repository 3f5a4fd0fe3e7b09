/* Keeps connections to the slots of server/sharing/slots.h, and to a few spare ones. */
#ifndef SERVER_HTTP_CONNECTION_LIMIT_H
#define SERVER_HTTP_CONNECTION_LIMIT_H

#include "server/http/connection.h"

/* Counts a new connection as a stranger's. */
void connection_limit_enter(connection *peer);
void connection_limit_leave(connection *peer);

/* Counts it as this party's from now on. One in a spare slot gets a real one, if it is owed one. */
void connection_limit_assign(connection *peer, party who);

/* Cuts off this loop's connections of the largest group, while too many slots are taken. */
void connection_limit_make_room(event_loop *loop);

#endif
