#include "tests/unit/core/world/dolls.h"

#include "core/math/pose.h"

#include <string.h>

static const char *const NAMES[DOLL_PARTS] = {"a", "b", "c", "d", "e", "f",
                                              "g", "h", "i", "j", "k"};

static col_shape compound_of(const col_shape *parts, col_pose pose) {
    col_shape made;
    assert_int_equal(col_compound_create(parts, NAMES, DOLL_PARTS, &made), COL_OK);
    made.pose = pose;
    return made;
}

skeleton any_skeleton(int dimensions) {
    skeleton bones;
    for (int i = 0; i < DOLL_PARTS; i++) {
        bool is_mesh = i == 3 && dimensions == 3;
        bones.parts[i] = is_mesh ? any_mesh(9, 1) : any_specimen(GENERIC, dimensions).shape;
    }
    bones.hitboxes = compound_of(bones.parts, any_pose(dimensions, 1));
    return bones;
}

void skeleton_free(skeleton *bones) {
    for (int i = 0; i < DOLL_PARTS; i++) {
        col_shape_release(&bones->parts[i]);
    }
    col_shape_release(&bones->hitboxes);
}

col_shape skeleton_rebuilt(const skeleton *bones, const col_pose poses[DOLL_PARTS]) {
    col_shape parts[DOLL_PARTS];
    for (int i = 0; i < DOLL_PARTS; i++) {
        parts[i] = bones->parts[i];
        parts[i].pose = poses[i];
    }
    return compound_of(parts, bones->hitboxes.pose);
}

void any_hitbox_poses(int dimensions, col_pose poses[DOLL_PARTS], double numbers[DOLL_NUMBERS]) {
    col_vec lean = any_vector(dimensions, 30);
    size_t width = COL_POSE_NUMBERS(dimensions);
    for (size_t i = 0; i < DOLL_PARTS; i++) {
        col_vec at = vec_add(lean, any_vector(dimensions, 5));
        double angle = random_between(-9, 9);
        col_quat turn = dimensions == 2 ? col_quat_from_angle(angle) : any_rotation(3);
        poses[i] = (col_pose){at, turn};
        const double given[] = {at.x,       at.y,       dimensions == 2 ? angle : at.z,
                                3 * turn.x, 3 * turn.y, 3 * turn.z,
                                3 * turn.w};
        memcpy(&numbers[i * width], given, width * sizeof *given);
    }
}

col_body doll_of(const char *id, const col_shape *hitboxes) {
    col_body doll = col_body_default(id, col_sphere(0.1));
    doll.shape.dimensions = hitboxes->dimensions;
    doll.hitboxes = hitboxes;
    return doll;
}
