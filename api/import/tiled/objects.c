/* What an object leaves out is its template's. A template's own `template` means nothing. */
#include "api/import/tiled/objects.h"

#include "api/import/decimal.h"
#include "api/import/tiled/values.h"
#include "api/wire/arena.h"

#include <math.h>

enum { WORK_PER_OBJECT = 60, WORK_PER_POINT = 10 };

static const char *const form_keys[FORM_RECTANGLE] = {"ellipse", "capsule",  "point",
                                                      "polygon", "polyline", "text"};

/* Whether it names a form, which a rectangle does not. */
static bool read_form(const json_t *source, tiled_object *object) {
    for (tiled_form form = 0; form < FORM_RECTANGLE; form++) {
        const json_t *mark = json_object_get(source, form_keys[form]);
        if (json_is_true(mark) || json_is_object(mark) || json_is_array(mark)) {
            object->form = form;
            object->outline = mark;
            return true;
        }
    }
    return false;
}

/* A gid counts in the tilesets of the file in which it stands. */
static bool read_tile(tiled_reader *reader, tiled_file *file, const json_t *source, bool is_needed,
                      tiled_object *object) {
    uint32_t gid = tiled_id(reader, source, "gid");
    if ((gid & TILED_TILE_BITS) == 0) {
        return false;
    }
    object->form = FORM_TILE;
    tiled_find_tile(reader, file, gid, is_needed, &object->tile);
    object->lacks_file = object->lacks_file || !object->tile.tileset;
    return true;
}

static const char *either(const char *text, const char *fallback) {
    return *text ? text : fallback;
}

/* Tiled 1.9 alone wrote `class`. */
static const char *class_of(const json_t *source) {
    return either(tiled_text(source, "type"), tiled_text(source, "class"));
}

static double read_side(tiled_reader *reader, const tiled_object *object, const char *key) {
    double side = tiled_number(reader, object->source, key, 0);
    return side != 0 ? side : tiled_number(reader, object->template, key, 0);
}

static void read_members(tiled_reader *reader, tiled_object *object) {
    const json_t *source = object->source;
    const json_t *template = object->template;
    object->name = either(tiled_text(source, "name"), tiled_text(template, "name"));
    object->class_name =
        either(class_of(source), either(class_of(template), class_of(object->tile.source)));
    object->position = tiled_vector(reader, source, "x", "y");
    object->size.x = read_side(reader, object, "width");
    object->size.y = read_side(reader, object, "height");
    object->degrees =
        tiled_number(reader, source, "rotation", tiled_number(reader, template, "rotation", 0));
}

bool tiled_read_object(tiled_reader *reader, tiled_file *file, const json_t *source, bool is_needed,
                       tiled_object *object) {
    *object = (tiled_object){.source = source, .form = FORM_RECTANGLE};
    if (!json_is_object(source)) {
        return tiled_fail(reader, PROBLEM_INVALID,
                          "`objects` holds something that is no object." TILED_SAVE_AGAIN);
    }
    const char *path = tiled_text(source, "template");
    tiled_file *template_file = NULL;
    if (*path) {
        template_file = tiled_follow_link(reader, (tiled_link){"template", file, path, is_needed});
        object->lacks_file = !template_file;
    }
    if (template_file) {
        object->template = json_object_get(template_file->root, "object");
    }
    bool has_own_form =
        read_tile(reader, file, source, is_needed, object) || read_form(source, object);
    if (!has_own_form && !read_tile(reader, template_file, object->template, is_needed, object)) {
        read_form(object->template, object);
    }
    read_members(reader, object);
    return tiled_spend(reader, WORK_PER_OBJECT);
}

/* Moves `text` past the number, which one of `ends` or the text's end follows. */
static bool take_coordinate(const char **text, const char *ends, double *coordinate) {
    const char *start = *text;
    size_t size = strcspn(start, ends);
    *text += size + strspn(start + size, ends);
    return size > 0 && mesh_parse_decimal(start, size, coordinate) &&
           fabs(*coordinate) <= COL_MAX_COORDINATE;
}

/* XML has "x,y x,y". */
static bool read_spelled_points(tiled_reader *reader, const char *text, col_vec *points,
                                size_t count) {
    text += strspn(text, " ");
    bool is_read = true;
    for (size_t i = 0; is_read && i < count; i++) {
        points[i] = (col_vec){0};
        is_read =
            take_coordinate(&text, ",", &points[i].x) && take_coordinate(&text, " ", &points[i].y);
    }
    return (is_read && *text == '\0') ||
           tiled_fail(reader, PROBLEM_INVALID,
                      "`points` is not a list of numbers such as \"0,0 16,0 16,8\". Correct it, or "
                      "draw the shape again.");
}

static size_t count_commas(const char *text) {
    size_t count = 0;
    for (const char *comma = strchr(text, ','); comma; comma = strchr(comma + 1, ',')) {
        count++;
    }
    return count;
}

bool tiled_read_outline(tiled_reader *reader, const tiled_object *object, col_vec **points,
                        size_t *count) {
    const json_t *outline = object->outline;
    const char *spelled = tiled_text(outline, "points");
    *count = json_is_array(outline) ? json_array_size(outline) : count_commas(spelled);
    *points = arena_array(*count, sizeof **points);
    if (!tiled_spend(reader, *count * WORK_PER_POINT + strlen(spelled)) || !*points) {
        return false;
    }
    if (!json_is_array(outline)) {
        return read_spelled_points(reader, spelled, *points, *count);
    }
    for (size_t i = 0; i < *count; i++) {
        (*points)[i] = tiled_vector(reader, json_array_get(outline, i), "x", "y");
    }
    return tiled_is_sound(reader);
}
