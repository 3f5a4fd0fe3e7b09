/*
 * What the service needs of a place to keep things; the server provides it. An item is a named
 * string of bytes that can be replaced, added to, or lose its head; offsets never shift. Any thread
 * but an event loop may call these.
 */
#ifndef API_STORAGE_H
#define API_STORAGE_H

#include "api/api.h"
#include "api/wire/buffer.h"

#include <stdint.h>

/*
 * Of the tables and of the bytes in them, which docs/storage.md describes. Format 2 only adds to
 * format 1, so migrating a store rewrites no item.
 */
enum { OLDEST_STORAGE_FORMAT = 1, STORAGE_FORMAT = 2 };

enum {
    LEASE_MILLISECONDS = 2000,  /* a world is its node's for this long after its last use */
    GRANTED_MILLISECONDS = 2200 /* a little longer, so that only some uses need to renew it */
};

/* These values are stored. */
typedef enum item_kind { ITEM_WORLD = 0, ITEM_MESH = 1 } item_kind;

typedef enum storage_status {
    STORAGE_OK,
    STORAGE_ABSENT,
    STORAGE_FAILED, /* and nothing has changed */
    STORAGE_DAMAGED,
    /* The rest come only from shared storage. */
    STORAGE_IN_DOUBT,  /* the write may have been committed, or may be yet */
    STORAGE_NOT_OWNER, /* another node holds the world's lease */
    STORAGE_ELSEWHERE, /* the world is not durable, and its node is alive */
    STORAGE_STALE,     /* a version that the write gave is no longer the stored one */
    STORAGE_EXISTS,
    STORAGE_IN_USE
} storage_status;

typedef enum storage_action {
    STORAGE_CREATE,  /* shared storage refuses this if the item exists */
    STORAGE_PUT,     /* a world, whatever was there */
    STORAGE_REWRITE, /* this and the rest apply only to the version given */
    STORAGE_APPEND,
    STORAGE_AMEND, /* shared only: a mesh gets other bytes from its end on, and keeps its version */
    STORAGE_RECOVER, /* undoes, and bars for ever, an append at `start` that is in doubt */
    STORAGE_TRIM,    /* drops what lies before `start`, where an earlier append began */
    STORAGE_DELETE
} storage_action;

/* All of a write happens, or none. A world without bytes is one that is not durable. */
typedef struct storage_write {
    storage_action action;
    item_kind kind;
    const char *name;
    int64_t version; /* the write updates it */
    size_t start;    /* where `bytes` go */
    const char *bytes;
    size_t size;
    double idle_seconds; /* since the world last changed; 0 if this write is a change */

    /* For shared storage, where writing to a world also takes or renews its lease. */
    const char *summary;   /* the item's JSON in a list */
    const int64_t *meshes; /* the versions that the world uses, or NULL if as before */
    size_t mesh_count;
    double expires_after; /* seconds, or 0 for never */
    bool existed;         /* the write sets it */
} storage_write;

typedef struct storage_item {
    item_kind kind;
    int64_t version;
    size_t first, end; /* the offsets between which it has bytes */
    double idle_seconds;
} storage_item;

typedef struct storage_listing {
    const char *name;
    const char *summary; /* only shared storage gives these two */
    double idle_seconds;
} storage_listing;

typedef struct storage_query {
    item_kind kind;
    /* Returns whether to go on. */
    bool (*visit)(void *context, const storage_listing *listed);
    void *context;

    /* Only shared storage heeds these. */
    const char *after;
    size_t limit;
    const name_set *among;  /* or NULL */
    const char *using_mesh; /* or NULL */
} storage_query;

typedef struct api_storage {
    /*
     * Other nodes use it too, so items are loaded on demand. Otherwise all are loaded at the
     * start, and `list`, `open` and `read` are not called again.
     */
    bool shared;
    /* Returns once the write is safe from a loss of power. */
    storage_status (*write)(struct api_storage *storage, storage_write *write);
    /* Opening a world takes its lease. Nothing needs closing. */
    storage_status (*open)(struct api_storage *storage, item_kind kind, const char *name,
                           storage_item *item);
    /*
     * Adds about 1 MiB to `out`, from `start`: the item's `first`, or where the last read ended.
     * It renews a world's lease, and is STORAGE_STALE once the item has another version or
     * has been amended.
     */
    storage_status (*read)(struct api_storage *storage, const storage_item *item, size_t start,
                           byte_buffer *out);
    /* Shared storage lists in the order of names, and other storage the largest first. */
    storage_status (*list)(struct api_storage *storage, const storage_query *query);
    /* Only shared storage has it. It takes no lease. */
    storage_status (*find)(struct api_storage *storage, item_kind kind, const char *name,
                           storage_item *item);
    /*
     * Only shared storage has it: deletes some expired worlds that no node holds, and some heads.
     */
    void (*tidy)(struct api_storage *storage);
} api_storage;

/*
 * Makes a new service keep its meshes and worlds in `storage`, which must outlive it, and loads
 * them. On failure, `why` says which could not be loaded.
 */
bool api_service_attach(api_service *service, api_storage *storage, char *why, size_t why_size);

/*
 * With shared storage, frees some of what other nodes have taken or deleted. One thread calls it.
 */
void api_service_evict(api_service *service);

/*
 * Deletes the worlds that have expired, and compacts idle ones. One thread calls it, a few times a
 * second, with storage or without.
 */
void api_service_maintain(api_service *service);

#endif
