/* Lists who is inside which trigger, and restores that for a world that is loaded again. */
#include "core/base/array.h"
#include "core/world/pair_order.h"
#include "core/world/world.h"

static bool add_occupant(void *list, const chain_link *link) {
    col_pairs *occupants = list;
    const stay *listed = (const stay *)link;
    if (listed->state == STAY_ENDS) {
        return true;
    }
    if (!array_reserve(&occupants->items, &occupants->capacity, occupants->count + 1,
                       sizeof(col_pair))) {
        return false;
    }
    occupants->items[occupants->count++] =
        (col_pair){listed->pair.trigger->id, listed->pair.inside->id};
    return true;
}

col_status col_world_occupants(const col_world *world, col_pairs *occupants) {
    occupants->count = 0;
    for (chain_link *link = NULL; (link = chains_next(&world->inside.table, link));) {
        if (!add_occupant(occupants, link)) {
            return COL_NO_MEMORY;
        }
    }
    return sort_pairs(occupants);
}

col_status col_world_scan_occupants(const col_world *world, uint64_t *cursor, size_t count,
                                    col_pairs *occupants) {
    occupants->count = 0;
    chains_listing listing = {add_occupant, occupants, &occupants->count};
    return chains_scan(&world->inside.table, cursor, count, listing) ? COL_OK : COL_NO_MEMORY;
}

void col_world_skip_sensing(col_world *world) {
    while (world->open.kind == NO_TRANSACTION && world->unsensed) {
        body_mark_sensed(world->unsensed);
    }
}

/* An edit since the last tick has the world's present time. */
static bool may_have_been_edited(const col_world *world, const body *asked) {
    return !asked->now.defined || asked->since >= world->options.time;
}

col_status col_world_restore_occupant(col_world *world, const char *trigger, const char *inside) {
    if (world->open.kind != EDITING) {
        return COL_CONFLICT;
    }
    /* Either may be gone by now, and then the next tick reports the exit. */
    occupancy pair = {body_obtain(world, trigger), body_obtain(world, inside)};
    bool added = pair.trigger && pair.inside &&
                 (stay_find(&world->inside, pair) || stay_begin(&world->inside, pair));
    if (added &&
        (may_have_been_edited(world, pair.trigger) || may_have_been_edited(world, pair.inside))) {
        body_mark_unsensed(world, pair.inside);
    }
    body_release(world, pair.trigger);
    body_release(world, pair.inside);
    return added ? COL_OK : COL_NO_MEMORY;
}

void col_world_forget_occupant(col_world *world, const char *trigger, const char *inside) {
    occupancy pair = {body_find(world, trigger), body_find(world, inside)};
    stay *ending = pair.trigger && pair.inside ? stay_find(&world->inside, pair) : NULL;
    if (ending && world->open.kind == NO_TRANSACTION) {
        stay_end(&world->inside, ending);
        stays_commit(world);
    }
}
