/* The limits under which a recording is played. */
#ifndef SERVER_REPLAY_LIMITS_H
#define SERVER_REPLAY_LIMITS_H

#include "api/api.h"

/*
 * A server took these calls once, so only memory limits them now, and a slow machine gives the same
 * verdicts as a fast one.
 */
api_limits limits_for_replay(const api_limits *given, size_t memory);
/* Only those limits that a world takes from its service, whichever request makes it. */
api_limits with_unbounded_worlds(api_limits limits);

#endif
