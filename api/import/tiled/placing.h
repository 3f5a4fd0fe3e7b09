/*
 * Where Tiled draws things: how an object's or a tile's own points are moved, turned and stretched.
 */
#ifndef API_IMPORT_TILED_PLACING_H
#define API_IMPORT_TILED_PLACING_H

#include "api/import/tiled/objects.h"

/* A point (x, y) goes to origin + x * across + y * down. */
typedef struct tiled_placing {
    col_vec across, down, origin;
} tiled_placing;

col_vec tiled_place_point(const tiled_placing *placing, double x, double y);
/* `inner` and then `outer`. */
tiled_placing tiled_place_within(const tiled_placing *outer, tiled_placing inner);

/* Turns clockwise, and then moves. Quarter turns are exact. */
tiled_placing tiled_turn_at(col_vec position, double degrees);

/* From a tile's picture to a frame at the top left corner of its cell. */
tiled_placing tiled_picture_in_cell(tiled_reader *reader, const tiled_tile *tile);

/* A tile object, in a frame at its position and turned with it. */
typedef struct tiled_tile_frame {
    tiled_placing picture;
    col_vec corner, size; /* of its rectangle */
} tiled_tile_frame;

tiled_tile_frame tiled_frame_of(tiled_reader *reader, const tiled_object *object);

#endif
