/* Rewrites a call so that its movers have other settings, and are only watched. */
#ifndef SERVER_REPLAY_REWRITING_H
#define SERVER_REPLAY_REWRITING_H

#include "server/replay/overrides.h"
#include "server/replay/reader.h"

typedef enum move_fate {
    MOVE_KEPT,
    MOVE_DROPPED,
    MOVE_PLACED /* a claim that becomes a teleport, for a mover whose earlier ones were dropped */
} move_fate;

typedef struct rewriting {
    const mover_overrides *overrides;
    const uint8_t *fates; /* a move_fate for each of a tick's moves */
    bool keeps_shots;
} rewriting;

/* Where a move of the rewritten tick was among the recorded one's. */
size_t index_as_recorded(const uint8_t *fates, size_t kept_index);

/* The call's `send` is then in `room`, as MessagePack. False without memory. */
bool rewrite_as_watched(recorded_call *call, const rewriting *plan, byte_buffer *room);

#endif
