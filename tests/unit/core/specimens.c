/* Seeded random shapes. */
#include "tests/unit/core/specimens.h"

#include "core/math/pose.h"
#include "core/shape/polygon.h"

#include <stdlib.h>
#include <string.h>

const col_shape_type BOUNDED_TYPES[BOUNDED_TYPE_COUNT] = {
    COL_POINT,   COL_SPHERE,   COL_BOX,  COL_AABB,     COL_CAPSULE, COL_LOZENGE,
    COL_SEGMENT, COL_TRIANGLE, COL_HULL, COL_CYLINDER, COL_CONE};

int property_rounds(int rounds) {
    const char *factor = getenv("PROPERTY_ROUNDS");
    return factor ? rounds * (int)strtol(factor, NULL, 10) : rounds;
}

col_vec any_vector(int dimensions, double size) {
    double x = random_between(-size, size);
    double y = random_between(-size, size);
    return vec(x, y, dimensions == 3 ? random_between(-size, size) : 0);
}

col_vec any_direction(int dimensions) {
    return vec_unit(any_vector(dimensions, 1));
}

static col_quat rotation_about(col_vec axis, double w, int dimensions) {
    col_quat rotation = {axis.x, axis.y, axis.z, w};
    if (dimensions == 2) {
        rotation = (col_quat){0, 0, axis.x, w};
    }
    return col_quat_normalize(&rotation) == COL_OK ? rotation : quat_identity();
}

col_quat any_rotation(int dimensions) {
    col_vec axis = any_vector(3, 1);
    return rotation_about(axis, random_between(-1, 1), dimensions);
}

col_pose any_pose(int dimensions, double size) {
    col_vec position = any_vector(dimensions, size);
    return (col_pose){position, any_rotation(dimensions)};
}

col_vec vector_in(setting kind, int dimensions, double size) {
    col_vec drawn = any_vector(dimensions, size * 1.5);
    if (kind == ON_GRID || kind == NEARLY_PARALLEL) {
        return vec(round(drawn.x), round(drawn.y), round(drawn.z));
    }
    return drawn;
}

static col_quat rotation_in(setting kind, int dimensions) {
    static const col_quat TURNS[] = {{0, 0, 0, 1}, {1, 0, 0, 1}, {1, 0, 0, 0}, {1, 1, 1, 1}};
    if (kind == GENERIC || kind == HUGE_OR_TINY) {
        return any_rotation(dimensions);
    }
    col_quat turn = TURNS[random_whole(0, 3)];
    turn = rotation_about(vec(turn.x, turn.y, turn.z), turn.w, dimensions);
    double hair = kind == NEARLY_PARALLEL ? pow(10, random_between(-15, -3)) : 0;
    return quat_multiply(rotation_about(any_vector(3, hair), 1, dimensions), turn);
}

static void set_box_corners(specimen *made, col_vec min, col_vec max) {
    made->count = 8;
    for (int i = 0; i < 8; i++) {
        made->points[i] = vec(i & 1 ? max.x : min.x, i & 2 ? max.y : min.y, i & 4 ? max.z : min.z);
    }
}

static col_shape hull_of(const specimen *made, int dimensions) {
    col_shape hull;
    col_vec points[MAX_SPECIMEN_POINTS];
    col_vec corners[MAX_SPECIMEN_POINTS + 1];
    size_t count = (size_t)made->count;
    memcpy(points, made->points, sizeof points);
    assert_int_equal(dimensions == 3 ? col_hull_create(points, count, &hull)
                                     : col_polygon_create(
                                           corners, polygon_corners(points, count, corners), &hull),
                     COL_OK);
    return hull;
}

