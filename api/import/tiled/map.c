/* Goes through the layers in the file's order, and makes a body or a marker of what each holds. */
#include "api/import/tiled/map.h"

#include "api/import/tiled/bodies.h"
#include "api/import/tiled/properties.h"
#include "api/import/tiled/tile_layer.h"
#include "api/import/tiled/values.h"
#include "api/wire/arena.h"

/*
 * Old maps have no ids, and merged ones may repeat some. Those get the numbers after the highest.
 */
typedef struct numbering {
    json_t *taken;
    int64_t highest;
} numbering;

static void note_id(tiled_reader *reader, numbering *numbers, const json_t *source) {
    uint32_t id = tiled_id(reader, source, "id");
    numbers->highest = id > numbers->highest ? id : numbers->highest;
}

static int64_t take_number(tiled_reader *reader, numbering *numbers, const json_t *source) {
    uint32_t id = tiled_id(reader, source, "id");
    const char *key = (const char *)&id;
    if (id == 0 || json_object_getn(numbers->taken, key, sizeof id)) {
        return ++numbers->highest;
    }
    json_object_setn_new_nocheck(numbers->taken, key, sizeof id, json_null());
    return id;
}

static const json_t *objects_of(tiled_reader *reader, const tiled_layer *layer) {
    return layer->kind == LAYER_OF_OBJECTS ? tiled_list(reader, layer->source, "objects") : NULL;
}

static bool add_marker(tiled_reader *reader, const tiled_layer *layer, const tiled_object *object,
                       col_vec position) {
    if (object->lacks_file) {
        tiled_leave_out(reader, SKIP_INHERITANCE);
    }
    value_writer *out = reader->output.reply;
    begin_object(out, NULL);
    write_integer(out, "id", reader->place.object);
    write_text(out, "layer", layer->name);
    tiled_write_point(out, "position", position);
    bool is_written = tiled_write_description(reader, out, object);
    end_object(out);
    return is_written;
}

static void write_shape(value_writer *out, const tiled_figures *figures) {
    if (figures->count == 1) {
        tiled_write_figure(out, "shape", figures->first, figures->first->position);
        return;
    }
    tiled_begin_compound(out);
    for (const tiled_figure *figure = figures->first; figure; figure = figure->next) {
        tiled_write_figure(out, NULL, figure, figure->position);
    }
    end_array(out);
    end_object(out);
}

static bool add_body(tiled_reader *reader, const tiled_layer *layer, const tiled_object *object,
                     col_vec position) {
    tiled_figures figures = {0};
    if (!tiled_add_object_figures(reader, object, &figures)) {
        return false;
    }
    if (figures.count == 0) {
        return true;
    }
    value_writer *out = reader->output.bodies;
    tiled_begin_body(reader, layer, "object", reader->place.object, position);
    write_shape(out, &figures);
    begin_object(out, "data");
    bool is_written = tiled_write_description(reader, out, object);
    end_object(out);
    return is_written && tiled_end_body(reader);
}

static bool add_object(tiled_reader *reader, const tiled_layer *layer, const json_t *source) {
    bool is_chosen = layer->role != TILED_NO_ROLE;
    tiled_object object;
    if (!tiled_read_object(reader, reader->map, source, is_chosen, &object)) {
        return false;
    }
    col_vec position = {layer->offset.x + object.position.x, layer->offset.y + object.position.y,
                        0};
    return is_chosen && object.form != FORM_POINT ? add_body(reader, layer, &object, position)
                                                  : add_marker(reader, layer, &object, position);
}

static bool add_layer(tiled_reader *reader, const tiled_layer *layer, int64_t number,
                      numbering *object_numbers) {
    if (layer->kind == LAYER_OF_TILES && layer->role != TILED_NO_ROLE) {
        return tiled_add_tile_layer(reader, layer, number);
    }
    const json_t *objects = objects_of(reader, layer);
    for (size_t i = 0; i < json_array_size(objects); i++) {
        reader->place.object = take_number(reader, object_numbers, json_array_get(objects, i));
        if (!add_object(reader, layer, json_array_get(objects, i))) {
            return false;
        }
    }
    reader->place.object = 0;
    return tiled_is_sound(reader);
}

static bool add_layers(tiled_reader *reader, const tiled_layer *first) {
    numbering layer_numbers = {json_object(), 0};
    numbering object_numbers = {json_object(), 0};
    for (const tiled_layer *layer = first; layer; layer = layer->next) {
        reader->place.layer = layer->name;
        note_id(reader, &layer_numbers, layer->source);
        const json_t *objects = objects_of(reader, layer);
        for (size_t i = 0; i < json_array_size(objects); i++) {
            note_id(reader, &object_numbers, json_array_get(objects, i));
        }
    }
    begin_array(reader->output.reply, "markers");
    for (const tiled_layer *layer = first; layer && tiled_is_sound(reader); layer = layer->next) {
        reader->place.layer = layer->name;
        add_layer(reader, layer, take_number(reader, &layer_numbers, layer->source),
                  &object_numbers);
    }
    end_array(reader->output.reply);
    tiled_write_skipped(reader);
    return tiled_is_sound(reader);
}

static bool read_grid(tiled_reader *reader) {
    const json_t *map = reader->map->root;
    const char *orientation = tiled_text(map, "orientation");
    reader->place.file = reader->map->path;
    if (*orientation && strcmp(orientation, "orthogonal") != 0) {
        return tiled_fail(reader, PROBLEM_INVALID,
                          "its orientation is `%.32s`, and only orthogonal maps are read. Draw the "
                          "collisions in one of those, or PUT the world's bodies yourself.",
                          orientation);
    }
    reader->cell_size = tiled_vector(reader, map, "tilewidth", "tileheight");
    return (reader->cell_size.x > 0 && reader->cell_size.y > 0) ||
           tiled_fail(reader, PROBLEM_INVALID,
                      "`tilewidth` and `tileheight` must be above 0. Set them in the map's "
                      "properties.");
}

bool tiled_read_map(request_budget *budget, mesh_bytes upload, const tiled_options *options,
                    tiled_output output) {
    arena_mark mark = arena_here();
    tiled_upload files = {0};
    tiled_reader reader = {
        .budget = budget, .options = options, .output = output, .upload = &files};
    tiled_layer *layers = NULL;
    bool is_read = tiled_upload_open(&reader, upload) && read_grid(&reader) &&
                   tiled_read_layers(&reader, &layers) && tiled_choose_layers(&reader, layers) &&
                   add_layers(&reader, layers);
    tiled_upload_close(&files);
    arena_return(mark);
    return is_read;
}
