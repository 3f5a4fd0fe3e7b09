/* Lists the layers, and matches the query's names with them. */
#include "api/import/tiled/layers.h"

#include "api/import/tiled/upload.h"
#include "api/import/tiled/values.h"
#include "api/wire/arena.h"
#include "api/wire/text.h"

#include <stdio.h>

/* A longer name than a body's `layer` may have is still found, and then refused for what it is. */
enum { LONGEST_NAME = 4 * LABEL_MAX_BYTES, LISTED_BYTES = 380, WORK_PER_LAYER = 30 };

const char *const tiled_role_names[TILED_NO_ROLE] = {"solid", "one_way", "climb", "triggers"};

static tiled_layer_kind kind_of(const json_t *layer) {
    const char *type = tiled_text(layer, json_object_get(layer, TILED_TAG) ? TILED_TAG : "type");
    if (strcmp(type, "layer") == 0 || strcmp(type, "tilelayer") == 0) {
        return LAYER_OF_TILES;
    }
    if (strcmp(type, "objectgroup") == 0) {
        return LAYER_OF_OBJECTS;
    }
    return strcmp(type, "group") == 0 ? LAYER_OF_LAYERS : LAYER_OF_PICTURE;
}

static void read_layer(tiled_reader *reader, const json_t *source, const tiled_layer *group,
                       tiled_layer *layer) {
    *layer = (tiled_layer){.group = group,
                           .source = source,
                           .kind = kind_of(source),
                           .name = tiled_text(source, "name"),
                           .role = TILED_NO_ROLE};
    reader->place.layer = layer->name;
    layer->offset = tiled_vector(reader, source, "offsetx", "offsety");
    if (group) {
        layer->offset.x += group->offset.x;
        layer->offset.y += group->offset.y;
    }
}

/* Adds the layers in `holder` at `end`, and returns the list's new end. */
static tiled_layer **add_layers(tiled_reader *reader, const json_t *holder,
                                const tiled_layer *group, tiled_layer **end) {
    const json_t *sources = tiled_list(reader, holder, "layers");
    for (size_t i = 0; i < json_array_size(sources); i++) {
        tiled_layer *layer = arena_allocate(sizeof *layer);
        if (!tiled_spend(reader, WORK_PER_LAYER) || !layer) {
            break;
        }
        read_layer(reader, json_array_get(sources, i), group, layer);
        *end = layer;
        end = &layer->next;
        if (layer->kind == LAYER_OF_LAYERS) {
            end = add_layers(reader, layer->source, layer, end);
        }
    }
    return end;
}

bool tiled_read_layers(tiled_reader *reader, tiled_layer **first) {
    *first = NULL;
    add_layers(reader, reader->map->root, NULL, first);
    reader->place.layer = NULL;
    return tiled_is_sound(reader);
}

/* `roles` has a member for each name that may be chosen, in the file's order. */
static bool refuse_choice(tiled_reader *reader, json_t *roles, const char *complaint) {
    char list[LISTED_BYTES + 1] = "";
    size_t unlisted = json_object_size(roles);
    for (void *at = json_object_iter(roles); at; at = json_object_iter_next(roles, at)) {
        size_t used = strlen(list);
        if (used + json_object_iter_key_len(at) + strlen(", ``") <= LISTED_BYTES) {
            snprintf(list + used, sizeof list - used, "%s`%s`", used > 0 ? ", " : "",
                     json_object_iter_key(at));
            unlisted--;
        }
    }
    if (unlisted > 0) {
        return tiled_fail(reader, PROBLEM_INVALID, "%s Its layers are %s and %zu more.", complaint,
                          list, unlisted);
    }
    return tiled_fail(reader, PROBLEM_INVALID, "%s Its layers are %s.", complaint,
                      *list ? list : "none but pictures");
}

/* Forms and most HTTP libraries write a space as `+`, and Tiled's own names have spaces. */
static bool copy_if_known(const json_t *roles, const char *typed, size_t size, char *name) {
    snprintf(name, LONGEST_NAME + 1, "%.*s", (int)size, typed);
    if (json_object_get(roles, name)) {
        return true;
    }
    for (char *plus = strchr(name, '+'); plus; plus = strchr(plus, '+')) {
        *plus = ' ';
    }
    return json_object_get(roles, name) != NULL;
}

/* A name may hold commas, so it is the longest with which the list begins. */
static bool find_first_name(const json_t *roles, const char *list, char *name) {
    for (size_t size = strnlen(list, LONGEST_NAME); size > 0; size--) {
        if ((list[size] == ',' || list[size] == '\0') && copy_if_known(roles, list, size, name)) {
            return true;
        }
    }
    return false;
}

static tiled_role role_of(const json_t *roles, const char *name) {
    const json_t *role = json_object_get(roles, name);
    return role ? (tiled_role)json_integer_value(role) : TILED_NO_ROLE;
}

static bool give_role(tiled_reader *reader, json_t *roles, tiled_role role) {
    char name[LONGEST_NAME + 1];
    char complaint[PROBLEM_DETAIL_SIZE];
    const char *list = reader->options->layers[role];
    while (list && tiled_spend(reader, LONGEST_NAME)) {
        if (!find_first_name(roles, list, name)) {
            snprintf(name, sizeof name, "%.*s", (int)strcspn(list, ","), list);
            snprintf(complaint, sizeof complaint,
                     "`%s` names `%.64s`, which is no tile, object or group layer.",
                     tiled_role_names[role], name);
            return refuse_choice(reader, roles, complaint);
        }
        tiled_role former = role_of(roles, name);
        if (former != TILED_NO_ROLE && former != role) {
            snprintf(complaint, sizeof complaint,
                     "`%.64s` is in both `%s` and `%s`. Give each layer one role.", name,
                     tiled_role_names[former], tiled_role_names[role]);
            return refuse_choice(reader, roles, complaint);
        }
        json_integer_set(json_object_get(roles, name), role);
        list = strchr(list + strlen(name), ',');
        list = list ? list + 1 : NULL;
    }
    return tiled_is_sound(reader);
}

static bool give_roles(tiled_reader *reader, json_t *roles) {
    bool has_any = false;
    for (tiled_role role = 0; role < TILED_NO_ROLE; role++) {
        has_any = has_any || reader->options->layers[role];
        if (!give_role(reader, roles, role)) {
            return false;
        }
    }
    return has_any ||
           refuse_choice(
               reader, roles,
               "no layer is chosen. Name some in ?solid=, one_way=, climb= or triggers=.");
}

bool tiled_choose_layers(tiled_reader *reader, tiled_layer *first) {
    json_t *roles = json_object();
    for (const tiled_layer *layer = first; layer; layer = layer->next) {
        if (layer->kind != LAYER_OF_PICTURE) {
            json_object_set_new_nocheck(roles, layer->name, json_integer(TILED_NO_ROLE));
        }
    }
    if (!give_roles(reader, roles)) {
        return false;
    }
    for (tiled_layer *layer = first; layer; layer = layer->next) {
        layer->role = role_of(roles, layer->name);
        layer->chosen_name = layer->name;
        if (layer->role == TILED_NO_ROLE && layer->group) {
            layer->role = layer->group->role;
            layer->chosen_name = layer->group->chosen_name;
        }
    }
    return true;
}
