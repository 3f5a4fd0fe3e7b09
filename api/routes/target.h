/* Reads the names in a request's path, and the parameters of its query string. */
#ifndef API_ROUTES_TARGET_H
#define API_ROUTES_TARGET_H

#include "api/hosting/name_table.h"
#include "api/routes/call.h"
#include "api/routes/table.h"

/* The decoded {name} of a target that matches `route`. Empty if there is none, or a bad one. */
name_key target_name(const api_route *route, const char *target);

/* Fills in the call's `name`, `id` and `parameters`, by its route. */
bool read_target(api_call *call);

/* The value of one of the route's parameters, or NULL if it was not given. */
const char *query_parameter(const api_call *call, const char *name);

#endif
