/* A tileset's file is opened only when one of its tiles is asked for. */
#include "api/import/tiled/tilesets.h"

#include "api/import/tiled/values.h"

#include <inttypes.h>
#include <stdio.h>

enum { WORK_PER_TILESET = 5, WORK_PER_TILE = 20 };

typedef struct tile_key {
    char text[sizeof "4294967295"];
} tile_key;

static tile_key key_of(uint32_t id) {
    tile_key key;
    snprintf(key.text, sizeof key.text, "%" PRIu32, id);
    return key;
}

/* Old JSON has its tiles in an object, by id. Any other tileset is brought into that form. */
static void index_tiles(tiled_reader *reader, json_t *tileset) {
    const json_t *list = json_object_get(tileset, "tiles");
    if (!json_is_array(list)) {
        return;
    }
    json_t *index = json_object();
    for (size_t i = 0; i < json_array_size(list) && tiled_spend(reader, WORK_PER_TILE); i++) {
        json_t *tile = json_array_get(list, i);
        json_object_set_nocheck(index, key_of(tiled_id(reader, tile, "id")).text, tile);
    }
    json_object_set_new_nocheck(tileset, "tiles", index);
}

/* The one that begins last at or before the number, or NULL. A template has only one. */
static json_t *find_tileset(tiled_reader *reader, const json_t *user, uint32_t number,
                            uint32_t *first_gid) {
    const json_t *list = tiled_list(reader, user, "tilesets");
    size_t count = list ? json_array_size(list) : 1;
    json_t *found = NULL;
    *first_gid = 0;
    for (size_t i = 0; i < count && tiled_spend(reader, WORK_PER_TILESET); i++) {
        json_t *tileset = list ? json_array_get(list, i) : json_object_get(user, "tileset");
        uint32_t first = tiled_id(reader, tileset, "firstgid");
        if (first > 0 && first <= number && first >= *first_gid) {
            found = tileset;
            *first_gid = first;
        }
    }
    return found;
}

static void look_up(tiled_reader *reader, json_t *tileset, tiled_tile *tile) {
    index_tiles(reader, tileset);
    tile_key key = key_of(tile->id);
    tile->tileset = tileset;
    tile->source = json_object_get(json_object_get(tileset, "tiles"), key.text);
    tile->properties = json_object_get(tile->source, "properties");
    if (!tile->properties) {
        tile->properties = json_object_get(json_object_get(tileset, "tileproperties"), key.text);
    }
}

bool tiled_find_tile(tiled_reader *reader, tiled_file *user, uint32_t gid, bool is_needed,
                     tiled_tile *tile) {
    uint32_t number = gid & TILED_TILE_BITS;
    uint32_t first_gid = 0;
    json_t *tileset = find_tileset(reader, user->root, number, &first_gid);
    *tile = (tiled_tile){.gid = gid, .id = number - first_gid, .file = user};
    if (!tileset && is_needed) {
        return tiled_fail(reader, PROBLEM_INVALID,
                          "it uses tile %" PRIu32 ", which no tileset has. Add the tileset to the "
                          "map, or erase the tile.",
                          number);
    }
    const char *path = tiled_text(tileset, "source");
    if (*path) {
        tile->file = tiled_follow_link(reader, (tiled_link){"tileset", user, path, is_needed});
        tileset = tile->file ? tile->file->root : NULL;
    }
    if (tileset) {
        look_up(reader, tileset, tile);
    }
    return tiled_is_sound(reader);
}
