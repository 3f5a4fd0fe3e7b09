/* Normalising, checking and interpolating rotations. */
#include "core/math/pose.h"

#include "core/math/tolerance.h"
#include "core/math/trigonometry.h"

/* What normalising leaves. Not touching such values again lets them be read back unchanged. */
#define UNIT_WITHIN (4 * DBL_EPSILON)

static double quat_dot(col_quat a, col_quat b) {
    return a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w;
}

static col_quat quat_divide(col_quat q, double divisor) {
    return (col_quat){q.x / divisor, q.y / divisor, q.z / divisor, q.w / divisor};
}

col_status col_quat_normalize(col_quat *rotation) {
    col_quat q = *rotation;
    if (fabs(quat_dot(q, q) - 1) <= UNIT_WITHIN) {
        return COL_OK;
    }
    bool finite = isfinite(q.x) && isfinite(q.y) && isfinite(q.z) && isfinite(q.w);
    double largest = greater(vec_magnitude(vec(q.x, q.y, q.z)), fabs(q.w));
    if (!finite || largest == 0) {
        return COL_INVALID;
    }
    q = quat_divide(q, largest); /* so that the squares neither overflow nor vanish */
    *rotation = quat_divide(q, sqrt(quat_dot(q, q)));
    return COL_OK;
}

col_status col_vec_normalize(col_vec *vector) {
    col_quat padded = {vector->x, vector->y, vector->z, 0};
    col_status status = col_quat_normalize(&padded);
    *vector = vec(padded.x, padded.y, padded.z);
    return status;
}

col_quat col_quat_from_angle(double angle) {
    sine_cosine half = sine_cosine_of(angle / 2);
    return (col_quat){0, 0, half.sine, half.cosine};
}

bool pose_is_valid(const col_pose *pose, int dimensions) {
    col_quat q = pose->rotation;
    bool in_plane = q.x == 0 && q.y == 0;
    return vec_is_valid(pose->position, dimensions) && fabs(quat_dot(q, q) - 1) <= PARALLEL &&
           (dimensions == 3 || in_plane);
}

/* The turn that follows `from` to reach `to`, by the shorter arc. */
static col_quat shorter_turn(col_quat from, col_quat to) {
    col_quat turn = quat_multiply(to, quat_inverse(from));
    return turn.w < 0 ? quat_divide(turn, -1) : turn;
}

double quat_angle_between(col_quat from, col_quat to) {
    col_quat turn = shorter_turn(from, to);
    return 2 * arc_tangent(vec_length(vec(turn.x, turn.y, turn.z)), turn.w);
}

double angle_near(col_quat rotation, double near) {
    col_quat turn = shorter_turn(col_quat_from_angle(near), rotation);
    return near + 2 * arc_tangent(turn.z, turn.w);
}

static col_quat quat_between(col_quat from, col_quat to, double share) {
    col_quat turn = shorter_turn(from, to);
    col_vec axis = vec(turn.x, turn.y, turn.z);
    double sine = vec_length(axis);
    if (sine == 0 || quat_equal(from, to)) {
        return from;
    }
    sine_cosine half = sine_cosine_of(share * arc_tangent(sine, turn.w));
    axis = vec_scale(axis, half.sine / sine);
    return quat_multiply((col_quat){axis.x, axis.y, axis.z, half.cosine}, from);
}

col_pose pose_between(const col_pose *from, const col_pose *to, double share) {
    return (col_pose){vec_between(from->position, to->position, share),
                      quat_between(from->rotation, to->rotation, share)};
}
