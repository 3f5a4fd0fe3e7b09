/* The text of a world's Server-Sent Events. */
#ifndef API_HOSTING_EVENT_H
#define API_HOSTING_EVENT_H

#include "api/hosting/hosted_world.h"

/* An event's data is one JSON object. These open and close it, with the lines around it. */
void begin_event(value_writer *out, const char *name);
void end_event(value_writer *out);

/* Words the change in progress as a `tick` event; empty if the world has no readers. */
byte_buffer describe_change(host_context *host, hosted_world *world);
/* Takes over the event of a change that has been committed. */
void announce_change(host_context *host, hosted_world *world, byte_buffer *event);

#endif
