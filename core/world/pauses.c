/* Notes a tick's pause, and undoes that with the tick. */
#include "core/world/world.h"

#include <string.h>

col_status col_world_note_pause(col_world *world, double seconds) {
    transaction *open = &world->open;
    if (!length_is_valid(seconds)) {
        return COL_INVALID;
    }
    if (open->kind != TICKING || !world_accepts_changes(world) || open->has_pause) {
        return COL_CONFLICT;
    }
    double held = lesser(seconds, world->options.time - open->previous_time);
    if (held > 0) {
        pauses *noted = &world->paused;
        memmove(noted->items + 1, noted->items, (size_t)noted->count++ * sizeof(server_pause));
        noted->items[0] = (server_pause){held, world->options.time};
        open->has_pause = true;
    }
    return COL_OK;
}

double col_world_noted_pause(const col_world *world) {
    return world->open.has_pause ? world->paused.items[0].seconds : 0;
}

void pauses_commit(pauses *noted) {
    noted->count -= noted->count == MAX_PAUSES;
}

void pauses_roll_back(pauses *noted) {
    memmove(noted->items, noted->items + 1, (size_t)--noted->count * sizeof(server_pause));
}
