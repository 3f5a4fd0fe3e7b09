/* Rotations, poses, and frames: a pose with its axes worked out. */
#ifndef CORE_MATH_POSE_H
#define CORE_MATH_POSE_H

#include "core/math/vec.h"

typedef struct basis {
    col_vec axis[3];
} basis;

typedef struct frame {
    col_vec origin;
    basis basis;
} frame;

static inline col_quat quat_identity(void) {
    return (col_quat){0, 0, 0, 1};
}

static inline col_pose pose_at(col_vec position) {
    return (col_pose){position, quat_identity()};
}

static inline bool quat_is_identity(col_quat q) {
    return vec_is_zero(vec(q.x, q.y, q.z));
}

static inline bool quat_equal(col_quat a, col_quat b) {
    return a.x == b.x && a.y == b.y && a.z == b.z && a.w == b.w;
}

static inline col_quat quat_inverse(col_quat q) {
    return (col_quat){-q.x, -q.y, -q.z, q.w};
}

/* `inner` first, then `outer`. */
static inline col_quat quat_multiply(col_quat outer, col_quat inner) {
    col_vec a = vec(outer.x, outer.y, outer.z);
    col_vec b = vec(inner.x, inner.y, inner.z);
    col_vec v = vec_add(vec_along(vec_scale(b, outer.w), a, inner.w), vec_cross(a, b));
    return (col_quat){v.x, v.y, v.z, outer.w * inner.w - vec_dot(a, b)};
}

static inline col_vec quat_rotate(col_quat q, col_vec v) {
    col_vec axis = vec(q.x, q.y, q.z);
    col_vec twice = vec_scale(vec_cross(axis, v), 2);
    return vec_add(vec_along(v, twice, q.w), vec_cross(axis, twice));
}

static inline basis basis_of(col_quat q) {
    double x = 2 * q.x;
    double y = 2 * q.y;
    double z = 2 * q.z;
    return (basis){{
        {1 - (q.y * y + q.z * z), q.x * y + q.w * z, q.x * z - q.w * y},
        {q.x * y - q.w * z, 1 - (q.x * x + q.z * z), q.y * z + q.w * x},
        {q.x * z + q.w * y, q.y * z - q.w * x, 1 - (q.x * x + q.y * y)},
    }};
}

static inline col_vec basis_outward(const basis *axes, col_vec local) {
    col_vec in_plane = vec_along(vec_scale(axes->axis[0], local.x), axes->axis[1], local.y);
    return vec_along(in_plane, axes->axis[2], local.z);
}

static inline col_vec basis_inward(const basis *axes, col_vec outer) {
    return vec(vec_dot(axes->axis[0], outer), vec_dot(axes->axis[1], outer),
               vec_dot(axes->axis[2], outer));
}

/* The half extents of the aligned box round a box of `half` on these axes. */
static inline col_vec basis_extents(const basis *axes, col_vec half) {
    basis spread = {{vec_abs(axes->axis[0]), vec_abs(axes->axis[1]), vec_abs(axes->axis[2])}};
    return basis_outward(&spread, half);
}

static inline frame frame_of(const col_pose *pose) {
    return (frame){pose->position, basis_of(pose->rotation)};
}

static inline col_vec frame_outward(const frame *place, col_vec local) {
    return vec_add(place->origin, basis_outward(&place->basis, local));
}

static inline col_vec frame_inward(const frame *place, col_vec outer) {
    return basis_inward(&place->basis, vec_sub(outer, place->origin));
}

static inline col_vec pose_outward(const col_pose *pose, col_vec local) {
    return vec_add(pose->position, quat_rotate(pose->rotation, local));
}

static inline col_vec pose_inward(const col_pose *pose, col_vec outer) {
    return quat_rotate(quat_inverse(pose->rotation), vec_sub(outer, pose->position));
}

static inline bool pose_is_identity(const col_pose *pose) {
    col_quat turn = pose->rotation;
    return vec_length_bound(pose->position) + vec_length_bound(vec(turn.x, turn.y, turn.z)) == 0;
}

static inline bool pose_equal(const col_pose *a, const col_pose *b) {
    return vec_equal(a->position, b->position) && quat_equal(a->rotation, b->rotation);
}

/* How a point moves that is fixed to something which goes from one pose to another. */
static inline col_vec pose_carry(const col_pose *from, const col_pose *to, col_vec point) {
    if (pose_equal(from, to)) {
        return vec_all(0);
    }
    return vec_sub(pose_outward(to, pose_inward(from, point)), point);
}

/* The same for a whole pose, which turns too. */
static inline col_pose pose_carried(const col_pose *from, const col_pose *to,
                                    const col_pose *fixed) {
    col_quat turn = quat_multiply(to->rotation, quat_inverse(from->rotation));
    return (col_pose){pose_outward(to, pose_inward(from, fixed->position)),
                      quat_multiply(turn, fixed->rotation)};
}

/* The pose of something placed by `inner` within `outer`. */
static inline col_pose pose_compose(const col_pose *outer, const col_pose *inner) {
    if (pose_is_identity(inner)) {
        return *outer;
    }
    return (col_pose){pose_outward(outer, inner->position),
                      quat_multiply(outer->rotation, inner->rotation)};
}

bool pose_is_valid(const col_pose *pose, int dimensions);

/* The angle of the shorter arc from one rotation to another. */
double quat_angle_between(col_quat from, col_quat to);

/* The angle of a 2D rotation, within half a turn of `near`. */
double angle_near(col_quat rotation, double near);

/* Straight in position, and by the shorter arc at an even rate in rotation. */
col_pose pose_between(const col_pose *from, const col_pose *to, double share);

#endif
