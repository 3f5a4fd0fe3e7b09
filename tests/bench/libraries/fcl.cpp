// FCL, in doubles, on spheres, boxes and capsules.
//
// Timed: one call of fcl::collide or fcl::continuousCollide on shared shapes, with ready
// transforms. Requests and results are reused.
#include <fcl/narrowphase/collision.h>
#include <fcl/narrowphase/continuous_collision.h>

#include "tests/bench/libraries/libraries.h"

namespace {

using Shape = std::shared_ptr<fcl::CollisionGeometryd>;

struct ReadyPair {
    Shape a, b;
    fcl::Transform3d pose_a, pose_b, end_a;
};

Shape make_shape(const Form &form) {
    Shape shape;
    if (form.kind == Kind::sphere) {
        shape = std::make_shared<fcl::Sphered>(form.radius);
    } else if (form.kind == Kind::capsule) {
        shape = std::make_shared<fcl::Capsuled>(form.radius, 2 * form.half_length);
    } else {
        const col_vec sides = form.half_extents * 2;
        shape = std::make_shared<fcl::Boxd>(sides.x, sides.y, sides.z);
    }
    shape->computeLocalAABB();
    return shape;
}

fcl::Transform3d transform(const Forms &forms, const Placed &placed, col_vec shift) {
    const col_quat turn = rotation_from_z(forms[placed.form], placed.pose.rotation);
    const col_vec position = placed.pose.position + shift;
    fcl::Transform3d result = fcl::Transform3d::Identity();
    result.linear() = fcl::Quaterniond(turn.w, turn.x, turn.y, turn.z).toRotationMatrix();
    result.translation() = fcl::Vector3d(position.x, position.y, position.z);
    return result;
}

std::vector<ReadyPair> make_pairs(const PairTask &task) {
    const std::vector<Shape> shapes = converted(task.forms, make_shape);
    return converted(task.pairs, [&](const Pair &pair) {
        return ReadyPair{shapes[pair.a.form], shapes[pair.b.form],
                         transform(task.forms, pair.a, {}), transform(task.forms, pair.b, {}),
                         transform(task.forms, pair.a, pair.motion)};
    });
}

Run collide(const PairTask &task) {
    const fcl::CollisionRequestd request;
    const auto result = std::make_shared<fcl::CollisionResultd>();
    return over(make_pairs(task), [request, result](const ReadyPair &pair) {
        result->clear();
        return fcl::collide(pair.a.get(), pair.pose_a, pair.b.get(), pair.pose_b, request,
                            *result) > 0;
    });
}

Entry sweep(const PairTask &task, const char *method, fcl::GJKSolverType solver) {
    fcl::ContinuousCollisionRequestd request;
    request.ccd_motion_type = fcl::CCDM_TRANS;
    request.ccd_solver_type = fcl::CCDC_CONSERVATIVE_ADVANCEMENT;
    request.gjk_solver_type = solver;
    Entry entry = {"FCL", method, {}};
    entry.run = over(make_pairs(task), [request](const ReadyPair &pair) {
        fcl::ContinuousCollisionResultd result;
        fcl::continuousCollide(pair.a.get(), pair.pose_a, pair.end_a, pair.b.get(), pair.pose_b,
                               pair.pose_b, request, result);
        return result.is_collide ? result.time_of_contact * PAIR_SWEEP_LENGTH : MISS;
    });
    // It steps past about a tenth of these pairs, on which Bullet and libcollide agree.
    entry.known_faults = 0.13;
    return entry;
}

} // namespace

void enter_fcl(const PairTask &task, Entries &entries) {
    if (task.pairing.b == Kind::triangle || task.pairing.b == Kind::hull) {
        return;
    }
    if (task.query == PairQuery::collide) {
        entries.push_back({"FCL", "collide", collide(task)});
    } else if (task.query == PairQuery::sweep && task.pairing.a == Kind::box) {
        entries.push_back(sweep(task, "advancement, own GJK", fcl::GST_INDEP));
        entries.push_back(sweep(task, "advancement, libccd", fcl::GST_LIBCCD));
    }
}
