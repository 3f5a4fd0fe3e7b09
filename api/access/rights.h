/* Holds a request to its grant. No refusal here depends on whether what it names exists. */
#ifndef API_ACCESS_RIGHTS_H
#define API_ACCESS_RIGHTS_H

#include "api/hosting/host_context.h"
#include "api/schema/field.h"

/* Whether the request comes with a `query` token, which players may hold. */
bool is_from_player(const api_request *request);

/* Fills in the problem if the request's scope is less than the route with this path needs. */
bool check_scope(const api_request *request, const char *path, api_scope needs,
                 api_problem *problem);
/* The same, if the grant does not name this world. */
bool check_world_rights(const api_request *request, const char *name, api_problem *problem);
/* Checks a mesh that the path names. */
bool check_target_mesh_rights(const api_request *request, host_context *host);
/* Checks a stored mesh that a shape names. */
bool check_mesh_rights(const api_request *request, host_context *host, field value,
                       const char *name);
/* Checks an `at`. */
bool check_past_rights(const api_request *request, field at);

/* The layers of a world that the request may see, as bits. */
uint64_t visible_layers(const api_request *request, const col_world *world);
/* `id` itself, or if the request may not see that body, an id that no body has. */
const char *visible_id(const api_request *request, const col_world *world, const char *id);

#endif
