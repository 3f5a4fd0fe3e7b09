/* Builds a world from its log. */
#ifndef API_STORING_WORLD_REPLAY_H
#define API_STORING_WORLD_REPLAY_H

#include "api/hosting/hosted_world.h"
#include "api/storing/item_reader.h"

/*
 * Gives a durable world that no other request can see yet, built under none of the request's
 * limits. After a failure, the reader's status may have the cause.
 */
bool replay_world(host_context *host, const char *name, item_reader *in, hosted_world **world);

#endif
