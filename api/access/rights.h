/* Holds a request to its grant. No refusal here depends on whether what it names exists. */
#ifndef API_ACCESS_RIGHTS_H
#define API_ACCESS_RIGHTS_H

#include "api/schema/field.h"
#include "api/routes/table.h"

/* Whether the request comes with a `query` token, which players may hold. */
bool is_from_player(const api_request *request);

/* Fills in the problem if the request's scope is less than the route needs. */
bool check_scope(const api_request *request, const api_route *route, api_problem *problem);
/* The same, if the path names a world that the grant does not. */
bool check_world_rights(const api_request *request, const api_route *route, api_problem *problem);
/* Checks a mesh that the path names. */
bool check_target_mesh_rights(api_call *call);
/* Checks a stored mesh that a shape names. */
bool check_mesh_rights(field value, const char *name);
/* Checks an `at`. */
bool check_past_rights(field at);

/* The layers of the open world that the call may see, as bits. */
uint64_t visible_layers(const api_call *call);
/* `id` itself, or if the call may not see that body, an id that no body has. */
const char *visible_id(const api_call *call, const char *id);

#endif
