// Bullet's narrow phase, called directly so that no world or dispatch is paid for.
//
// Timed: one query on shared shapes, with ready transforms. Solvers are reused. Pairs that are
// apart are left as soon as that is known, with no distance.
#include "tests/bench/libraries/bullet.h"

#include <BulletCollision/CollisionDispatch/btCollisionObjectWrapper.h>
#include <BulletCollision/CollisionDispatch/btConvexConvexAlgorithm.h>
#include <BulletCollision/NarrowPhaseCollision/btContinuousConvexCollision.h>
#include <BulletCollision/NarrowPhaseCollision/btGjkConvexCast.h>
#include <BulletCollision/NarrowPhaseCollision/btGjkEpa2.h>
#include <BulletCollision/NarrowPhaseCollision/btGjkEpaPenetrationDepthSolver.h>
#include <BulletCollision/NarrowPhaseCollision/btGjkPairDetector.h>
#include <BulletCollision/NarrowPhaseCollision/btSubSimplexConvexCast.h>

namespace {

struct ReadyPair {
    btTransform pose_a, pose_b;
    btVector3 motion;
    const btConvexShape *a, *b;
};

// Keeps the depth, and spares Bullet the upkeep of a contact manifold.
struct Deepest : btManifoldResult {
    btScalar depth = 0;

    void addContactPoint(const btVector3 &, const btVector3 &, btScalar distance) override {
        depth = btMax(depth, -distance);
    }
};

struct Solvers {
    std::vector<BulletShape> shapes;
    btVoronoiSimplexSolver simplex;
    btGjkEpaPenetrationDepthSolver epa;
    btCollisionObject object;
    btPersistentManifold manifold{&object, &object, 0, 0, 0};
    btConvexConvexAlgorithm algorithm{&manifold, {}, nullptr, nullptr, &epa, 0, 0};
    btDispatcherInfo settings;
};

// Its closed form for two capsules can only be reached through the convex algorithm.
double capsules_depth(Solvers &solvers, const ReadyPair &pair) {
    const btCollisionObjectWrapper a(nullptr, pair.a, &solvers.object, pair.pose_a, -1, -1);
    const btCollisionObjectWrapper b(nullptr, pair.b, &solvers.object, pair.pose_b, -1, -1);
    Deepest result;
    result.m_closestPointDistanceThreshold = 0;
    solvers.algorithm.processCollision(&a, &b, solvers.settings, &result);
    return result.depth;
}

double capsules_overlap(Solvers &solvers, const ReadyPair &pair) {
    return capsules_depth(solvers, pair) > 0;
}

double general_depth(Solvers &solvers, const ReadyPair &pair) {
    btGjkPairDetector::ClosestPointInput input;
    const btScalar margins = pair.a->getMargin() + pair.b->getMargin();
    input.m_transformA = pair.pose_a;
    input.m_transformB = pair.pose_b;
    input.m_maximumDistanceSquared = margins * margins;
    Deepest result;
    btGjkPairDetector(pair.a, pair.b, &solvers.simplex, &solvers.epa)
        .getClosestPoints(input, result, nullptr);
    return result.depth;
}

double general_overlap(Solvers &solvers, const ReadyPair &pair) {
    return general_depth(solvers, pair) > 0;
}

// With no search for depth. It leaves out the margins, of which a capsule's radius is one.
double gjk_overlap(Solvers &, const ReadyPair &pair) {
    btGjkEpaSolver2::sResults result;
    const btVector3 guess = pair.pose_a.getOrigin() - pair.pose_b.getOrigin();
    return !btGjkEpaSolver2::Distance(pair.a, pair.pose_a, pair.b, pair.pose_b, guess, result) ||
           result.distance < pair.a->getMargin() + pair.b->getMargin();
}

double cast_distance(btConvexCast &&cast, const ReadyPair &pair) {
    const btTransform end(pair.pose_a.getBasis(), pair.pose_a.getOrigin() + pair.motion);
    btConvexCast::CastResult result;
    // A squared gap. By default the subsimplex cast stops 1 cm short, and the others 1 mm.
    result.m_subSimplexCastEpsilon = 1e-6F;
    const bool hit = cast.calcTimeOfImpact(pair.pose_a, end, pair.pose_b, pair.pose_b, result);
    return hit && result.m_fraction <= 1 ? result.m_fraction * PAIR_SWEEP_LENGTH : MISS;
}

double subsimplex_cast(Solvers &solvers, const ReadyPair &pair) {
    return cast_distance(btSubsimplexConvexCast(pair.a, pair.b, &solvers.simplex), pair);
}

double gjk_cast(Solvers &solvers, const ReadyPair &pair) {
    return cast_distance(btGjkConvexCast(pair.a, pair.b, &solvers.simplex), pair);
}

double continuous_cast(Solvers &solvers, const ReadyPair &pair) {
    return cast_distance(
        btContinuousConvexCollision(pair.a, pair.b, &solvers.simplex, &solvers.epa), pair);
}

template <double (*query)(Solvers &, const ReadyPair &)>
Entry entry(const char *method, const PairTask &task) {
    const auto solvers = std::make_shared<Solvers>();
    solvers->shapes = converted(task.forms, make_bullet_shape);
    auto pairs = converted(task.pairs, [&](const Pair &pair) {
        return ReadyPair{to_bullet(pair.a.pose), to_bullet(pair.b.pose), to_bullet(pair.motion),
                         solvers->shapes[pair.a.form].get(), solvers->shapes[pair.b.form].get()};
    });
    return {"Bullet", method, over(std::move(pairs), [solvers](const ReadyPair &pair) {
                return query(*solvers, pair);
            })};
}

BulletShape make_with_edges(const Form &form) {
    if (form.kind == Kind::cylinder) {
        return BulletShape(
            new btCylinderShape(to_bullet(col_vec{form.radius, form.half_length, form.radius})));
    }
    if (form.kind == Kind::box) {
        return BulletShape(new btBoxShape(to_bullet(form.half_extents)));
    }
    const auto points = converted(form.points, [](col_vec point) { return to_bullet(point); });
    if (form.kind == Kind::triangle) {
        return BulletShape(new btTriangleShape(points[0], points[1], points[2]));
    }
    return BulletShape(new btConvexHullShape(points[0], static_cast<int>(points.size())));
}

} // namespace

