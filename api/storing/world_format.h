/*
 * A stored world is a log of entries: the world as it was made, then the effects of each change
 * since, among which it is now and then stated anew. docs/storage.md gives each one's bytes.
 */
#ifndef API_STORING_WORLD_FORMAT_H
#define API_STORING_WORLD_FORMAT_H

#include "api/hosting/hosted_world.h"
#include "api/storing/number_list.h"

typedef enum entry_tag {
    ENTRY_SETTINGS = 'W',
    ENTRY_SETTINGS_AGAIN = 'A', /* begins a restatement */
    ENTRY_OPTION = 'X',
    ENTRY_CLOCK = 'T',
    ENTRY_DEFINITION = 'B',
    ENTRY_POSE = 'P',
    ENTRY_REMOVAL = 'R',
    ENTRY_ENTER = 'I',
    ENTRY_EXIT = 'O',
    ENTRY_REPLY = 'K',
    ENTRY_SLICE = 'S', /* the things from here to the next clock are only restated */
    ENTRY_RESTATED = 'Z'
} entry_tag;

/* The flags of a pose entry. A part is left out when it has its default. */
enum {
    HAS_ROTATION = 1,
    HAS_ANGLE = 2,
    HAS_VELOCITY = 4,
    HAS_EPOCH = 8,
    CAME_SMOOTHLY = 16,
    HAS_NOTES = 32,
    HAS_HITBOX_POSES = 64, /* without it they stay as they were, unless a definition comes too */
    ALL_POSE_FLAGS = 127
};

#define OPTION_EXPIRES_AFTER "expires_after"
#define OPTION_UNITS_PER_METRE "units_per_metre"
#define OPTION_RECORD "record"
#define OPTION_PAUSED "paused" /* of a tick, after its clock */

/* All of these leave a lack of memory in `out->state`. */

/* A world that has just been made. */
void encode_world(byte_buffer *out, const hosted_world *world);
/* The change that is open in the world, if any, and the trigger events that it gave. */
void encode_change(byte_buffer *out, const hosted_world *world, const col_events *events);

void encode_restatement_start(byte_buffer *out, const hosted_world *world);
/* About `size` more bytes of bodies, and then of occupants. Returns whether those were the last. */
bool encode_slice(byte_buffer *out, const col_world *core, compaction *plan, size_t size);
void encode_restatement_end(byte_buffer *out, const hosted_world *world);

typedef struct stored_pose {
    col_vec position;
    col_quat rotation;
    double angle;
    col_vec velocity;
    int64_t epoch;
    bool jumped;
    const char *notes; /* of col_world_save_mover */
    size_t notes_size;
    bool was_posed;
    number_list hitbox_poses;
} stored_pose;

/* The tag says which members count. A definition comes with the pose that follows it. */
typedef struct world_entry {
    entry_tag tag;
    bool is_sound;
    const char *subject; /* a body's or a trigger's id, the instance, or an option's name */
    const char *text;    /* a definition, the body that crosses, or a reply */
    size_t text_size;
    union {
        col_world_options options; /* the settings, or the clock */
        double number;
        stored_pose pose;
        kept_tick kept; /* without its reply */
    };
} world_entry;

/* An item_parser of a world_entry. */
void decode_entry(byte_reader *in, void *entry);

#endif
