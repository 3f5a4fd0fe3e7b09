/* Keeps connections to the seats of server/sharing/seats.h, and to a few spare ones. */
#ifndef SERVER_HTTP_SEATING_H
#define SERVER_HTTP_SEATING_H

#include "server/http/connection.h"

/* Seats a new connection as a stranger's. */
void seating_enter(connection *peer);
void seating_leave(connection *peer);

/* Counts it as this party's from now on. One in a spare seat gets a real one, if it is owed one. */
void seating_assign(connection *peer, party who);

/* Cuts off this loop's connections of the largest group, while too many are seated. */
void seating_make_room(event_loop *loop);

#endif