static col_shape shape_on_points(col_shape_type type, specimen *made, double radius,
                                 int dimensions) {
    col_vec first = made->points[0];
    col_vec second = made->points[1];
    col_vec half = type == COL_LOZENGE ? vec(fabs(first.x), fabs(first.y), 0) : vec_abs(first);
    switch (type) {
    case COL_POINT:
    case COL_SPHERE:
        made->count = 1;
        made->points[0] = vec_all(0);
        return type == COL_POINT ? col_point(vec_all(0)) : col_sphere(radius);
    case COL_BOX:
    case COL_LOZENGE:
        set_box_corners(made, vec_negate(half), half);
        return type == COL_BOX ? col_box(half) : col_lozenge(half.x, half.y, radius);
    case COL_AABB:
        set_box_corners(made, vec_min(first, second), vec_max(first, second));
        return col_aabb(vec_min(first, second), vec_max(first, second));
    case COL_CAPSULE:
    case COL_SEGMENT:
        made->count = 2;
        return type == COL_SEGMENT ? col_segment(first, second)
                                   : col_capsule(first, second, radius);
    case COL_TRIANGLE:
        made->count = 3;
        return col_triangle(first, second, made->points[2]);
    case COL_CYLINDER:
    case COL_CONE:
        made->count = 2;
        made->points[0] = vec(half.x, -half.y, 0);
        made->points[1] = vec(type == COL_CONE ? 0 : half.x, half.y, 0);
        return type == COL_CONE ? col_cone(half.x, 2 * half.y) : col_cylinder(half.x, 2 * half.y);
    default:
        made->count = random_whole(1, MAX_SPECIMEN_POINTS);
        return hull_of(made, dimensions);
    }
}

specimen specimen_of(col_shape_type type, setting kind, int dimensions) {
    specimen made;
    double size = kind == HUGE_OR_TINY ? pow(10, random_between(-3, 3)) : 1;
    for (int i = 0; i < MAX_SPECIMEN_POINTS; i++) {
        made.points[i] = vector_in(kind, dimensions, size);
    }
    double radius = fabs(vector_in(kind, 2, size).x) / 2;
    type = (type == COL_LOZENGE || type_is_curved(type)) && dimensions == 2 ? COL_CAPSULE : type;
    made.shape = shape_on_points(type, &made, radius, dimensions);
    made.shape.dimensions = dimensions;
    made.shape.pose.position = vec_scale(vector_in(kind, dimensions, 2), 0.5);
    made.shape.pose.rotation = rotation_in(kind, dimensions);
    assert_int_equal(col_shape_check(&made.shape), COL_OK);
    return made;
}

specimen any_specimen(setting kind, int dimensions) {
    return specimen_of(BOUNDED_TYPES[random_whole(0, BOUNDED_TYPE_COUNT - 1)], kind, dimensions);
}

col_shape any_mesh(size_t triangle_count, double size) {
    col_vec *vertices = test_malloc(3 * triangle_count * sizeof *vertices);
    uint32_t *indices = test_malloc(3 * triangle_count * sizeof *indices);
    for (uint32_t i = 0; i < 3 * triangle_count; i++) {
        vertices[i] = i % 3 ? vec_add(vertices[i - 1], any_vector(3, 1)) : any_vector(3, size);
        indices[i] = i;
    }
    col_shape mesh;
    assert_int_equal(
        col_mesh_create(vertices, 3 * triangle_count, indices, triangle_count, NULL, &mesh),
        COL_OK);
    test_free(vertices);
    test_free(indices);
    return mesh;
}

void print_specimen(const char *name, const specimen *shown) {
    const col_pose *pose = &shown->shape.pose;
    print_message("%s: type %d in %dD, radius %.17g, at (%.17g, %.17g, %.17g)\n", name,
                  shown->shape.type, shown->shape.dimensions, shown->shape.radius, pose->position.x,
                  pose->position.y, pose->position.z);
    print_message("  turned (%.17g, %.17g, %.17g, %.17g)\n", pose->rotation.x, pose->rotation.y,
                  pose->rotation.z, pose->rotation.w);
    for (int i = 0; i < shown->count; i++) {
        col_vec point = shown->points[i];
        print_message("  (%.17g, %.17g, %.17g)\n", point.x, point.y, point.z);
    }
}
