/* Plays a recording's calls on a service: as they were, or with other settings for its movers. */
#ifndef SERVER_REPLAY_PLAYBACK_H
#define SERVER_REPLAY_PLAYBACK_H

#include "server/replay/overrides.h"
#include "server/replay/replayer.h"

typedef struct playback {
    recording_reader *reader;
    const mover_overrides *overrides;
    replayer shown;       /* its service is the caller's */
    replayer as_recorded; /* with overrides, it tells which claims were stale */
    byte_buffer fates, rewritten;
} playback;

/* It borrows all that it is given. False without memory; close it either way. */
bool playback_open(playback *self, recording_reader *reader, api_service *service,
                   const api_limits *limits, const mover_overrides *overrides);
void playback_close(playback *self);

/* For the reader's latest call. On failure the reader says why. */
bool playback_play(playback *self, recorded_call call);

/* Whether a mover can have these members, which is better learned before a long file is read. */
bool check_overrides(const mover_overrides *overrides, failure *why);

#endif
