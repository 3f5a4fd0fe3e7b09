/* Builds and applies affine transforms, with arithmetic alone so that every CPU agrees. */
#include "api/import/gltf/transform.h"

#include "api/import/vector.h"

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
