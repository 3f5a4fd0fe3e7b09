/* What all shapes share: a type, dimensions and a pose. */
#include "api/schema/shape.h"

#include "api/schema/geometry.h"
#include "api/schema/scalar.h"
#include "api/schema/shape_types.h"

static bool has_member(const value_node *object, const char *key) {
    const value_node *member = node_member(object, key);
    return member && !node_is(member, NODE_NULL);
}

static int dimensions_by_members(const value_node *node) {
    const value_node *vectors[] = {
        node_item(node_member(node, "points"), 0),
        node_member(node, "min"),
        node_member(node, "normal"),
        node_member(node, "position"),
    };
    for (size_t i = 0; i < sizeof vectors / sizeof(const value_node *); i++) {
        if (vector_dimensions(vectors[i]) != 0) {
            return vector_dimensions(vectors[i]);
        }
    }
    if (has_member(node, "rotation")) {
        return 3;
    }
    return has_member(node, "angle") ? 2 : 0;
}

int shape_dimensions(const value_node *node) {
    const shape_type *type = find_shape_type(node_text(node_member(node, "type")));
    int dimensions = type ? type->dimensions : 0;
    const value_node *parts = dimensions == 0 ? node_member(node, "shapes") : NULL;
    for (size_t i = 0; dimensions == 0 && i < node_length(parts); i++) {
        dimensions = shape_dimensions(node_item(parts, i));
    }
    return dimensions != 0 ? dimensions : dimensions_by_members(node);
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
    int dimensions = value.reader->dimensions;
    const shape_type *type = find_shape_type(name);
    if (!type) {
        suggestion hint = suggest_type(name, 0);
        refuse(value, "is `%.64s`, which is no type of shape.%s The types are: %s.", name,
               hint.question, hint.known);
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

/* One number, or one for each axis. */
static bool read_factors(field value, col_vec *scale) {
    if (node_is(value.node, NODE_ARRAY) || node_is(value.node, NODE_OBJECT)) {
        return vector_dimensions(value.node) == 3
                   ? read_vector(value, scale)
                   : refuse(value, "must be one number, or three: [x, y, z].");
    }
    double factor = 1;
    bool read = read_coordinate(value, &factor);
    *scale = (col_vec){factor, factor, factor};
    return read;
}

/* The table of types says which may have one. */
static bool apply_scale(field value, col_shape *shape) {
    col_vec scale = {0};
    if (!is_given(value)) {
        return true;
    }
    if (!read_factors(value, &scale)) {
        return false;
    }
    if (scale.x == 0 || scale.y == 0 || scale.z == 0) {
        return refuse(value, "has a zero, which would leave nothing. Give 1 to keep a size.");
    }
    col_shape original = *shape;
    col_status status = col_scaled_create(&original, scale, shape);
    if (status == COL_INVALID) {
        return refuse(value, "takes the shape beyond %g from its origin. Give smaller factors.",
                      COL_MAX_COORDINATE);
    }
    return check_status(value, status) && reader_own_shape(value.reader, shape);
}

static bool read_pose(field value, col_pose *pose) {
    if (!read_vector(optional(&value, "position"), &pose->position)) {
        return false;
    }
    if (value.reader->dimensions == 3) {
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
    if (!node_is(value.node, NODE_OBJECT)) {
        return allow_absence(value, "a shape, which is an object with a `type`");
    }
    int dimensions = value.reader->dimensions;
    const char *const *shared = shared_members[dimensions == 3] + (rules.is_part ? 0 : 1);
    const shape_type *type = read_type(needed(&value, "type"));
    if (!type || !check_members(value, type->members, shared) || !type->read(value, rules, shape) ||
        !apply_scale(optional(&value, "scale"), shape)) {
        return false;
    }
    if (dimensions == 2) {
        *shape = col_2d(*shape);
    }
    return read_pose(value, &shape->pose) && check_status(value, col_shape_check(shape));
}
