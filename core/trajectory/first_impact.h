/* The first impact of a sphere on a parabola, among the bodies of a view. */
#ifndef CORE_TRAJECTORY_FIRST_IMPACT_H
#define CORE_TRAJECTORY_FIRST_IMPACT_H

#include "core/trajectory/impact.h"
#include "core/world/view.h"

/*
 * False if there is none within the path's seconds; `first->position` is then where it ends.
 * Failures go to the view.
 */
bool find_first_impact(view *through, const parabola *path, double radius, impact *first);

#endif
