/* Vectors and quaternions come as arrays, or as objects with x, y, z and w. */
#include "api/schema/geometry.h"

#include "api/schema/scalar.h"
#include "api/wire/arena.h"

#include <math.h>

typedef bool number_reader(field value, double *result);

/* Both tables go by the count of components. */
static const char *const axes[5][5] = {
    [2] = {"x", "y"},
    [3] = {"x", "y", "z"},
    [4] = {"x", "y", "z", "w"},
};
static const char *const forms[5] = {
    [2] = "[x, y]",
    [3] = "[x, y, z]",
    [4] = "a quaternion [x, y, z, w]",
};

int vector_dimensions(const value_node *node) {
    if (node_is(node, NODE_OBJECT)) {
        const value_node *z = node_member(node, "z");
        return z && !node_is(z, NODE_NULL) ? 3 : 2;
    }
    size_t size = node_length(node);
    return size == 2 || size == 3 ? (int)size : 0;
}

static bool check_form(field value, int count) {
    int found = vector_dimensions(value.node);
    if (count == value.reader->dimensions && found != 0 && found != count &&
        (node_is(value.node, NODE_ARRAY) || node_member_count(value.node) == (size_t)found)) {
        return refuse(value, "is %dD, but the rest is %dD. Give %s: 2D and 3D do not mix.", found,
                      count, forms[count]);
    }
    if (node_is(value.node, NODE_OBJECT)) {
        return check_members(value, axes[count], NULL);
    }
    if (!node_is(value.node, NODE_ARRAY)) {
        return allow_absence(value, forms[count]);
    }
    if (node_length(value.node) != (size_t)count) {
        return refuse(value, "needs %d numbers, and has %zu. Give %s.", count,
                      node_length(value.node), forms[count]);
    }
    return true;
}

/* The usual vector, which every reader of a number would take as it is. */
static bool take_plain_components(const value_node *node, int count, double least,
                                  double *components) {
    bool is_plain = node_length(node) == (size_t)count;
    for (int i = 0; is_plain && i < count; i++) {
        const value_node *item = &node->items[i];
        double whole = item->kind == NODE_INTEGER ? (double)item->integer : NAN;
        components[i] = item->kind == NODE_REAL ? item->real : whole;
        is_plain = components[i] >= least && components[i] <= COL_MAX_COORDINATE;
    }
    return is_plain;
}

/* `value` is given. */
static bool read_components(field value, int count, number_reader *read, double *components) {
    if (!check_form(value, count)) {
        return false;
    }
    for (int i = 0; i < count; i++) {
        field component = node_is(value.node, NODE_ARRAY) ? item_at(&value, (size_t)i)
                                                          : needed(&value, axes[count][i]);
        if (!read(component, &components[i])) {
            return false;
        }
    }
    return true;
}

static bool read_vector_with(field value, int count, number_reader *read, col_vec *result) {
    if (!is_given(value)) {
        return allow_absence(value, forms[count]);
    }
    double components[3] = {0};
    double least = read == read_magnitude ? 0 : -COL_MAX_COORDINATE;
    if (!take_plain_components(value.node, count, least, components) &&
        !read_components(value, count, read, components)) {
        return false;
    }
    *result = (col_vec){components[0], components[1], components[2]};
    return true;
}

bool read_vector(field value, col_vec *result) {
    return read_vector_with(value, value.reader->dimensions, read_coordinate, result);
}

bool read_extents(field value, int count, col_vec *result) {
    return read_vector_with(value, count, read_magnitude, result);
}

bool read_direction(field value, col_vec *result) {
    if (!read_vector_with(value, value.reader->dimensions, read_number, result)) {
        return false;
    }
    if (is_given(value) && result->x == 0 && result->y == 0 && result->z == 0) {
        return refuse(value, "has no length, so it points nowhere. Give any vector but zero.");
    }
    return true;
}

bool read_rotation(field value, col_quat *result) {
    if (!is_given(value)) {
        return allow_absence(value, forms[4]);
    }
    double components[4] = {0};
    if (!read_components(value, 4, read_number, components)) {
        return false;
    }
    *result = (col_quat){components[0], components[1], components[2], components[3]};
    return col_quat_normalize(result) == COL_OK ||
           refuse(value, "has no length. For no rotation, give [0, 0, 0, 1] or leave it out.");
}

bool read_vectors(field value, size_t limit, col_vec **vectors, size_t *count) {
    if (!read_array(value, limit, count)) {
        return false;
    }
    *vectors = arena_array(*count, sizeof **vectors);
    if (!*vectors) {
        return budget_out_of_memory(budget_of(value));
    }
    for (size_t i = 0; i < *count; i++) {
        if (!read_vector(item_at(&value, i), &(*vectors)[i])) {
            return false;
        }
    }
    return true;
}

static bool read_ray_end(field to, col_ray *ray) {
    col_vec end = {0};
    if (!read_vector(to, &end)) {
        return false;
    }
    col_vec span = {end.x - ray->origin.x, end.y - ray->origin.y, end.z - ray->origin.z};
    ray->direction = span;
    ray->max_distance = sqrt(span.x * span.x + span.y * span.y + span.z * span.z);
    return col_vec_normalize(&ray->direction) == COL_OK ||
           refuse(to, "is the same as `origin`, so the ray has no direction. Give another point.");
}

bool read_ray(field object, col_ray *ray) {
    field to = optional(&object, "to");
    field direction = needed(&object, "direction");
    field max_distance = optional(&object, "max_distance");
    ray->max_distance = INFINITY;
    if (!read_vector(needed(&object, "origin"), &ray->origin)) {
        return false;
    }
    if (is_given(to)) {
        return check_not_both(direction, to) && check_not_both(to, max_distance) &&
               read_ray_end(to, ray);
    }
    return read_direction(direction, &ray->direction) &&
           check_status(direction, col_vec_normalize(&ray->direction)) &&
           read_magnitude(max_distance, &ray->max_distance);
}

bool check_3d_only(field value) {
    return value.reader->dimensions == 3 || !is_given(value) ||
           refuse(value, "is for 3D only: in 2D, `intersect` gives the common region as the "
                         "shapes stand. Leave it out, or use `sweep`.");
}

bool read_timing(field object, col_approach *approach) {
    field dt = optional(&object, "dt");
    field max_backtrack = optional(&object, "max_backtrack");
    return check_3d_only(dt) && check_3d_only(max_backtrack) && read_magnitude(dt, &approach->dt) &&
           read_magnitude(max_backtrack, &approach->max_backtrack);
}
