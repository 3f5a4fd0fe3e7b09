/* Applies the entries about bodies to a world that is being loaded. */
#ifndef API_STORING_BODY_REPLAY_H
#define API_STORING_BODY_REPLAY_H

#include "api/schema/reader.h"
#include "api/storing/text_map.h"
#include "api/storing/world_format.h"

typedef struct body_replay {
    host_context *host;
    hosted_world *world;
    schema_reader reader;
    bool is_partial; /* the log has lost its head, and has yet to restate some bodies */

    /* Once a body has lost a definition, the meshes that it named may be deleted or replaced. */
    name_key named_mesh; /* the latest, by the definition in hand; or empty */
    text_map gone_meshes;
    text_map unbuilt; /* bodies, each with the name of the mesh that it lacks or does not suit */

    text_map notes; /* of movers */
} body_replay;

/* `self` must then stay where it is. */
void body_replay_open(body_replay *self, host_context *host, hosted_world *world, int dimensions);
void body_replay_close(body_replay *self);

/* Within a tick or an edit. What `is_restated` only fills in a body that the world lacks. */
bool replay_body_entry(body_replay *self, const world_entry *entry, bool is_restated);

/* Within an edit, after the last entry. */
bool body_replay_finish(body_replay *self);

#endif
