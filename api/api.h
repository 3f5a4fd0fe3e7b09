/* The service without its sockets: an HTTP-shaped request goes in, and a reply comes out. */
#ifndef API_API_H
#define API_API_H

#include "api/access/grant.h"
#include "api/download.h"
#include "api/stream.h"

#include <stdbool.h>
#include <stddef.h>

typedef struct api_service api_service;

typedef struct api_limits {
    size_t json_bytes;
    size_t json_depth;
    size_t world_bytes; /* in place of `json_bytes`, for the PUT of a world */
    size_t mesh_bytes;
    size_t mesh_triangles;
    size_t batch_items;
    size_t hull_points;
    size_t world_bodies;
    size_t world_history;
    size_t world_pairs;
    size_t request_memory;
    size_t lasting_memory;      /* for all worlds, their pasts and meshes */
    size_t unread_event_memory; /* for all streams */
    size_t stream_backlog;
    size_t recording_bytes; /* for each world */
    double work_seconds;
    double query_seconds; /* the same, for a `query` token */
} api_limits;

/* Told when a request begins and ends loading from shared storage, which is not its own cost. */
typedef struct api_load_watcher {
    void (*tell)(void *context, bool is_loading); /* or NULL */
    void *context;
} api_load_watcher;

/* Told of each refusal that a tick commits, in JSON as a conduct has it. The world is locked. */
typedef struct api_refusal_watcher {
    void (*tell)(void *context, const char *refusal); /* or NULL */
    void *context;
} api_refusal_watcher;

typedef struct api_request {
    const char *method;
    const char *target;        /* the path and query as sent, still percent-encoded */
    const char *if_match;      /* or NULL */
    const char *if_none_match; /* or NULL */
    const char *accept;        /* or NULL */
    const char *body;
    size_t body_size;
    const api_grant *grant;   /* or NULL, for one that may do everything */
    const api_limits *limits; /* or NULL, for the service's own */
    api_load_watcher load_watcher;
    api_refusal_watcher refusal_watcher;
} api_request;

enum { ENTITY_TAG_SIZE = 48 };

typedef struct api_reply {
    unsigned status;
    const char *content_type; /* static text, or NULL without a body */
    char *body;               /* from malloc, and the caller's to free; or NULL */
    size_t body_size;
    const char *static_body; /* stands in for `body`, and is never freed */
    api_stream *stream;      /* follows the body, and is the caller's to close; or NULL */
    api_download *download;  /* stands in for `body`, and is the caller's to close; or NULL */
    char allow[48];          /* the Allow header, or empty */
    char entity_tag[ENTITY_TAG_SIZE]; /* the ETag header, or empty */
    unsigned retry_after;             /* seconds, or 0 */
    bool is_repeat;                   /* of the last tick, so it changed nothing */
} api_reply;

typedef enum api_pace {
    API_QUICK,  /* on an event loop: never waits, and gives up after a little work */
    API_PATIENT /* on a worker: may wait for locks, and use the whole work limit */
} api_pace;

api_limits api_limits_default(void);
api_service *api_service_create(const api_limits *limits);
void api_service_destroy(api_service *service);

/* Cuts down the history of worlds that rest on more than their share. Call it now and then. */
void api_service_tidy(api_service *service);

/* The largest body that this request may have. The body that it has is not read. */
size_t api_body_limit(const api_service *service, const api_request *request);

/*
 * Judges a request by its grant and its `body_size`, so that the body need not have come. False
 * when it has set a refusal as the reply.
 */
bool api_admits(const api_service *service, const api_request *request, api_reply *reply);

/*
 * Answers a request, from any thread. Returns false, having changed nothing, when an API_QUICK
 * call needs more time or a lock: repeat it as API_PATIENT, which always answers.
 */
bool api_handle(api_service *service, const api_request *request, api_pace pace, api_reply *reply);

/* A problem document for a fault that the transport finds. `detail` is copied. */
void api_reply_problem(api_reply *reply, unsigned status, const char *code, const char *detail);

#endif
