/* Forgets the past, oldest first, and never much more at once than has just been changed. */
#ifndef CORE_WORLD_FORGETTING_H
#define CORE_WORLD_FORGETTING_H

#include "core/world/world.h"

/* Forgets the span that was made first, and cuts the history short at its end if need be. */
void forget_oldest_span(col_world *world);

/*
 * At the end of a transaction that changed so many bodies: forgets some of what lies before the
 * history, and the oldest of the rest while there is more than `max_past`.
 */
void forget_in_proportion(col_world *world, size_t change_count);

/* The body's latest move, if it lies before the history, whether or not it is still kept. */
forgotten_move last_forgotten_move(const col_world *world, const body *asked);

#endif
