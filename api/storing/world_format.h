/*
 * A stored world is a run of entries: a snapshot, then the effects of each change since. Of the
 * entries about one thing, the last holds. docs/storage.md gives each one's bytes.
 */
#ifndef API_STORING_WORLD_FORMAT_H
#define API_STORING_WORLD_FORMAT_H

#include "api/hosting/hosted_world.h"
#include "api/storing/bytes.h"

typedef enum entry_tag {
    ENTRY_SETTINGS = 'W',
    ENTRY_CLOCK = 'T',
    ENTRY_DEFINITION = 'B',
    ENTRY_POSE = 'P',
    ENTRY_REMOVAL = 'R',
    ENTRY_ENTER = 'I',
    ENTRY_EXIT = 'O'
} entry_tag;

/* The parts of a pose entry that are left out when they have their default. */
enum { HAS_ROTATION = 1, HAS_ANGLE = 2, HAS_VELOCITY = 4, HAS_EPOCH = 8, HAS_ANY = 15 };

/* Both leave a lack of memory in `out->state`. */
void encode_world(byte_buffer *out, const hosted_world *world);
/* The change that is open in `core`, and the trigger events that it gave. */
void encode_change(byte_buffer *out, const col_world *core, const col_events *events);

/*
 * Builds a durable world that no other request can see yet, under none of the request's limits.
 * `snapshot_size` is about what encode_world would now write.
 */
bool decode_world(host_context *host, const char *name, byte_reader in, hosted_world **world,
                  size_t *snapshot_size);

#endif
