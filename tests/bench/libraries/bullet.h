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

BulletShape make_bullet_shape(const Form &form);

#endif
