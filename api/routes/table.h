/* The route table: every method and path that the service answers. */
#ifndef API_ROUTES_TABLE_H
#define API_ROUTES_TABLE_H

#include "api/hosting/hosted_world.h"

enum { MAX_QUERY_PARAMETERS = 13 };

typedef struct api_call api_call;

typedef enum body_kind {
    TAKES_NOTHING,
    TAKES_DOCUMENT,
    TAKES_WORLD, /* a document whose `long_list` is always read one at a time */
    TAKES_FILE
} body_kind;

typedef struct api_route {
    const char *method;
    const char *path; /* {name} and {id} each stand for one segment */
    bool (*handle)(api_call *call);
    api_scope needs; /* the least that a token must have */
    body_kind body;
    world_access world;            /* how the path's world is opened before the handler runs */
    bool slow;                     /* never tried on an event loop */
    const struct api_query *query; /* what post_query answers */
    const char *long_list; /* a member whose items a large document has read one at a time */
    const char *parameters[MAX_QUERY_PARAMETERS + 1];
} api_route;

/* Ends with a row whose method is NULL. */
extern const api_route api_routes[];
extern const size_t api_route_count; /* without that row */

/* NULL if no route has this method and path. HEAD finds the route of GET. */
const api_route *find_route(const char *method, const char *target);
/* For a request that has no route: a 404, or a 405 with the methods that the path does have. */
void reply_without_route(const api_request *request, api_reply *reply);

/* What its {name} stands for, if it has one. */
bool route_names_world(const api_route *route);
bool route_names_mesh(const api_route *route);

#endif
