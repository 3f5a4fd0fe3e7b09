/* The one place where a change to a world's bodies or clock is committed or rolled back. */
#ifndef API_STORING_CHANGE_H
#define API_STORING_CHANGE_H

#include "api/hosting/hosted_world.h"
#include "api/schema/body.h"

/* For the readers of bodies, while a change of this world is open. */
static inline body_home home_in(hosted_world *world) {
    return (body_home){world->core, &world->meshes};
}

/*
 * Ends what col_world_begin_tick or col_world_begin_edit began. It commits only if the change was
 * `applied`, its reply is whole and storage has it, so write the reply first. Returns whether it
 * committed.
 */
bool finish_change(host_context *host, hosted_world *world, bool applied);

#endif
