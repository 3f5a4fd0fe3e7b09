/* Reads typed values out of JSON, and points to the bad ones. */
#include "api/import/place.h"

#include <math.h>
#include <stdint.h>

static json_t *unless_null(json_t *value) {
    return json_is_null(value) ? NULL : value;
}

mesh_place mesh_place_member(const mesh_place *object, const char *name) {
    return (mesh_place){unless_null(json_object_get(object->value, name)),
                        {&object->step, name, 0}};
}

mesh_place mesh_place_item(const mesh_place *array, size_t index) {
    return (mesh_place){unless_null(json_array_get(array->value, index)),
                        {&array->step, NULL, index}};
}

size_t mesh_place_length(const mesh_place *array) {
    return json_array_size(array->value);
}

bool mesh_place_blame(mesh_builder *builder, const mesh_place *place) {
    if (builder->status == MESH_FILE_INVALID) {
        pointer_write(&place->step, builder->file->pointer, sizeof builder->file->pointer);
    }
    return false;
}

bool mesh_place_fail(mesh_builder *builder, const mesh_place *place, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    mesh_fail_with(builder, MESH_FILE_INVALID, format, arguments);
    va_end(arguments);
    return mesh_place_blame(builder, place);
}

static const char *fault_of(const mesh_place *place) {
    return place->value == NULL ? "A value is missing" : "A value is of the wrong kind";
}

bool mesh_place_number(mesh_builder *builder, const mesh_place *place, double *number) {
    *number = json_number_value(place->value);
    return json_is_number(place->value) ||
           mesh_place_fail(builder, place, "%s: it must be a number, without quotes.",
                           fault_of(place));
}

bool mesh_place_numbers(mesh_builder *builder, const mesh_place *place, size_t count,
                        double *numbers) {
    if (mesh_place_length(place) != count) {
        return mesh_place_fail(builder, place, "%s: it must be an array of %zu numbers.",
                               fault_of(place), count);
    }
    for (size_t i = 0; i < count; i++) {
        mesh_place item = mesh_place_item(place, i);
        if (!mesh_place_number(builder, &item, &numbers[i])) {
            return false;
        }
    }
    return true;
}

bool mesh_place_whole(mesh_builder *builder, const mesh_place *place, size_t *number) {
    double value = json_number_value(place->value);
    if (!json_is_number(place->value) || value < 0 || value > UINT32_MAX || value != floor(value)) {
        return mesh_place_fail(builder, place, "%s: it must be a whole number from 0 to %u.",
                               fault_of(place), UINT32_MAX);
    }
    *number = (size_t)value;
    return true;
}
