/* Builds and applies affine transforms, with arithmetic alone so that every CPU agrees. */
#include "api/import/gltf/transform.h"

#include "api/import/vector.h"

#include <math.h>

gltf_transform gltf_identity(void) {
    return (gltf_transform){{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {0, 0, 0}};
}

gltf_parts gltf_identity_parts(void) {
    return (gltf_parts){.rotation = {0, 0, 0, 1}, .scale = {1, 1, 1}};
}

gltf_transform gltf_from_parts(const gltf_parts *parts) {
    double x = parts->rotation[0];
    double y = parts->rotation[1];
    double z = parts->rotation[2];
    double w = parts->rotation[3];
    /* Dividing by the squared length makes up for a quaternion that was rounded or quantized. */
    double length_squared = x * x + y * y + z * z + w * w;
    double s = length_squared == 0 ? 0 : 2 / length_squared;
    col_vec x_axis = {1 - s * (y * y + z * z), s * (x * y + z * w), s * (x * z - y * w)};
    col_vec y_axis = {s * (x * y - z * w), 1 - s * (x * x + z * z), s * (y * z + x * w)};
    col_vec z_axis = {s * (x * z + y * w), s * (y * z - x * w), 1 - s * (x * x + y * y)};
    return (gltf_transform){mesh_scaled(parts->scale[0], x_axis),
                            mesh_scaled(parts->scale[1], y_axis),
                            mesh_scaled(parts->scale[2], z_axis),
                            {parts->translation[0], parts->translation[1], parts->translation[2]}};
}

gltf_transform gltf_from_matrix(const double matrix[16]) {
    return (gltf_transform){{matrix[0], matrix[1], matrix[2]},
                            {matrix[4], matrix[5], matrix[6]},
                            {matrix[8], matrix[9], matrix[10]},
                            {matrix[12], matrix[13], matrix[14]}};
}

static col_vec apply_to_direction(const gltf_transform *transform, col_vec direction) {
    col_vec sum = mesh_scaled(direction.x, transform->x);
    sum = mesh_add_scaled(sum, direction.y, transform->y);
    return mesh_add_scaled(sum, direction.z, transform->z);
}

col_vec gltf_apply(const gltf_transform *transform, col_vec point) {
    return mesh_add_scaled(transform->origin, 1, apply_to_direction(transform, point));
}

gltf_transform gltf_compose(const gltf_transform *outer, const gltf_transform *inner) {
    return (gltf_transform){apply_to_direction(outer, inner->x),
                            apply_to_direction(outer, inner->y),
                            apply_to_direction(outer, inner->z), gltf_apply(outer, inner->origin)};
}

bool gltf_mirrors(const gltf_transform *transform) {
    return mesh_dot(mesh_cross(transform->x, transform->y), transform->z) < 0;
}

static double length_of(col_vec vector) {
    return sqrt(mesh_dot(vector, vector));
}

/* The first that has a length, as a unit vector; or else `otherwise`. */
static col_vec first_direction(col_vec first, col_vec second, col_vec otherwise) {
    if (col_vec_normalize(&first) == COL_OK) {
        return first;
    }
    return col_vec_normalize(&second) == COL_OK ? second : otherwise;
}

/*
 * Each row is the quaternion times four of one of its own members. The largest is the most exact.
 */
static col_quat rotation_of(col_vec x, col_vec y, col_vec z) {
    const col_quat multiples[4] = {{y.z - z.y, z.x - x.z, x.y - y.x, 1 + x.x + y.y + z.z},
                                   {1 + x.x - y.y - z.z, x.y + y.x, z.x + x.z, y.z - z.y},
                                   {x.y + y.x, 1 - x.x + y.y - z.z, y.z + z.y, z.x - x.z},
                                   {z.x + x.z, y.z + z.y, 1 - x.x - y.y + z.z, x.y - y.x}};
    const double squares[4] = {multiples[0].w, multiples[1].x, multiples[2].y, multiples[3].z};
    size_t largest = 0;
    for (size_t i = 1; i < 4; i++) {
        largest = squares[i] > squares[largest] ? i : largest;
    }
    col_quat rotation = multiples[largest];
    return col_quat_normalize(&rotation) == COL_OK ? rotation : (col_quat){.w = 1};
}

void gltf_take_apart(const gltf_transform *transform, col_pose *pose, col_vec *scale) {
    double sign = gltf_mirrors(transform) ? -1 : 1;
    *scale =
        (col_vec){sign * length_of(transform->x), length_of(transform->y), length_of(transform->z)};
    /* An axis that is scaled to nothing follows from the others. */
    col_vec rest = mesh_add_scaled(transform->y, 1, transform->z);
    col_vec any_x = first_direction(mesh_cross(rest, (col_vec){0, 0, 1}),
                                    mesh_cross((col_vec){0, 1, 0}, rest), (col_vec){1, 0, 0});
    col_vec x = first_direction(mesh_scaled(sign, transform->x),
                                mesh_cross(transform->y, transform->z), any_x);
    col_vec given_z = mesh_cross(mesh_cross(x, transform->z), x);
    col_vec any_z =
        first_direction(mesh_cross(x, (col_vec){0, 1, 0}), (col_vec){0}, (col_vec){0, 0, 1});
    col_vec z = first_direction(mesh_cross(x, transform->y), given_z, any_z);
    *pose = (col_pose){transform->origin, rotation_of(x, mesh_cross(z, x), z)};
}
