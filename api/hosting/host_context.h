/* What one request has to do with the worlds and meshes that the service holds. */
#ifndef API_HOSTING_HOST_CONTEXT_H
#define API_HOSTING_HOST_CONTEXT_H

#include "api/hosting/conduct_notes.h"
#include "api/hosting/name_table.h"
#include "api/wire/budget.h"

typedef struct host_context {
    api_service *service;
    request_budget *budget;
    const char *name;           /* of the world or mesh in the path */
    bool only_creates;          /* the request is conditional on that being absent */
    bool only_replaces_held;    /* or on shared storage having just what this node holds */
    struct hosted_world *world; /* the one that is open and locked, or NULL */

    /* What the change in progress has given, for the store and the streams. */
    col_events events;
    byte_buffer report; /* a tick's `moves`, `shots` and `events`, as members in JSON */
    conduct_notes notes;

    /* For the world's recording. */
    const api_request *request; /* or NULL, while a world is loaded */
    bool is_recorded;
    name_table named_meshes; /* of stored_mesh */
} host_context;

#endif
