/* Slabs and sheets that are `one_way`. */
#include "tests/unit/core/referee/decks.h"

#include <stdio.h>

enum { MOST_SLABS = 8, MOST_SHEET_TILES = 40 };

static const col_vec UP = {0, 1, 0};

deck roll_deck(dice *chance, double half_width, bool is_one_body) {
    deck made = {(deck_kind)roll(chance, 0, is_one_body ? SEPARATE_SLABS : DECK_KINDS), half_width,
                 .tiles = 1};
    made.thickness = roll(chance, 0.02, 0.6);
    if (made.kind != ONE_SLAB) {
        double most = made.kind == TILED_SHEET ? MOST_SHEET_TILES : MOST_SLABS;
        made.tiles = (int)roll(chance, 2, lesser(most, 10 * half_width));
    }
    return made;
}

static void put_one_way(arena *place, const char *id, col_shape shape, col_pose pose) {
    col_body described = col_body_default(id, shape);
    described.position = pose.position;
    described.rotation = pose.rotation;
    described.one_way = &UP;
    arena_put(place, described, false);
}

static size_t list_slabs(const arena *place, deck made, col_shape *slabs) {
    double half = made.half_width / made.tiles;
    size_t count = 0;
    for (int x = 0; x < made.tiles; x++) {
        for (int z = 0; z < (place->dimensions == 2 ? 1 : made.tiles); z++) {
            col_shape slab = col_box(vec(half, made.thickness / 2, half));
            slab.pose.position =
                vec((2 * x + 1) * half - made.half_width, -made.thickness / 2,
                    place->dimensions == 2 ? 0 : (2 * z + 1) * half - made.half_width);
            slabs[count++] = slab;
        }
    }
    return count;
}

static double level_ground(double x, double z) {
    (void)x;
    (void)z;
    return 0;
}

static col_shape whole_shape(arena *place, deck made) {
    if (made.kind == TILED_SHEET) {
        scenery sheet = {.place = place, .thin = true};
        scenery_terrain(&sheet, made.half_width, made.tiles, level_ground);
        return scenery_take_surface(&sheet);
    }
    col_shape slabs[MOST_SLABS * MOST_SLABS];
    size_t count = list_slabs(place, made, slabs);
    for (size_t i = 0; i < count; i++) {
        slabs[i] = arena_shape(place, slabs[i]);
    }
    col_shape compound;
    require_ok(col_compound_create(slabs, NULL, count, &compound));
    return compound;
}

void add_deck(arena *place, const char *id, deck made, col_pose pose) {
    if (made.kind == TILED_SHEET || made.kind == SLABS_IN_A_COMPOUND) {
        col_shape shape = whole_shape(place, made);
        put_one_way(place, id, shape, pose);
        col_shape_release(&shape);
        return;
    }
    col_shape slabs[MOST_SLABS * MOST_SLABS];
    size_t count = list_slabs(place, made, slabs);
    for (size_t i = 0; i < count; i++) {
        char numbered[48];
        snprintf(numbered, sizeof numbered, "%s %zu", id, i);
        put_one_way(place, count > 1 ? numbered : id, slabs[i], pose);
    }
}
