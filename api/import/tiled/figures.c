/* A form keeps its own kind of shape if its placing allows, and otherwise becomes a polygon. */
#include "api/import/tiled/figures.h"

#include "api/import/tiled/placing.h"
#include "api/import/tiled/values.h"
#include "api/wire/arena.h"

#include <math.h>

enum { ROUND_SIDES = 32 };

/* How nearly two lengths must agree, or two axes be square, for the difference to be rounding. */
static const double ROUNDING = 1e-12;

typedef struct drawing {
    tiled_reader *reader;
    tiled_figures *figures;
    tiled_placing placing;
} drawing;

static bool add_figure(const drawing *self, tiled_figure figure) {
    tiled_figures *figures = self->figures;
    tiled_figure *added = arena_allocate(sizeof *added);
    if (!added) {
        return tiled_out_of_memory(self->reader);
    }
    *added = figure;
    *(figures->last ? &figures->last->next : &figures->first) = added;
    figures->last = added;
    figures->count++;
    return true;
}

/* `points` are not yet placed. */
static tiled_figure place_points(const drawing *self, tiled_figure_kind kind, const col_vec *points,
                                 size_t count) {
    col_vec *placed = arena_array(count, sizeof *placed);
    for (size_t i = 0; placed && i < count; i++) {
        placed[i] = tiled_place_point(&self->placing, points[i].x, points[i].y);
    }
    return (tiled_figure){.kind = kind, .points = placed, .point_count = placed ? count : 0};
}

static bool add_convex(const drawing *self, const col_vec *points, size_t count) {
    return add_figure(self, place_points(self, FIGURE_POLYGON, points, count));
}

static double length_of(col_vec vector) {
    return hypot(vector.x, vector.y);
}

static bool keeps_right_angles(const tiled_placing *placing) {
    double slant = placing->across.x * placing->down.x + placing->across.y * placing->down.y;
    return fabs(slant) <= ROUNDING * length_of(placing->across) * length_of(placing->down);
}

/* Whether an ellipse of this size becomes a circle. */
static bool makes_round(const tiled_placing *placing, col_vec size) {
    double width = fabs(size.x) * length_of(placing->across);
    double height = fabs(size.y) * length_of(placing->down);
    return keeps_right_angles(placing) && fabs(width - height) <= ROUNDING * width;
}

static bool add_rectangle(const drawing *self, col_vec size) {
    const tiled_placing *placing = &self->placing;
    if (!keeps_right_angles(placing)) {
        const col_vec corners[] = {{0, 0, 0}, {size.x, 0, 0}, {size.x, size.y, 0}, {0, size.y, 0}};
        return add_convex(self, corners, sizeof corners / sizeof *corners);
    }
    col_vec half = {fabs(size.x) / 2 * length_of(placing->across),
                    fabs(size.y) / 2 * length_of(placing->down), 0};
    tiled_figure figure = {.kind = FIGURE_RECTANGLE,
                           .position = tiled_place_point(placing, size.x / 2, size.y / 2),
                           .half_extents = half};
    if (placing->across.x == 0) {
        figure.half_extents = (col_vec){half.y, half.x, 0};
    } else if (placing->across.y != 0) {
        figure.angle = atan2(placing->across.y, placing->across.x);
    }
    return add_figure(self, figure);
}

/* Corner `number` of the polygon that stands for an ellipse. */
static col_vec round_corner(col_vec centre, col_vec radii, int number) {
    col_vec way = tiled_turn_at(centre, number * 360.0 / ROUND_SIDES).across;
    return (col_vec){centre.x + radii.x * way.x, centre.y + radii.y * way.y, 0};
}

static bool add_ellipse(const drawing *self, col_vec size) {
    col_vec half = {size.x / 2, size.y / 2, 0};
    if (makes_round(&self->placing, size)) {
        tiled_figure circle = {.kind = FIGURE_CIRCLE,
                               .position = tiled_place_point(&self->placing, half.x, half.y),
                               .radius = fabs(half.x) * length_of(self->placing.across)};
        return add_figure(self, circle);
    }
    col_vec corners[ROUND_SIDES];
    for (int i = 0; i < ROUND_SIDES; i++) {
        corners[i] = round_corner(half, half, i);
    }
    return add_convex(self, corners, ROUND_SIDES);
}

static bool add_capsule(const drawing *self, col_vec size) {
    double radius = fmin(fabs(size.x), fabs(size.y)) / 2;
    col_vec radii = {radius, radius, 0};
    col_vec reach = {fabs(size.x) / 2 - radius, fabs(size.y) / 2 - radius, 0};
    const col_vec ends[] = {{size.x / 2 + reach.x, size.y / 2 + reach.y, 0},
                            {size.x / 2 - reach.x, size.y / 2 - reach.y, 0}};
    if (makes_round(&self->placing, radii)) {
        tiled_figure capsule = place_points(self, FIGURE_CAPSULE, ends, 2);
        capsule.radius = radius * length_of(self->placing.across);
        return add_figure(self, capsule);
    }
    col_vec corners[ROUND_SIDES + 2];
    int first = reach.x > 0 ? -ROUND_SIDES / 4 : 0;
    for (int i = 0; i < ROUND_SIDES + 2; i++) {
        int end = i > ROUND_SIDES / 2;
        corners[i] = round_corner(ends[end], radii, first + i - end);
    }
    return add_convex(self, corners, ROUND_SIDES + 2);
}

