/* What filling a local world shares with changing one. */
#ifndef API_LOCAL_CHANGE_H
#define API_LOCAL_CHANGE_H

#include "api/local/call.h"
#include "api/schema/body.h"

static inline body_home home_in(local_world *world) {
    return (body_home){world->core, &world->meshes};
}

/* Commits the open change, or else rolls it back. Returns `applied`. */
bool finish_change(col_world *core, bool applied);

#endif
