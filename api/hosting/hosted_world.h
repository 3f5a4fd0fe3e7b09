/* A world as the service holds it: the core's world, a lock, and what the wire adds to it. */
#ifndef API_HOSTING_HOSTED_WORLD_H
#define API_HOSTING_HOSTED_WORLD_H

#include "api/hosting/change_watch.h"
#include "api/hosting/conduct.h"
#include "api/hosting/feed.h"
#include "api/hosting/holdings.h"
#include "api/hosting/host_context.h"
#include "api/hosting/mesh_uses.h"
#include "api/hosting/registry.h"

enum { INSTANCE_SIZE = 33, DIGEST_SIZE = 32 };

typedef enum world_access { WORLD_NONE, WORLD_READ, WORLD_WRITE } world_access;

/* The last tick's reply, for a request with the same digest. */
typedef struct kept_tick {
    uint8_t digest[DIGEST_SIZE];
    char *reply; /* NULL if the tick cannot be retried */
    size_t reply_size;
    wire_format reply_format;
} kept_tick;

typedef struct world_summary {
    col_world_options options;
    size_t body_count;
} world_summary;

typedef enum recording_state { RECORDING_OFF, RECORDING_ON, RECORDING_FULL } recording_state;

typedef enum compaction_stage {
    LOG_GROWING,
    LOG_INTERRUPTED, /* a restatement was under way when the world was last held */
    LOG_RESTATING,   /* each write carries some more of the world */
    LOG_RESTATED     /* the head is needed only for the past that it gives */
} compaction_stage;

/* How far a world's log is on the way to losing its head. Offsets are those of storage. */
typedef struct compaction {
    compaction_stage stage;
    size_t began_at, ended_at; /* the offsets of the latest statement of the whole world */
    size_t stated_size;        /* what the world itself took of those bytes */
    double ended_time;         /* the world's */
    size_t advanced_at;        /* the offset at which the world's time last advanced */
    size_t peak_memory;        /* since it began */
    uint64_t cursor;           /* of its scan */
    bool has_all_bodies;       /* so the scan is of who is inside triggers */
    bool has_movers;
    bool follows_shrinking;
} compaction;

/* What storage holds of a world. It changes under the write lock, or a read lock and `renewal`. */
typedef struct stored_log {
    int64_t version;
    size_t first, end; /* the offsets between which it has bytes */
    compaction plan;
    _Atomic bool needs_compaction; /* even if the world stays idle */
    _Atomic double told_change;    /* the `changed_at` that storage has last been told */
    _Atomic bool in_doubt;         /* storage may hold a write that memory does not */
    _Atomic double lease_end;      /* by boot_clock */
} stored_log;

typedef struct hosted_world {
    registry_entry entry;
    char instance[INSTANCE_SIZE];
    bool durable;
    double expires_after;      /* seconds, or 0 for never */
    _Atomic double changed_at; /* by boot_clock */

    pthread_rwlock_t lock; /* prefers writers, and guards the five members below */
    col_world *core;       /* NULL once it is replaced or deleted */
    mesh_uses meshes;
    conduct players;
    kept_tick last_tick;
    unsigned heavy_ticks; /* how many more go to a worker without a quick try */

    _Atomic recording_state recording_state; /* these two change under the write lock */
    struct recording *recording;             /* NULL while it is empty */

    holding held;                /* changes under the write lock */
    holding tick_room;           /* kept free for its largest tick; the same */
    atomic_uint waiting_writers; /* so that a long read can give way */
    change_watches watches;      /* of the readers that have given way */

    event_feed feed; /* gains readers only under `lock`, so none misses a change */

    stored_log stored;
    pthread_mutex_t renewal;

    pthread_mutex_t summary_lock; /* so that a list never waits for a busy world */
    world_summary summary;
} hosted_world;

/* Makes an empty world that no other request can see yet. */
col_status hosted_world_create(api_service *service, const char *name,
                               const col_world_options *options, bool durable,
                               hosted_world **world);
/* Takes NULL. */
void hosted_world_release(hosted_world *world);

/* Waits for the write lock, and has long reads give way. */
void hosted_world_lock_to_write(hosted_world *world);

/* Frees all that it holds, under its write lock. It then counts as replaced or deleted. */
void hosted_world_empty(hosted_world *world);

/* As of the last commit. It needs no lock. */
world_summary hosted_world_summary(hosted_world *world);
void hosted_world_update_summary(hosted_world *world);

/* These two need no lock. In a cluster they are true only of a world whose lease is held. */
double hosted_world_idle_seconds(const hosted_world *world);
bool hosted_world_has_expired(const hosted_world *world);

/* Finds in memory and locks the world that the path names, as `host->world`; NULL if absent. */
bool world_open_held(host_context *host, world_access access);
/*
 * For a patient reader: unlocks `host->world` until the writers that wait have had their turn.
 * Fails if the world was replaced or deleted meanwhile.
 */
bool world_let_writers_pass(host_context *host);
/* Does nothing if no world is open. */
void world_close(host_context *host);

/* Drops this node's copy of a world, which is locked for writing. Storage is not told. */
void world_forget(api_service *service, hosted_world *world);

/* Whether a world of this name is in memory, and durable. */
bool world_is_durable(api_service *service, const char *name);

#endif
