/* Gives each property the kind of value that its type says, whichever syntax it came in. */
#include "api/import/tiled/properties.h"

#include "api/import/tiled/values.h"
#include "api/wire/arena.h"
#include "api/wire/convert.h"
#include "api/wire/json_parser.h"

#include <math.h>

enum { WORK_PER_PROPERTY = 30, BYTES_PER_WORK = 8 };

static const double LARGEST_EXACT_INTEGER = 0x1p53;

static void add_properties(tiled_reader *reader, json_t *values, json_t *properties);
static json_t *value_of(tiled_reader *reader, const json_t *property);

static json_t *list_of(tiled_reader *reader, const json_t *items) {
    json_t *values = json_array();
    for (size_t i = 0; i < json_array_size(items) && tiled_spend(reader, WORK_PER_PROPERTY); i++) {
        json_array_append(values, value_of(reader, json_array_get(items, i)));
    }
    return values;
}

/* A value that does not suit its type stays as it is, so that nothing is lost. */
static json_t *typed(json_t *value, const char *type) {
    if (strcmp(type, "bool") == 0 && json_is_string(value)) {
        const char *text = json_string_value(value);
        return json_boolean(strcmp(text, "true") == 0 || strcmp(text, "1") == 0);
    }
    double number = 0;
    bool is_whole = strcmp(type, "int") == 0 || strcmp(type, "object") == 0;
    if ((!is_whole && strcmp(type, "float") != 0) || !tiled_as_number(value, &number)) {
        return value;
    }
    if (!is_whole || number != floor(number)) {
        return json_real(number);
    }
    return fabs(number) < LARGEST_EXACT_INTEGER ? json_integer((json_int_t)number) : value;
}

/*
 * XML has a class's members and a list's items as children, and text of several lines as content.
 */
static json_t *value_of(tiled_reader *reader, const json_t *property) {
    const char *type = tiled_text(property, "type");
    json_t *value = json_object_get(property, "value");
    if (strcmp(type, "list") == 0) {
        return list_of(reader, json_is_array(value) ? value : json_object_get(property, "items"));
    }
    if (strcmp(type, "class") == 0 && !json_is_object(value)) {
        json_t *members = json_object();
        add_properties(reader, members, json_object_get(property, "properties"));
        return members;
    }
    value = value ? value : json_object_get(property, TILED_TEXT);
    return typed(value ? value : json_string(""), type);
}

/* Old JSON has an object of values, where later files have a list. */
static void add_properties(tiled_reader *reader, json_t *values, json_t *properties) {
    if (json_object_get(properties, TILED_TAG)) {
        properties = json_object_get(properties, "items");
    }
    if (json_is_object(properties) &&
        tiled_spend(reader, json_object_size(properties) * WORK_PER_PROPERTY)) {
        json_object_update(values, properties);
    }
    for (size_t i = 0; i < json_array_size(properties); i++) {
        const json_t *property = json_array_get(properties, i);
        const char *name = tiled_text(property, "name");
        if (!tiled_spend(reader, WORK_PER_PROPERTY + strlen(name) / BYTES_PER_WORK)) {
            return;
        }
        json_object_set_nocheck(values, name, value_of(reader, property));
    }
}

bool tiled_write_description(tiled_reader *reader, value_writer *out, const tiled_object *object) {
    size_t start = out->buffer->size;
    write_text(out, "name", object->name);
    write_text(out, "class", object->class_name);
    arena_mark mark = arena_here();
    json_t *values = json_object();
    add_properties(reader, values, object->tile.properties);
    add_properties(reader, values, json_object_get(object->template, "properties"));
    add_properties(reader, values, json_object_get(object->source, "properties"));
    value_node node;
    if (tiled_is_sound(reader) && json_make_node(values, &node)) {
        write_node(out, "properties", &node, NUMBERS_AS_GIVEN);
    }
    bool is_written = tiled_check_buffer(reader, out->buffer) &&
                      tiled_spend(reader, (out->buffer->size - start) / BYTES_PER_WORK);
    arena_return(mark);
    return is_written;
}
