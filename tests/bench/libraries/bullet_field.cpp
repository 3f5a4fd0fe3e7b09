// Bullet on the heightfield.
//
// Timed: rayTestSingle and objectQuerySingle against a btHeightfieldTerrainShape of floats, with no
// broad phase. Only rays use its accelerator.
#include <BulletCollision/CollisionShapes/btHeightfieldTerrainShape.h>

#include "tests/bench/libraries/bullet.h"

namespace {

constexpr int UP_AXIS = 1;
constexpr int DEFAULT_CHUNK = 16;
constexpr bool OUR_DIAGONALS = true;

struct Terrain {
    std::vector<float> heights;
    btHeightfieldTerrainShape shape;
    btCollisionObject object;

    // A chunk of 0 cells is no accelerator.
    Terrain(const Field &field, int chunk)
        : heights(converted(field.samples,
                            [&](uint16_t sample) { return float(field.height_of(sample)); })),
          shape(FIELD_SIDE, FIELD_SIDE, heights.data(), 0, btScalar(field.top), UP_AXIS,
                OUR_DIAGONALS) {
        const double width = field.spacing * (FIELD_SIDE - 1);
        const col_vec center = field.corner + col_vec{width, field.top, width} * 0.5;
        shape.setLocalScaling(to_bullet(col_vec{field.spacing, 1, field.spacing}));
        shape.setMargin(BULLET_MARGIN);
        shape.buildAccelerator(chunk);
        object.setCollisionShape(&shape);
        object.getWorldTransform().setOrigin(to_bullet(center));
    }

    double raycast(const Segment &ray) {
        const btTransform from(btMatrix3x3::getIdentity(), ray.from);
        const btTransform to(btMatrix3x3::getIdentity(), ray.to);
        btCollisionWorld::ClosestRayResultCallback result(ray.from, ray.to);
        btCollisionWorld::rayTestSingle(from, to, &object, &shape, object.getWorldTransform(),
                                        result);
        return result.hasHit() ? result.m_closestHitFraction * ray.length : MISS;
    }
};

Run rays(const Field &field, int chunk) {
    const auto terrain = std::make_shared<Terrain>(field, chunk);
    return over(segments_of(field.rays),
                [terrain](const Segment &ray) { return terrain->raycast(ray); });
}

Run strides(const Field &field) {
    const auto terrain = std::make_shared<Terrain>(field, 0);
    const auto capsule =
        std::make_shared<btCapsuleShape>(btScalar(STRIDE_RADIUS), btScalar(2 * STRIDE_HALF_LENGTH));
    return over(segments_of(field.strides), [terrain, capsule](const Segment &stride) {
        return bullet_sweep(*capsule, stride, terrain->object);
    });
}

} // namespace

void enter_bullet(const Field &field, FieldQuery query, Entries &entries) {
    if (query == FieldQuery::sweep) {
        entries.push_back({"Bullet", "objectQuerySingle", strides(field)});
        return;
    }
    entries.push_back({"Bullet", "default accelerator", rays(field, DEFAULT_CHUNK)});
    entries.push_back({"Bullet", "chunks of 4 cells", rays(field, 4)});
    entries.push_back({"Bullet", "no accelerator", rays(field, 0)});
}
