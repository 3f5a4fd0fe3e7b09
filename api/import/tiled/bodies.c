/* No body is turned: its shape is, so `one_way` is the same for all. */
#include "api/import/tiled/bodies.h"

#include <inttypes.h>
#include <stdio.h>

void tiled_write_point(value_writer *out, const char *key, col_vec point) {
    write_numbers(out, key, (const double[]){point.x, point.y}, 2);
}

static void write_role(value_writer *out, tiled_role role, double climb_speed) {
    if (role == TILED_ONE_WAY) {
        tiled_write_point(out, "one_way", (col_vec){0, -1, 0});
    }
    if (role == TILED_CLIMB || role == TILED_TRIGGERS) {
        write_bool(out, "trigger", true);
    }
    if (role == TILED_CLIMB) {
        write_number(out, "climb", climb_speed);
    }
}

void tiled_begin_body(tiled_reader *reader, const tiled_layer *layer, const char *prefix,
                      int64_t number, col_vec position) {
    char text[TILED_PLACE_SIZE];
    tiled_describe_place(&reader->place, text);
    buffer_append(reader->output.origins, text, strlen(text) + 1);

    value_writer *out = reader->output.bodies;
    snprintf(text, sizeof text, "%s-%" PRId64, prefix, number);
    begin_object(out, NULL);
    write_text(out, "id", text);
    write_text(out, "layer", layer->chosen_name);
    tiled_write_point(out, "position", position);
    write_role(out, layer->role, reader->options->climb_speed);
}

bool tiled_end_body(tiled_reader *reader) {
    end_object(reader->output.bodies);
    return tiled_check_buffer(reader, reader->output.bodies->buffer) &&
           tiled_check_buffer(reader, reader->output.origins);
}

void tiled_begin_compound(value_writer *out) {
    begin_object(out, "shape");
    write_text(out, "type", "compound");
    begin_array(out, "shapes");
}

void tiled_write_figure(value_writer *out, const char *key, const tiled_figure *figure,
                        col_vec position) {
    static const char *const types[] = {"rectangle", "circle", "capsule", "polygon", "polyline"};
    begin_object(out, key);
    write_text(out, "type", types[figure->kind]);
    if (figure->kind == FIGURE_RECTANGLE) {
        tiled_write_point(out, "half_extents", figure->half_extents);
    }
    if (figure->kind == FIGURE_CIRCLE || figure->kind == FIGURE_CAPSULE) {
        write_number(out, "radius", figure->radius);
    }
    if (figure->point_count > 0) {
        begin_array(out, "points");
        for (size_t i = 0; i < figure->point_count; i++) {
            tiled_write_point(out, NULL, figure->points[i]);
        }
        end_array(out);
    }
    if (figure->angle != 0) {
        write_number(out, "angle", figure->angle);
    }
    if (position.x != 0 || position.y != 0) {
        tiled_write_point(out, "position", position);
    }
    end_object(out);
}
