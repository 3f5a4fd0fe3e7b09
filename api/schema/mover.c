/* A mover's settings come from their table, and a push goes straight to the core. */
#include "api/schema/mover.h"

#include "api/schema/members.h"

bool read_mover(field value, const col_world *world, const col_mover *former, col_mover *mover) {
    const char *names[MAX_MEMBERS + 1];
    list_members(MOVER_MEMBERS, NULL, names);
    col_mover defaults = col_world_mover_default(world, 0);
    *mover = former ? *former : defaults;
    return check_members(value, names, NULL) &&
           read_members(value, MOVER_MEMBERS, &defaults, !former, mover);
}

bool apply_push(field value, col_world *world, const char *id) {
    col_launch push;
    return !is_given(value) ||
           (read_launch(value, &push) &&
            check_status(value, col_world_push(world, id, &push.velocity, push.seconds)));
}
