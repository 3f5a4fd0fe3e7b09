/* A tile is drawn into a box: scaled to it, flipped about its centre, and moved by `tileoffset`. */
#include "api/import/tiled/placing.h"

#include "api/import/tiled/values.h"

#include <math.h>

static col_vec direct(const tiled_placing *placing, double x, double y) {
    return (col_vec){x * placing->across.x + y * placing->down.x,
                     x * placing->across.y + y * placing->down.y, 0};
}

col_vec tiled_place_point(const tiled_placing *placing, double x, double y) {
    col_vec way = direct(placing, x, y);
    return (col_vec){placing->origin.x + way.x, placing->origin.y + way.y, 0};
}

tiled_placing tiled_place_within(const tiled_placing *outer, tiled_placing inner) {
    return (tiled_placing){direct(outer, inner.across.x, inner.across.y),
                           direct(outer, inner.down.x, inner.down.y),
                           tiled_place_point(outer, inner.origin.x, inner.origin.y)};
}

tiled_placing tiled_turn_at(col_vec position, double degrees) {
    double radians = fmod(degrees, 360) * (M_PI / 180);
    double cosine = cos(radians);
    double sine = sin(radians);
    if (fmod(degrees, 90) == 0) {
        cosine = round(cosine);
        sine = round(sine);
    }
    return (tiled_placing){{cosine, sine, 0}, {-sine, cosine, 0}, position};
}

static col_vec size_or(col_vec size, col_vec fallback) {
    return (col_vec){size.x != 0 ? size.x : fallback.x, size.y != 0 ? size.y : fallback.y, 0};
}

/* In a collection, a tile has a picture of its own, or a part of one. */
static col_vec picture_size(tiled_reader *reader, const tiled_tile *tile) {
    const json_t *image = json_object_get(tile->source, "image");
    col_vec size = tiled_vector(reader, tile->source, "width", "height");
    size = size_or(size, tiled_vector(reader, image, "width", "height"));
    size = size_or(size, tiled_vector(reader, tile->source, "imagewidth", "imageheight"));
    size = size_or(size, tiled_vector(reader, tile->tileset, "tilewidth", "tileheight"));
    return size_or(size, reader->cell_size);
}

static col_vec scale_into(tiled_reader *reader, const tiled_tile *tile, col_vec box) {
    col_vec picture = picture_size(reader, tile);
    col_vec scale = {box.x / picture.x, box.y / picture.y, 0};
    if (tiled_text_is(tile->tileset, "fillmode", "preserve-aspect-fit")) {
        scale.x = fmin(scale.x, scale.y);
        scale.y = scale.x;
    }
    return scale;
}

/* Where the box whose top left corner would be at `corner` is moved to by `tileoffset`. */
static col_vec offset_corner(tiled_reader *reader, const tiled_tile *tile, col_vec corner,
                             col_vec box) {
    col_vec offset = tiled_vector(reader, json_object_get(tile->tileset, "tileoffset"), "x", "y");
    col_vec scale = scale_into(reader, tile, box);
    return (col_vec){corner.x + offset.x * scale.x, corner.y + offset.y * scale.y, 0};
}

/* The diagonal flip comes first. It swaps the box's sides, and leaves its bottom left in place. */
static tiled_placing draw_in_box(tiled_reader *reader, const tiled_tile *tile, col_vec corner,
                                 col_vec box) {
    col_vec scale = scale_into(reader, tile, box);
    double flip_x = tile->gid & TILED_FLIP_X ? -1 : 1;
    double flip_y = tile->gid & TILED_FLIP_Y ? -1 : 1;
    tiled_placing placing = {{flip_x * scale.x, 0, 0},
                             {0, flip_y * scale.y, 0},
                             {corner.x + box.x / 2, corner.y + box.y / 2, 0}};
    if (tile->gid & TILED_FLIP_DIAGONAL) {
        placing = (tiled_placing){{0, flip_y * scale.x, 0},
                                  {flip_x * scale.y, 0, 0},
                                  {corner.x + box.y / 2, corner.y + box.y - box.x / 2, 0}};
    }
    col_vec picture = picture_size(reader, tile);
    placing.origin = tiled_place_point(&placing, -picture.x / 2, -picture.y / 2);
    return placing;
}

tiled_placing tiled_picture_in_cell(tiled_reader *reader, const tiled_tile *tile) {
    bool fits_cell = tiled_text_is(tile->tileset, "tilerendersize", "grid");
    col_vec box = fits_cell ? reader->cell_size : picture_size(reader, tile);
    col_vec corner = {0, reader->cell_size.y - box.y, 0};
    return draw_in_box(reader, tile, offset_corner(reader, tile, corner, box), box);
}

/* The object's position within its box, in shares of that from the top left. */
static col_vec anchor_of(const json_t *tileset) {
    static const char *const names[3][3] = {{"topleft", "top", "topright"},
                                            {"left", "center", "right"},
                                            {"bottomleft", "bottom", "bottomright"}};
    for (int row = 0; row < 3; row++) {
        for (int column = 0; column < 3; column++) {
            if (tiled_text_is(tileset, "objectalignment", names[row][column])) {
                return (col_vec){column / 2.0, row / 2.0, 0};
            }
        }
    }
    return (col_vec){0, 1, 0};
}

tiled_tile_frame tiled_frame_of(tiled_reader *reader, const tiled_object *object) {
    const tiled_tile *tile = &object->tile;
    col_vec box = size_or(object->size, picture_size(reader, tile));
    col_vec anchor = anchor_of(tile->tileset);
    col_vec corner = {-anchor.x * box.x, -anchor.y * box.y, 0};
    corner = offset_corner(reader, tile, corner, box);
    return (tiled_tile_frame){draw_in_box(reader, tile, corner, box), corner, box};
}
