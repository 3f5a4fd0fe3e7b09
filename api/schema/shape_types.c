/* One small reader and one row for each type of shape. */
#include "api/schema/shape_types.h"

#include "api/schema/geometry.h"
#include "api/schema/scalar.h"

#include <strings.h>

/* The core does not count the work of building a hull, most of which finds its inner points. */
enum { WORK_PER_HULL_POINT = 32 };

static const col_vec zero;

static bool read_points(field shape, size_t wanted, col_vec *points) {
    field list = needed(&shape, "points");
    size_t count = 0;
    if (!read_array(list, SIZE_MAX, &count)) {
        return false;
    }
    if (count != wanted) {
        return refuse(list, "has %zu items. Give exactly %zu points.", count, wanted);
    }
    for (size_t i = 0; i < count; i++) {
        if (!read_vector(item_at(&list, i), &points[i])) {
            return false;
        }
    }
    return true;
}

static bool read_point(field value, shape_rules rules, col_shape *shape) {
    (void)value;
    (void)rules;
    *shape = col_point(zero);
    return true;
}

static bool read_sphere(field value, shape_rules rules, col_shape *shape) {
    (void)rules;
    *shape = col_sphere(0);
    return read_magnitude(needed(&value, "radius"), &shape->radius);
}

static bool read_box(field value, shape_rules rules, col_shape *shape) {
    (void)rules;
    *shape = col_box(zero);
    return read_extents(needed(&value, "half_extents"), value.reader->dimensions,
                        &shape->as.half_extents);
}

static bool read_obb(field value, shape_rules rules, col_shape *shape) {
    bool read = read_box(value, rules, shape);
    shape->type = COL_OBB;
    return read;
}

static bool read_aabb(field value, shape_rules rules, col_shape *shape) {
    (void)rules;
    col_vec min = zero;
    col_vec max = zero;
    if (!read_vector(needed(&value, "min"), &min) || !read_vector(needed(&value, "max"), &max)) {
        return false;
    }
    if (min.x > max.x || min.y > max.y || min.z > max.z) {
        return refuse(needed(&value, "min"),
                      "is above `max` on some axis. Put the lesser value of each axis in `min`.");
    }
    *shape = col_aabb(min, max);
    return true;
}

static bool read_capsule_height(field value, col_shape *shape) {
    double height = 0;
    if (!read_magnitude(value, &height)) {
        return false;
    }
    if (height < 2 * shape->radius) {
        return refuse(value, "is %g, but it runs from tip to tip. Give at least twice the radius.",
                      height);
    }
    shape->as.points[1].y = height / 2 - shape->radius;
    shape->as.points[0].y = shape->radius - height / 2;
    return true;
}

static bool read_capsule(field value, shape_rules rules, col_shape *shape) {
    (void)rules;
    field points = optional(&value, "points");
    field height = optional(&value, "height");
    *shape = col_capsule(zero, zero, 0);
    if (!read_magnitude(needed(&value, "radius"), &shape->radius) ||
        !check_not_both(points, height)) {
        return false;
    }
    if (!is_given(points) && !is_given(height)) {
        return refuse(height, "is missing. Give a capsule its `height`, or two `points`.");
    }
    return is_given(points) ? read_points(value, 2, shape->as.points)
                            : read_capsule_height(height, shape);
}

static bool read_lozenge(field value, shape_rules rules, col_shape *shape) {
    (void)rules;
    *shape = col_lozenge(0, 0, 0);
    return read_extents(needed(&value, "half_extents"), 2, &shape->as.half_extents) &&
           read_magnitude(needed(&value, "radius"), &shape->radius);
}

static bool read_cylinder(field value, shape_rules rules, col_shape *shape) {
    (void)rules;
    *shape = col_cylinder(0, 0);
    return read_magnitude(needed(&value, "radius"), &shape->as.round.radius) &&
           read_magnitude(needed(&value, "height"), &shape->as.round.height);
}

static bool read_cone(field value, shape_rules rules, col_shape *shape) {
    bool read = read_cylinder(value, rules, shape);
    shape->type = COL_CONE;
    return read;
}

static bool read_segment(field value, shape_rules rules, col_shape *shape) {
    (void)rules;
    *shape = col_segment(zero, zero);
    return read_points(value, 2, shape->as.points);
}

static bool read_line(field value, shape_rules rules, col_shape *shape) {
    if (!rules.allow_line) {
        return refuse(needed(&value, "type"),
                      "is `line`, which is endless and serves only in "
                      "`collide` and `intersect` of a pair. Use a `segment`.");
    }
    *shape = col_line(zero, zero);
    return read_points(value, 2, shape->as.points);
}

static bool read_triangle(field value, shape_rules rules, col_shape *shape) {
    (void)rules;
    *shape = col_triangle(zero, zero, zero);
    return read_points(value, 3, shape->as.points);
}

static bool read_hull(field value, shape_rules rules, col_shape *shape) {
    (void)rules;
    schema_reader *reader = value.reader;
    field list = needed(&value, "points");
    col_vec *points = NULL;
    size_t count = 0;
    if (!read_vectors(list, reader->budget->limits->hull_points, &points, &count) ||
        !budget_spend(reader->budget, count * WORK_PER_HULL_POINT)) {
        return false;
    }
    if (count == 0) {
        return refuse(list, "is empty. Give at least one point.");
    }
    return check_status(list, col_hull_create(points, count, shape)) &&
           reader_own_shape(reader, shape);
}

static bool read_halfspace(field value, shape_rules rules, col_shape *shape) {
    (void)rules;
    col_vec normal = zero;
    double offset = 0;
    if (!read_direction(needed(&value, "normal"), &normal) ||
        !read_coordinate(optional(&value, "offset"), &offset)) {
        return false;
    }
    *shape = col_halfspace(normal, offset);
    return true;
}

const shape_type shape_types[] = {
    {"sphere", 3, read_sphere, {"radius"}},
    {"box", 3, read_box, {"half_extents"}},
    {"capsule", 0, read_capsule, {"radius", "height", "points"}},
    {"circle", 2, read_sphere, {"radius"}},
    {"rectangle", 2, read_box, {"half_extents"}},
    {"point", 0, read_point, {NULL}},
    {"obb", 3, read_obb, {"half_extents"}},
    {"aabb", 0, read_aabb, {"min", "max"}},
    {"lozenge", 3, read_lozenge, {"half_extents", "radius"}},
    {"cylinder", 3, read_cylinder, {"radius", "height"}},
    {"cone", 3, read_cone, {"radius", "height"}},
    {"segment", 0, read_segment, {"points"}},
    {"line", 2, read_line, {"points"}},
    {"triangle", 0, read_triangle, {"points"}},
    {"hull", 3, read_hull, {"points", "scale"}},
    {"polygon", 2, read_polygon, {"points"}},
    {"polyline", 2, read_polyline, {"points"}},
    {"tiles", 2, read_tiles, {"cells", "size"}},
    {"halfspace", 0, read_halfspace, {"normal", "offset"}},
    {"mesh", 3, read_mesh_shape, {"mesh", "vertices", "triangles", "scale"}},
    {"heightfield", 3, read_heightfield_shape, {"heights", "spacing", "scale"}},
    {"compound", 0, read_compound, {"shapes", "copies"}},
    {NULL, 0, NULL, {NULL}},
};

const shape_type *find_shape_type(const char *name) {
    for (const shape_type *type = shape_types; name && type->name; type++) {
        if (strcasecmp(type->name, name) == 0) {
            return type;
        }
    }
    return NULL;
}
