/* What is not yet known to be hidden of a box's near faces, as convex polygons. */
#ifndef CORE_VISIBILITY_PATCHES_H
#define CORE_VISIBILITY_PATCHES_H

#include "core/math/bounds.h"

enum {
    MOST_CUTS_AT_ONCE = 9, /* that a patch from a list has room for, as each may add a corner */
    MOST_LISTED_CORNERS = 8,
    PATCH_CENTER = -1
};

/* Relative to the eye. In 2D it is a segment. */
typedef struct patch {
    int count;
    int aim; /* the corner at which to look next, or PATCH_CENTER */
    col_vec corners[MOST_LISTED_CORNERS + MOST_CUTS_AT_ONCE];
} patch;

typedef struct patch_list {
    patch *items;
    size_t count, capacity;
    bool lacks_memory; /* so a patch has been lost */
} patch_list;

/* Its inner side is where normal . x <= offset. */
typedef struct cutting_plane {
    col_vec normal;
    double offset;
} cutting_plane;

typedef enum patch_side { ALL_INSIDE, ALL_OUTSIDE, BOTH_SIDES } patch_side;

static inline double plane_height(const cutting_plane *plane, col_vec point) {
    return vec_dot(plane->normal, point) - plane->offset;
}

static inline patch_side patch_side_of(const patch *whole, const cutting_plane *plane) {
    double lowest = INFINITY;
    double highest = -INFINITY;
    for (int i = 0; i < whole->count; i++) {
        double height = plane_height(plane, whole->corners[i]);
        lowest = lesser(lowest, height);
        highest = greater(highest, height);
    }
    if (highest <= 0) {
        return ALL_INSIDE;
    }
    return lowest >= 0 ? ALL_OUTSIDE : BOTH_SIDES;
}

/* The point at which to look next. */
col_vec patch_aim(const patch *whole);
/* For a patch that lies on both sides of the plane. Neither result may be `whole`. */
void patch_cut(const patch *whole, const cutting_plane *plane, patch *inner, patch *outer);

void patches_add(patch_list *list, const patch *added);
/* The last takes its place. */
void patches_remove(patch_list *list, size_t index);
/* Adds the faces of a box that the origin looks on, with the largest in view last. */
void patches_add_near_faces(patch_list *list, const bounds *box, bool planar);

#endif
