/*
 * Takes a piece's shadow from the patches. A shadow holds the points whose line from the eye meets
 * the piece. It is convex, so a patch whose corners are in it is hidden whole. Nothing else is ever
 * removed: a cut in the wrong place can cost time, but cannot hide anything.
 */
#ifndef CORE_VISIBILITY_SHADOW_H
#define CORE_VISIBILITY_SHADOW_H

#include "core/visibility/blocker.h"
#include "core/visibility/patches.h"

/* All of the shadow of a 3D triangle whose plane is clear of the eye. */
void triangle_shadow_subtract(const gaze *look, const convex *triangle, patch_list *patches);

/* Some of the shadow of any piece that stops the line at which the last patch aims. */
void convex_shadow_subtract(const gaze *look, const convex *piece, patch_list *patches);

#endif
