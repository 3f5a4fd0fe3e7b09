/* What all shapes share: a type, dimensions and a pose. */
#include "api/schema/shape.h"

#include "api/schema/geometry.h"
#include "api/schema/scalar.h"
#include "api/schema/shape_types.h"

static bool has_member(const json_t *object, const char *key) {
    const json_t *member = json_object_get(object, key);
    return member && !json_is_null(member);
}

static int dimensions_by_members(const json_t *json) {
    const json_t *vectors[] = {
        json_array_get(json_object_get(json, "points"), 0),
        json_object_get(json, "min"),
        json_object_get(json, "normal"),
        json_object_get(json, "position"),
    };
    for (size_t i = 0; i < sizeof vectors / sizeof(const json_t *); i++) {
        if (vector_dimensions(vectors[i]) != 0) {
            return vector_dimensions(vectors[i]);
        }
    }
    if (has_member(json, "rotation")) {
        return 3;
    }
    return has_member(json, "angle") ? 2 : 0;
}

int shape_dimensions(const json_t *json) {
    const shape_type *type = find_shape_type(json_string_value(json_object_get(json, "type")));
    int dimensions = type ? type->dimensions : 0;
    const json_t *parts = dimensions == 0 ? json_object_get(json, "shapes") : NULL;
    for (size_t i = 0; dimensions == 0 && i < json_array_size(parts); i++) {
        dimensions = shape_dimensions(json_array_get(parts, i));
    }
    return dimensions != 0 ? dimensions : dimensions_by_members(json);
}

/* Offers the types of these dimensions, or all of them for 0. */
static suggestion suggest_type(const char *typed, int dimensions) {
    suggestion hint = {.typed = typed};
    for (const shape_type *type = shape_types; type->name; type++) {
        if (dimensions == 0 || type->dimensions == 0 || type->dimensions == dimensions) {
            suggestion_offer(&hint, type->name);
        }
    }
    return hint;
}

/* NULL on failure. */
static const shape_type *read_type(field value) {
    const char *name = "";
    if (!read_text(value, &name)) {
        return NULL;
    }
    int dimensions = value.call->dimensions;
    const shape_type *type = find_shape_type(name);
    if (!type) {
        suggestion hint = suggest_type(name, 0);
        refuse(value,
               "is `%.64s`, which is no type of shape. Did you mean `%s`? The types are: %s.", name,
               hint.nearest, hint.known);
    } else if (type->dimensions != 0 && type->dimensions != dimensions) {
        suggestion hint = suggest_type(name, dimensions);
        refuse(value,
               "is `%s`, a %dD shape, but the rest is %dD, and the two do not mix. Use one "
               "of: %s.",
               type->name, type->dimensions, dimensions, hint.known);
        type = NULL;
    }
    return type;
}

static bool read_pose(field value, col_pose *pose) {
    if (!read_vector(optional(&value, "position"), &pose->position)) {
        return false;
    }
    if (value.call->dimensions == 3) {
        return read_rotation(optional(&value, "rotation"), &pose->rotation);
    }
    double angle = 0;
    bool read = read_coordinate(optional(&value, "angle"), &angle);
    pose->rotation = col_quat_from_angle(angle);
    return read;
}

bool read_shape(field value, shape_rules rules, col_shape *shape) {
    static const char *const shared_members[2][5] = {
        {"name", "type", "position", "angle"},
        {"name", "type", "position", "rotation"},
    };
    value.needed = true;
    if (!json_is_object(value.json)) {
        return allow_absence(value, "a shape, which is an object with a `type`");
    }
    int dimensions = value.call->dimensions;
    const char *const *shared = shared_members[dimensions == 3] + (rules.is_part ? 0 : 1);
    const shape_type *type = read_type(needed(&value, "type"));
    if (!type || !check_members(value, type->members, shared) || !type->read(value, rules, shape)) {
        return false;
    }
    if (dimensions == 2) {
        *shape = col_2d(*shape);
    }
    return read_pose(value, &shape->pose) && check_status(value, col_shape_check(shape));
}
