// Bullet on the level and the crowd.
//
// Timed for the level: objectQuerySingle against a btBvhTriangleMeshShape, with no broad phase.
// Timed for the crowd: btCollisionWorld::rayTest, over a tree that is optimised beforehand.
#include "tests/bench/libraries/bullet.h"

namespace {

struct Segment {
    btVector3 from, to;
    double length;
};

struct LevelMesh {
    std::vector<btVector3> vertices;
    std::vector<int> indices;
    btTriangleIndexVertexArray triangles;
    btBvhTriangleMeshShape shape;
    btCollisionObject object;
    btCapsuleShape capsule{btScalar(STRIDE_RADIUS), btScalar(2 * STRIDE_HALF_LENGTH)};

    LevelMesh(const Level &level, bool quantized)
        : vertices(converted(level.vertices, [](col_vec point) { return to_bullet(point); })),
          indices(level.indices.begin(), level.indices.end()),
          triangles(static_cast<int>(level.triangle_count()), indices.data(), 3 * sizeof(int),
                    static_cast<int>(vertices.size()), vertices[0], sizeof(btVector3)),
          shape(&triangles, quantized) {
        object.setCollisionShape(&shape);
    }

    double sweep(const Segment &stride) {
        const btTransform from(btMatrix3x3::getIdentity(), stride.from);
        const btTransform to(btMatrix3x3::getIdentity(), stride.to);
        btCollisionWorld::ClosestConvexResultCallback result(stride.from, stride.to);
        btCollisionWorld::objectQuerySingle(&capsule, from, to, &object, &shape,
                                            object.getWorldTransform(), result, 0);
        return result.hasHit() ? result.m_closestHitFraction * stride.length : MISS;
    }
};

struct CrowdWorld {
    std::vector<BulletShape> shapes;
    std::vector<btCollisionObject> objects;
    btDefaultCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher{&configuration};
    btNullPairCache no_pairs;
    btDbvtBroadphase tree{&no_pairs};
    btCollisionWorld world{&dispatcher, &tree, &configuration};

    explicit CrowdWorld(const Crowd &crowd)
        : shapes(converted(crowd.forms, make_bullet_shape)), objects(crowd.frames.back().size()) {
        for (size_t index = 0; index < objects.size(); index++) {
            const Placed &body = crowd.frames.back()[index];
            objects[index].setCollisionShape(shapes[body.form].get());
            objects[index].setWorldTransform(to_bullet(body.pose));
            world.addCollisionObject(&objects[index]);
        }
        tree.optimize();
    }

    double raycast(const Segment &ray) const {
        btCollisionWorld::ClosestRayResultCallback result(ray.from, ray.to);
        world.rayTest(ray.from, ray.to, result);
        return result.hasHit() ? result.m_closestHitFraction * ray.length : MISS;
    }
};

Segment segment(col_vec start, col_vec motion) {
    return {to_bullet(start), to_bullet(start + motion), length(motion)};
}

Run strides(const Level &level, bool quantized) {
    const auto mesh = std::make_shared<LevelMesh>(level, quantized);
    auto segments = converted(
        level.strides, [](const Stride &stride) { return segment(stride.start, stride.motion); });
    return over(std::move(segments), [mesh](const Segment &stride) { return mesh->sweep(stride); });
}

Run rays(const Crowd &crowd) {
    const auto world = std::make_shared<CrowdWorld>(crowd);
    auto segments = converted(crowd.rays, [](const col_ray &ray) {
        return segment(ray.origin, ray.direction * ray.max_distance);
    });
    return over(std::move(segments), [world](const Segment &ray) { return world->raycast(ray); });
}

} // namespace

void enter_bullet(const Level &level, LevelQuery query, Entries &entries) {
    if (query == LevelQuery::sweep) {
        entries.push_back({"Bullet", "quantized tree", strides(level, true)});
        entries.push_back({"Bullet", "plain tree", strides(level, false)});
    }
}

void enter_bullet(const Crowd &crowd, CrowdQuery query, Entries &entries) {
    if (query == CrowdQuery::ray) {
        entries.push_back({"Bullet", "rayTest", rays(crowd)});
    }
}
