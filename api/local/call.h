/* The call that is under way, and the world that it is about. */
#ifndef API_LOCAL_CALL_H
#define API_LOCAL_CALL_H

#include "api/local/local.h"
#include "api/routes/asker.h"

/* To the readers it is opaque, and marks a shape as one that a world will keep. */
struct mesh_uses {
    struct named_mesh *first;
};

struct local_world {
    col_world *core; /* its tick counts the ticks that were applied */
    int dimensions;
    double told_tick; /* the server's */
    struct mesh_uses meshes;
};

/* Gives the request's root. `world` may be NULL, for a call that only fails. */
field local_begin(local_world *world, const value_node *request);
/* Makes the problem the reply, unless the call has succeeded. Returns whether it has. */
bool local_finish(bool succeeded);

static inline local_world *world_of(field value) {
    return value.reader->context;
}

#endif
