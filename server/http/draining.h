/*
 * What a stop waits for. While any loop has a request from before the signal, every loop goes on
 * serving, so that one upload costs no match its ticks. Then the server is closing: it starts
 * nothing more, and each loop ends once it has answered what it did start.
 */
#ifndef SERVER_HTTP_DRAINING_H
#define SERVER_HTTP_DRAINING_H

#include "server/http/loop.h"

/* Called again and again once the loop is told to stop. True when it may end. */
bool loop_has_drained(event_loop *loop);

#endif
