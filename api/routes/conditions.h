/*
 * Conditional requests (RFC 9110, 13). A world's entity tag is its instance, and that of a mesh's
 * geometry is its checksum.
 */
#ifndef API_ROUTES_CONDITIONS_H
#define API_ROUTES_CONDITIONS_H

#include "api/routes/call.h"

/* Whether an If-Match or If-None-Match, which may be NULL, has `*` among its members. */
bool condition_has_wildcard(const char *header);

/* Whether the request's conditions can be judged only by the world that it would replace. */
bool conditions_need_world(const api_request *request);

/* These judge the world that is open. The first fails if there is none. */
bool check_if_match(api_call *call);
bool check_if_none_match(api_call *call);

/* Fails if a change of a mesh has If-Match, rather than make it regardless. */
bool check_mesh_conditions(api_call *call);

/* Gives the reply an ETag. */
void tag_reply(api_call *call, const hosted_world *world);

/* Gives a reply of geometry its ETag. True if If-None-Match says that the client has it already. */
bool tag_geometry(api_call *call, uint32_t checksum);

#endif
