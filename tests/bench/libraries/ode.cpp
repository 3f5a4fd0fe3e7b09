// ODE, in doubles as Debian builds it, on spheres, boxes and capsules. It has no sweeps.
//
// Timed for a pair: dCollide for one contact. (With CONTACTS_UNIMPORTANT it gets up to 9% of the
// answers wrong.) ODE keeps a pose inside its geom, so it is timed in two ways: with a geom placed
// beforehand for each side of each pair, and with shared geoms whose poses are set in the loop.
// Timed for a tick: setting each geom's pose, dSpaceCollide, and dCollide on each candidate.
#include <ode/ode.h>

#include "tests/bench/libraries/libraries.h"

namespace {

// A space destroys its geoms with itself.
using Space = std::shared_ptr<dxSpace>;
using MakeSpace = dSpaceID (*)();

struct ReadyPose {
    col_vec position;
    dMatrix3 rotation;
};

struct GeomPair {
    dGeomID a, b;
};

struct PosedPair {
    GeomPair geoms;
    ReadyPose a, b;
};

dSpaceID make_list() {
    return dSimpleSpaceCreate(nullptr);
}

dSpaceID make_hash() {
    dSpaceID space = dHashSpaceCreate(nullptr);
    dHashSpaceSetLevels(space, 2, 2);
    return space;
}

dSpaceID make_sweep_and_prune() {
    return dSweepAndPruneSpaceCreate(nullptr, dSAP_AXES_XZY);
}

Space open_space(MakeSpace make) {
    [[maybe_unused]] static const int started = dInitODE2(0);
    dAllocateODEDataForThread(dAllocateMaskAll);
    return {make(), dSpaceDestroy};
}

dGeomID make_geom(const Space &space, const Form &form) {
    if (form.kind == Kind::sphere) {
        return dCreateSphere(space.get(), form.radius);
    }
    if (form.kind == Kind::capsule) {
        return dCreateCapsule(space.get(), form.radius, 2 * form.half_length);
    }
    const col_vec sides = form.half_extents * 2;
    return dCreateBox(space.get(), sides.x, sides.y, sides.z);
}

ReadyPose ready_pose(const Forms &forms, const Placed &placed) {
    const col_quat turn = rotation_from_z(forms[placed.form], placed.pose.rotation);
    const dQuaternion quaternion = {turn.w, turn.x, turn.y, turn.z};
    ReadyPose pose = {placed.pose.position, {}};
    dRfromQ(pose.rotation, quaternion);
    return pose;
}

void set_pose(dGeomID geom, const ReadyPose &pose) {
    dGeomSetPosition(geom, pose.position.x, pose.position.y, pose.position.z);
    dGeomSetRotation(geom, pose.rotation);
}

dGeomID make_placed(const Space &space, const Forms &forms, const Placed &placed) {
    dGeomID geom = make_geom(space, forms[placed.form]);
    set_pose(geom, ready_pose(forms, placed));
    return geom;
}

double answer(PairQuery query, const GeomPair &pair) {
    dContactGeom contact;
    const int count = dCollide(pair.a, pair.b, 1, &contact, sizeof contact);
    return query == PairQuery::contact && count > 0 ? contact.depth : count;
}

Run placed_beforehand(const PairTask &task) {
    const Space space = open_space(make_list);
    auto pairs = converted(task.pairs, [&](const Pair &pair) {
        return GeomPair{make_placed(space, task.forms, pair.a),
                        make_placed(space, task.forms, pair.b)};
    });
    return over(std::move(pairs),
                [space, query = task.query](const GeomPair &pair) { return answer(query, pair); });
}

Run posed_in_the_loop(const PairTask &task) {
    const Space space = open_space(make_list);
    const auto make = [&](const Form &form) { return make_geom(space, form); };
    const std::vector<dGeomID> firsts = converted(task.forms, make);
    const std::vector<dGeomID> seconds = converted(task.forms, make);
    auto pairs = converted(task.pairs, [&](const Pair &pair) {
        return PosedPair{{firsts[pair.a.form], seconds[pair.b.form]},
                         ready_pose(task.forms, pair.a),
                         ready_pose(task.forms, pair.b)};
    });
    return over(std::move(pairs), [space, query = task.query](const PosedPair &pair) {
        set_pose(pair.geoms.a, pair.a);
        set_pose(pair.geoms.b, pair.b);
        return answer(query, pair.geoms);
    });
}

void count_overlap(void *count, dGeomID a, dGeomID b) {
    *static_cast<double *>(count) += answer(PairQuery::collide, {a, b});
}

Run ticks(const Crowd &crowd, MakeSpace make) {
    const Space space = open_space(make);
    const std::vector<dGeomID> geoms = converted(
        crowd.frames[0], [&](const Placed &body) { return make_placed(space, crowd.forms, body); });
    auto frames = converted(crowd.frames, [&](const std::vector<Placed> &frame) {
        return converted(frame, [&](const Placed &body) { return ready_pose(crowd.forms, body); });
    });
    frames.erase(frames.begin());
    return over(std::move(frames), [space, geoms](const std::vector<ReadyPose> &frame) {
        for (size_t body = 0; body < geoms.size(); body++) {
            set_pose(geoms[body], frame[body]);
        }
        double count = 0;
        dSpaceCollide(space.get(), &count, count_overlap);
        return count;
    });
}

} // namespace

void enter_ode(const PairTask &task, Entries &entries) {
    const bool has_shapes = task.pairing.b != Kind::triangle && task.pairing.b != Kind::hull;
    // Between a box and a box or capsule, 2% to 20% of its depths are more than 1 cm out.
    const bool has_depth = task.pairing.a == Kind::sphere || task.pairing.b == Kind::capsule;
    if (has_shapes &&
        (task.query == PairQuery::collide || (task.query == PairQuery::contact && has_depth))) {
        entries.push_back({"ODE", "geoms placed beforehand", placed_beforehand(task)});
        entries.push_back({"ODE", "poses set in the loop", posed_in_the_loop(task)});
    }
}

void enter_ode(const Crowd &crowd, CrowdQuery query, Entries &entries) {
    if (query == CrowdQuery::tick) {
        entries.push_back({"ODE", "hash space", ticks(crowd, make_hash)});
        entries.push_back({"ODE", "sweep and prune", ticks(crowd, make_sweep_and_prune)});
    }
}
