/* Collide and slide: a move toward a target that goes round what it meets. */
#ifndef CORE_REFEREE_GEOMETRY_SLIDE_H
#define CORE_REFEREE_GEOMETRY_SLIDE_H

#include "core/referee/geometry/cast.h"
#include "core/referee/geometry/planes.h"

enum { MAX_SLIDES = 7, MAX_PATH_POINTS = 256 };

typedef struct path {
    size_t count;
    col_vec points[MAX_PATH_POINTS]; /* the first is where it starts */
} path;

static inline void path_start(path *taken, col_vec point) {
    taken->points[0] = point;
    taken->count = 1;
}

static inline col_vec path_end(const path *taken) {
    return taken->points[taken->count - 1];
}

/* A full path loses a corner on the way rather than its end. */
static inline void path_add(path *taken, col_vec point) {
    if (!vec_equal(path_end(taken), point)) {
        taken->count += taken->count < MAX_PATH_POINTS;
        taken->points[taken->count - 1] = point;
    }
}

/* A character on its way by its own whole shape. */
typedef struct traveller {
    const character *self;
    col_vec position;
    path *taken;           /* NULL for a move that is only tried */
    col_touches *contacts; /* NULL if nobody asks */
} traveller;

static inline traveller traveller_trying(const character *self, col_vec position) {
    return (traveller){self, position, NULL, NULL};
}

void traveller_move_to(traveller *mover, col_vec position);
void traveller_note(const traveller *mover, const col_touch *touch);

/* Straight, until something stops it. */
void traveller_go(traveller *mover, col_vec motion, cast_hit *found);

/* A slide under way. The planes that it has met are relative to its start. */
typedef struct slide {
    col_vec start, motion;
    planes met;
} slide;

static inline void slide_begin(slide *way, col_vec start, col_vec motion) {
    way->start = start;
    way->motion = motion;
    way->met.count = 0;
}

/* From here on, it may not run into a surface with this normal. */
void slide_block(slide *way, col_vec position, col_vec normal);

/* The straight motion to the best place that those surfaces leave open. False if there is none. */
bool slide_next(const slide *way, const traveller *mover, col_vec *motion);

/* The same two for a slide across gravity, in which every surface is taken as an upright wall. */
void slide_block_level(slide *way, const traveller *mover, col_vec normal);
bool slide_next_level(const slide *way, const traveller *mover, col_vec *motion);

/* Along all that it meets. */
void traveller_slide(traveller *mover, col_vec motion);

#endif
