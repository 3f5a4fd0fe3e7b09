/* Rays through a view of a world, for queries and for shots. */
#ifndef CORE_WORLD_RAYS_H
#define CORE_WORLD_RAYS_H

#include "core/world/view.h"

/* A ray, or the path of a sphere along one. */
typedef struct beam {
    const col_ray *ray;
    bool hitboxes;             /* they stand in for the shapes of bodies that have them */
    double radius;             /* a body that the sphere starts in stops only the centre line... */
    const body *target;        /* ...unless it is this one */
    const sighting *retimed;   /* one body as it was at another time than the view's, or NULL */
    const body *ignored;       /* it passes through this body... */
    const col_ray_hit *passed; /* ...and through the bodies of these hits */
    size_t passed_count;
    bool *started_in_a_body; /* if not NULL, set once the sphere is found to */
} beam;

typedef struct beam_walk {
    view_walk bodies;
    const beam *cast;
    bool retimed_is_pending;
} beam_walk;

/* Visits the bodies that a beam may meet within `limit`. */
void beam_walk_start(beam_walk *walk, view *through, const beam *cast);
bool beam_walk_next(beam_walk *walk, double limit, sighting *found);

/* Finds a body as the beam would meet it, whatever the filter says of it. */
bool beam_find(const view *through, const beam *cast, const char *id, sighting *found);

/* The shape may be put in `room`. */
static inline placed_shape beam_shape_of(const beam *cast, const sighting *found, col_shape *room) {
    return shape_within(sighting_shape(found, cast->hitboxes, room), &found->pose);
}

/* How far along the ray the beam could still meet that shape. Always finite. */
double beam_range(const beam *cast, const placed_shape *shape);

/* Each may miss a hit past `limit`. Failures go to the view. */
col_ray_hit beam_strike(view *through, const beam *cast, const sighting *found, double limit);
col_ray_hit beam_first(view *through, const beam *cast);
/* Where it last leaves a body that it struck at `entry`. */
double beam_exit(view *through, const beam *cast, const sighting *found, double entry);
/* Whether anything at all stops its centre line. */
bool beam_is_stopped(view *through, const beam *cast);
void beam_all(view *through, const beam *cast, col_ray_hits *hits);

#endif
