// Bullet on the level and the crowd.
//
// Timed for the level: objectQuerySingle against a btBvhTriangleMeshShape, with no broad phase.
// Timed for the crowd: btCollisionWorld::rayTest, over a tree that is optimised beforehand.
#include "tests/bench/libraries/bullet.h"

namespace {

struct LevelMesh {
    std::vector<btVector3> vertices;
    std::vector<int> indices;
    btTriangleIndexVertexArray triangles;
    btBvhTriangleMeshShape shape;
    btCollisionObject object;

    LevelMesh(const Level &level, bool quantized)
        : vertices(converted(level.vertices, [](col_vec point) { return to_bullet(point); })),
          indices(level.indices.begin(), level.indices.end()),
          triangles(static_cast<int>(level.triangle_count()), indices.data(), 3 * sizeof(int),
                    static_cast<int>(vertices.size()), vertices[0], sizeof(btVector3)),
          shape(&triangles, quantized) {
        object.setCollisionShape(&shape);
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

Run strides(const Level &level, const Form &upright, bool quantized) {
    const auto mesh = std::make_shared<LevelMesh>(level, quantized);
    return over(segments_of(level.strides),
                [mesh, mover = make_bullet_shape(upright)](const Segment &stride) {
                    return bullet_sweep(*mover, stride, mesh->object);
                });
}

Run rays(const Crowd &crowd) {
    const auto world = std::make_shared<CrowdWorld>(crowd);
    return over(segments_of(crowd.rays),
                [world](const Segment &ray) { return world->raycast(ray); });
}

} // namespace

void enter_bullet(const Level &level, LevelQuery query, Entries &entries) {
    if (query == LevelQuery::sweep || query == LevelQuery::cylinder_sweep) {
        const Form upright = query == LevelQuery::sweep
                                 ? Form{Kind::capsule, STRIDE_RADIUS, STRIDE_HALF_LENGTH, {}, {}}
                                 : Form{Kind::cylinder, STRIDE_RADIUS, STRIDE_HALF_HEIGHT, {}, {}};
        entries.push_back({"Bullet", "quantized tree", strides(level, upright, true)});
        entries.push_back({"Bullet", "plain tree", strides(level, upright, false)});
    }
}

void enter_bullet(const Crowd &crowd, CrowdQuery query, Entries &entries) {
    if (query == CrowdQuery::ray) {
        entries.push_back({"Bullet", "rayTest", rays(crowd)});
    }
}
