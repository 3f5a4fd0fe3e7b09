/* Rays through a view of a world, for queries and for shots. */
#ifndef CORE_WORLD_RAYS_H
#define CORE_WORLD_RAYS_H

#include "core/world/view.h"

/* A ray, or the path of a sphere along one. */
typedef struct beam {
    const col_ray *ray;
    bool hitboxes;      /* they stand in for the shapes of bodies that have them */
    double radius;      /* a body that the sphere starts in stops only the centre line... */
    const body *target; /* ...unless it is this one */
} beam;

placed_shape beam_shape_of(const beam *cast, const sighting *found);

/* How far along the ray the beam could still meet that shape. Always finite. */
double beam_range(const beam *cast, const placed_shape *shape);

/* Each may miss a hit past `limit`. Failures go to the view. */
col_ray_hit beam_strike(view *through, const beam *cast, const sighting *found, double limit);
col_ray_hit beam_first(view *through, const beam *cast);
/* Whether anything at all stops its centre line. */
bool beam_is_stopped(view *through, const beam *cast);
void beam_all(view *through, const beam *cast, col_ray_hits *hits);

#endif