BulletShape make_bullet_shape(const Form &form) {
    if (form.kind == Kind::sphere) {
        return BulletShape(new btSphereShape(btScalar(form.radius)));
    }
    if (form.kind == Kind::capsule) {
        return BulletShape(
            new btCapsuleShape(btScalar(form.radius), btScalar(2 * form.half_length)));
    }
    BulletShape shape = make_with_edges(form);
    shape->setMargin(BULLET_MARGIN);
    return shape;
}

void enter_bullet(const PairTask &task, Entries &entries) {
    const bool capsules = task.pairing.a == Kind::capsule && task.pairing.b == Kind::capsule;
    if (task.query == PairQuery::sweep) {
        // With a capsule, this one misses many hits at 1 mm, and stops well short at its default.
        if (task.pairing.a != Kind::capsule && task.pairing.b != Kind::capsule) {
            entries.push_back(entry<subsimplex_cast>("subsimplex cast", task));
        }
        entries.push_back(entry<gjk_cast>("GJK cast", task));
        entries.push_back(entry<continuous_cast>("continuous collision", task));
    } else if (task.query == PairQuery::contact) {
        entries.push_back(capsules ? entry<capsules_depth>("closed form", task)
                                   : entry<general_depth>("GJK and EPA", task));
    } else if (capsules) {
        entries.push_back(entry<capsules_overlap>("closed form", task));
    } else if (task.pairing.a == Kind::cylinder) {
        entries.push_back(entry<gjk_overlap>("GJK", task));
        entries.push_back(entry<general_overlap>("GJK and EPA", task));
    }
}