static bool has_extent(const col_vec *points, size_t count) {
    for (size_t i = 1; i < count; i++) {
        if (points[i].x != points[0].x || points[i].y != points[0].y) {
            return true;
        }
    }
    return false;
}

/* The core judges the very points that the world's document will have. */
static bool add_polygon(const drawing *self, tiled_figure figure) {
    col_shape trial;
    col_status status = col_polygon_create_within(figure.points, figure.point_count,
                                                  &self->reader->budget->work, &trial);
    if (status == COL_CONCAVE) {
        return tiled_leave_out(self->reader, SKIP_CROSSED);
    }
    if (status == COL_OK) {
        col_shape_release(&trial);
    }
    return tiled_check_status(self->reader, status) && add_figure(self, figure);
}

static bool add_outline(const drawing *self, const tiled_object *object) {
    col_vec *points = NULL;
    size_t count = 0;
    if (!tiled_read_outline(self->reader, object, &points, &count)) {
        return false;
    }
    if (!has_extent(points, count)) {
        return tiled_leave_out(self->reader, SKIP_SIZELESS);
    }
    if (object->form == FORM_POLYLINE) {
        return add_figure(self, place_points(self, FIGURE_POLYLINE, points, count));
    }
    tiled_figure polygon = place_points(self, FIGURE_POLYGON, points, count);
    return tiled_is_sound(self->reader) && add_polygon(self, polygon);
}

static bool add_sized_form(const drawing *self, tiled_form form, col_vec size) {
    if (size.x == 0 && size.y == 0) {
        return tiled_leave_out(self->reader, SKIP_SIZELESS);
    }
    if (form == FORM_RECTANGLE || size.x == 0 || size.y == 0) {
        return add_rectangle(self, size);
    }
    return form == FORM_CAPSULE && size.x != size.y ? add_capsule(self, size)
                                                    : add_ellipse(self, size);
}

static drawing within(const drawing *outer, tiled_placing inner) {
    return (drawing){outer->reader, outer->figures, tiled_place_within(&outer->placing, inner)};
}

/* A tile gives only its rectangle here, so one among a tile's own shapes starts no cycle. */
static bool add_form(const drawing *self, const tiled_object *object) {
    switch (object->form) {
    case FORM_POINT:
        return true;
    case FORM_TEXT:
        return tiled_leave_out(self->reader, SKIP_TEXT);
    case FORM_POLYGON:
    case FORM_POLYLINE:
        return add_outline(self, object);
    case FORM_TILE: {
        tiled_tile_frame frame = tiled_frame_of(self->reader, object);
        drawing at_corner = within(self, tiled_turn_at(frame.corner, 0));
        return add_rectangle(&at_corner, frame.size);
    }
    default:
        return add_sized_form(self, object->form, object->size);
    }
}

static bool add_collision_shapes(const drawing *picture, const tiled_tile *tile) {
    tiled_reader *reader = picture->reader;
    reader->place.tileset = tiled_text(tile->tileset, "name");
    reader->place.tile = tile->id;
    const json_t *objects =
        tiled_list(reader, json_object_get(tile->source, "objectgroup"), "objects");
    for (size_t i = 0; i < json_array_size(objects); i++) {
        tiled_object object;
        if (!tiled_read_object(reader, tile->file, json_array_get(objects, i), true, &object)) {
            return false;
        }
        drawing at_object = within(picture, tiled_turn_at(object.position, object.degrees));
        if (!add_form(&at_object, &object)) {
            return false;
        }
    }
    reader->place.tileset = NULL;
    return tiled_is_sound(reader);
}

bool tiled_add_object_figures(tiled_reader *reader, const tiled_object *object,
                              tiled_figures *figures) {
    drawing turned = {reader, figures, tiled_turn_at((col_vec){0}, object->degrees)};
    if (object->form == FORM_TILE) {
        drawing picture = within(&turned, tiled_frame_of(reader, object).picture);
        if (!add_collision_shapes(&picture, &object->tile)) {
            return false;
        }
    }
    return figures->count > 0 || (add_form(&turned, object) && tiled_is_sound(reader));
}

bool tiled_add_cell_figures(tiled_reader *reader, const tiled_tile *tile, tiled_figures *figures) {
    drawing picture = {reader, figures, tiled_picture_in_cell(reader, tile)};
    return add_collision_shapes(&picture, tile);
}
