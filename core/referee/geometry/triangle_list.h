/*
 * The triangles of one mesh that lie round a mover and on its way. It keeps them from move to move,
 * which spares most moves the walk down the mesh's tree. No answer depends on this.
 */
#ifndef CORE_REFEREE_GEOMETRY_TRIANGLE_LIST_H
#define CORE_REFEREE_GEOMETRY_TRIANGLE_LIST_H

#include "core/shape/mesh.h"
#include "core/world/world.h"

#include <string.h>

enum { MAX_LISTED_TRIANGLES = 64 };

typedef struct triangle_list {
    const body *owner; /* not held: it counts only if it has not changed since `made_at` */
    double made_at;
    int64_t underfoot; /* the number of the one that it last stood on, which is best tried first */
    bounds region;     /* in the mesh's frame */
    int count;         /* above the most if there were too many */
    uint32_t places[MAX_LISTED_TRIANGLES];
} triangle_list;

static inline void triangle_list_copy(triangle_list *copy, const triangle_list *list) {
    size_t listed = list->count <= MAX_LISTED_TRIANGLES ? (size_t)list->count : 0;
    memcpy(copy, list, offsetof(triangle_list, places) + listed * sizeof *list->places);
}

/* Starts afresh for another body. */
static inline void triangle_list_follow(triangle_list *list, const body *owner) {
    if (owner && owner != list->owner) {
        list->owner = owner;
        list->made_at = -INFINITY;
    }
}

/*
 * Makes sure that the list covers `box` in its owner's mesh as that is at the time `at`, looking
 * some way along `heading` if it must be made anew. Returns the work done.
 */
int64_t triangle_list_cover(triangle_list *list, const col_mesh *mesh, double at, const bounds *box,
                            col_vec heading);

#endif
