/* Affine transforms, as glTF's nodes, instances and joints have them. */
#ifndef API_IMPORT_GLTF_TRANSFORM_H
#define API_IMPORT_GLTF_TRANSFORM_H

#include "collide.h"

/* Where the three axes and the origin go. */
typedef struct gltf_transform {
    col_vec x, y, z, origin;
} gltf_transform;

/* Applied as scale, then rotation (x, y, z, w), then translation. */
typedef struct gltf_parts {
    double translation[3];
    double rotation[4];
    double scale[3];
} gltf_parts;

gltf_transform gltf_identity(void);
gltf_parts gltf_identity_parts(void);
gltf_transform gltf_from_parts(const gltf_parts *parts);
/* From a 4 x 4 matrix, column by column. */
gltf_transform gltf_from_matrix(const double matrix[16]);

col_vec gltf_apply(const gltf_transform *transform, col_vec point);
/* `inner` is applied first. */
gltf_transform gltf_compose(const gltf_transform *outer, const gltf_transform *inner);
bool gltf_mirrors(const gltf_transform *transform);

/*
 * The scale is the axes' lengths, and negative in x for a mirror image. Shear is lost: the rotation
 * keeps the x axis and the plane of x and y.
 */
void gltf_take_apart(const gltf_transform *transform, col_pose *pose, col_vec *scale);

#endif
