// The little vector algebra that the benchmarks need, on the plain structs of collide.h.
#ifndef TESTS_BENCH_WORKLOAD_GEOMETRY_H
#define TESTS_BENCH_WORKLOAD_GEOMETRY_H

#include <cmath>

#include "collide.h"

inline col_vec operator+(col_vec a, col_vec b) {
    return {a.x + b.x, a.y + b.y, a.z + b.z};
}

inline col_vec operator-(col_vec a, col_vec b) {
    return {a.x - b.x, a.y - b.y, a.z - b.z};
}

inline col_vec operator*(col_vec vector, double factor) {
    return {vector.x * factor, vector.y * factor, vector.z * factor};
}

inline double dot(col_vec a, col_vec b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

inline col_vec cross(col_vec a, col_vec b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

inline double length(col_vec vector) {
    return std::sqrt(dot(vector, vector));
}

inline col_vec unit(col_vec vector) {
    return vector * (1 / length(vector));
}

inline col_quat turn_about(col_vec axis, double angle) {
    const col_vec part = axis * std::sin(angle / 2);
    return {part.x, part.y, part.z, std::cos(angle / 2)};
}

// The rotation by `b` and then by `a`.
inline col_quat operator*(col_quat a, col_quat b) {
    const col_vec first = {a.x, a.y, a.z};
    const col_vec second = {b.x, b.y, b.z};
    const col_vec part = second * a.w + first * b.w + cross(first, second);
    return {part.x, part.y, part.z, a.w * b.w - dot(first, second)};
}

inline col_vec rotate(col_quat rotation, col_vec vector) {
    const col_vec part = {rotation.x, rotation.y, rotation.z};
    const col_vec twice = cross(part, vector) * 2;
    return vector + twice * rotation.w + cross(part, twice);
}

inline col_vec to_world(const col_pose &pose, col_vec point) {
    return pose.position + rotate(pose.rotation, point);
}

inline col_vec to_local(const col_pose &pose, col_vec point) {
    const col_quat &turn = pose.rotation;
    return rotate({-turn.x, -turn.y, -turn.z, turn.w}, point - pose.position);
}

#endif
