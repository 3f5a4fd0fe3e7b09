/*
 * Keeps a world's log in proportion to the world. The world is stated anew within the log, a slice
 * with each write, and then the head before that is dropped. A plan is a plain value, so a write
 * changes a copy, which is kept only if the write succeeds.
 */
#ifndef API_STORING_COMPACTION_H
#define API_STORING_COMPACTION_H

#include "api/hosting/hosted_world.h"

/* The steps of a plan, which loading goes through again. */
void compaction_begin(compaction *plan, const col_world *core, size_t offset);
void compaction_end(compaction *plan, const col_world *core, size_t offset);
void compaction_note_memory(compaction *plan, const col_world *core);
/* For a log that so far holds only the world as it was made. */
compaction compaction_of_new_log(const col_world *core, size_t size);

/* The next write of a world's log: the change that is open, if any, and the slice that is due. */
void encode_next_write(byte_buffer *out, const hosted_world *world, const col_events *events,
                       compaction *plan);

/* Whether the log can lose what lies before `began_at`, and no player the past that it needs. */
bool head_is_spent(const hosted_world *world);

/* For a world that nothing is changing. */
bool idle_world_needs_slice(const hosted_world *world);
bool idle_world_needs_trim(const hosted_world *world);

#endif
