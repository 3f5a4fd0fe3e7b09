/* A shooter and the walls round it, as the checks of its origin and of its exposure take them. */
#ifndef CORE_REFEREE_SHOTS_SHOOTER_H
#define CORE_REFEREE_SHOTS_SHOOTER_H

#include "core/world/mover_record.h"
#include "core/world/rays.h"

typedef struct shooter_view {
    const body *firing;
    view walls;              /* the shot's view, without movers */
    const sighting *carrier; /* as the shooter saw it; NULL if the view has it so too */
} shooter_view;

/* Its lines of the last `burst` seconds. It must be a mover. */
static inline trail_reader shooter_trail(const shooter_view *self, trail_lines kind) {
    double oldest = self->walls.world->options.time - self->firing->now.defined->mover.burst;
    return trail_read(&self->firing->record->way, kind, oldest - TIME_MARGIN);
}

#endif
