/*
 * The map's layers in the file's order, out of their groups, each with the role that it was given.
 */
#ifndef API_IMPORT_TILED_LAYERS_H
#define API_IMPORT_TILED_LAYERS_H

#include "api/import/tiled/reader.h"

typedef enum tiled_layer_kind {
    LAYER_OF_TILES,
    LAYER_OF_OBJECTS,
    LAYER_OF_LAYERS,
    LAYER_OF_PICTURE
} tiled_layer_kind;

typedef struct tiled_layer {
    struct tiled_layer *next;
    const struct tiled_layer *group; /* or NULL */
    const json_t *source;
    tiled_layer_kind kind;
    const char *name;
    col_vec offset; /* with its groups' */
    tiled_role role;
    const char *chosen_name; /* its own, or that of the group whose role it has */
} tiled_layer;

/* Sets the first of a list, which is in the arena. */
bool tiled_read_layers(tiled_reader *reader, tiled_layer **first);

/* Gives them the roles in the reader's options. */
bool tiled_choose_layers(tiled_reader *reader, tiled_layer *first);

#endif
