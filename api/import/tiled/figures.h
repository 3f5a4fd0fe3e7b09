/*
 * The shapes that objects and tiles stand for, once they have been placed. They are in the arena.
 */
#ifndef API_IMPORT_TILED_FIGURES_H
#define API_IMPORT_TILED_FIGURES_H

#include "api/import/tiled/objects.h"

typedef enum tiled_figure_kind {
    FIGURE_RECTANGLE,
    FIGURE_CIRCLE,
    FIGURE_CAPSULE,
    FIGURE_POLYGON,
    FIGURE_POLYLINE
} tiled_figure_kind;

typedef struct tiled_figure {
    struct tiled_figure *next;
    tiled_figure_kind kind;
    col_vec position;
    double angle;
    col_vec half_extents;
    double radius;
    const col_vec *points;
    size_t point_count;
} tiled_figure;

/* Start one zeroed. */
typedef struct tiled_figures {
    tiled_figure *first, *last;
    size_t count;
} tiled_figures;

/* Adds an object's, measured from its position. */
bool tiled_add_object_figures(tiled_reader *reader, const tiled_object *object,
                              tiled_figures *figures);
/* Adds a tile's collision shapes, measured from the top left corner of its cell. */
bool tiled_add_cell_figures(tiled_reader *reader, const tiled_tile *tile, tiled_figures *figures);

#endif
