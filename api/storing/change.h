/* The one place where a change to a world's bodies or clock is committed or rolled back. */
#ifndef API_STORING_CHANGE_H
#define API_STORING_CHANGE_H

#include "api/hosting/hosted_world.h"

/*
 * Ends what col_world_begin_tick or col_world_begin_edit began. It commits only if the change was
 * `applied`, its reply is whole and storage has it, so write the reply first. Returns whether it
 * committed.
 */
bool finish_change(api_call *call, hosted_world *world, bool applied);

#endif
