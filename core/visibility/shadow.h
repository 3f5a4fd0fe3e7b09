/*
 * Takes a piece's shadow from the patches. A shadow holds the points whose line from the eye meets
 * the piece. It is convex, so a patch whose corners are in it is hidden whole. Nothing else is ever
 * removed: a cut in the wrong place can cost time, but cannot hide anything.
 */
#ifndef CORE_VISIBILITY_SHADOW_H
#define CORE_VISIBILITY_SHADOW_H

#include "core/visibility/blocker.h"
#include "core/visibility/patches.h"

/* Older patches mostly lie elsewhere, so a shadow is tried only on so many of the latest. */
enum { RECENT_PATCHES = 8 };

static inline size_t first_recent_patch(const patch_list *patches) {
    return patches->count > RECENT_PATCHES ? patches->count - RECENT_PATCHES : 0;
}

/* All of the shadow of a box or a pierced triangle. It declines any other piece. */
bool faceted_shadow_subtract(const blocker *found, patch_list *patches);

/* Some of the shadow of any piece that stops the line at which the last patch aims. */
void convex_shadow_subtract(view *through, const blocker *found, patch_list *patches);

#endif
