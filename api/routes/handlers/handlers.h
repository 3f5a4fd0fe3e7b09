/* The handlers of the route table. Each writes its reply into the call, or returns false. */
#ifndef API_ROUTES_HANDLERS_HANDLERS_H
#define API_ROUTES_HANDLERS_HANDLERS_H

#include "api/routes/call.h"

bool get_health(api_call *call);
bool get_openapi(api_call *call);
/* For a route that tells about the server around the service, which answers it first. */
bool leave_to_server(api_call *call);

bool post_query(api_call *call);
bool post_batch(api_call *call);
bool post_tick(api_call *call);

bool list_worlds(api_call *call);
bool get_world(api_call *call);
bool get_events(api_call *call);
bool get_conduct(api_call *call);
bool get_recording(api_call *call);
bool put_world(api_call *call);
bool put_map(api_call *call);
bool delete_world(api_call *call);
/* All of put_world, from the call's `document` and `bodies`, but opening the reply's object. */
bool put_document_as_world(api_call *call);

bool get_body(api_call *call);
bool put_body(api_call *call);
bool patch_body(api_call *call);
bool delete_body(api_call *call);

bool list_meshes(api_call *call);
bool get_mesh(api_call *call);
bool put_mesh(api_call *call);
bool delete_mesh(api_call *call);
bool get_mesh_geometry(api_call *call);
bool get_mesh_nodes(api_call *call);

#endif
