// Bullet's types from the workload's. It is built in floats, its default and its faster form.
#ifndef TESTS_BENCH_LIBRARIES_BULLET_H
#define TESTS_BENCH_LIBRARIES_BULLET_H

#include <BulletCollision/CollisionShapes/btTriangleShape.h>
#include <btBulletCollisionCommon.h>

#include "tests/bench/libraries/libraries.h"

using BulletShape = std::shared_ptr<btConvexShape>;

// The default of 4 cm rounds boxes and swells hulls too much for answers that are right to 1 cm.
constexpr btScalar BULLET_MARGIN = 0.0005F;

inline btVector3 to_bullet(col_vec vector) {
    return {btScalar(vector.x), btScalar(vector.y), btScalar(vector.z)};
}

inline btTransform to_bullet(const col_pose &pose) {
    const col_quat &turn = pose.rotation;
    return btTransform({btScalar(turn.x), btScalar(turn.y), btScalar(turn.z), btScalar(turn.w)},
                       to_bullet(pose.position));
}

// A ray, or the way of a sweep.
struct Segment {
    btVector3 from, to;
    double length;
};

inline Segment segment_along(col_vec start, col_vec motion) {
    return {to_bullet(start), to_bullet(start + motion), length(motion)};
}

inline std::vector<Segment> segments_of(const std::vector<col_ray> &rays) {
    return converted(rays, [](const col_ray &ray) {
        return segment_along(ray.origin, ray.direction * ray.max_distance);
    });
}

inline std::vector<Segment> segments_of(const std::vector<Stride> &strides) {
    return converted(
        strides, [](const Stride &stride) { return segment_along(stride.start, stride.motion); });
}

// How far an upright shape gets, or MISS.
inline double bullet_sweep(const btConvexShape &mover, const Segment &stride,
                           btCollisionObject &target) {
    const btTransform from(btMatrix3x3::getIdentity(), stride.from);
    const btTransform to(btMatrix3x3::getIdentity(), stride.to);
    btCollisionWorld::ClosestConvexResultCallback result(stride.from, stride.to);
    btCollisionWorld::objectQuerySingle(&mover, from, to, &target, target.getCollisionShape(),
                                        target.getWorldTransform(), result, 0);
    return result.hasHit() ? result.m_closestHitFraction * stride.length : MISS;
}

BulletShape make_bullet_shape(const Form &form);

#endif
