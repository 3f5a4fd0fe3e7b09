// libccd, in doubles as Debian builds it, on capsules, triangles and hulls.
//
// Timed: one call of its MPR or GJK test. Its users write the support functions; these read a
// shared shape through a ready rotation matrix, and scan a hull's points.
#include <ccd/ccd.h>

#include "tests/bench/libraries/libraries.h"

namespace {

struct Object {
    const Form *form;
    col_vec position;
    col_vec x, y, z; // its own axes
};

struct ReadyPair {
    Object a, b;
};

using Test = int (*)(const void *, const void *, const ccd_t *);

Object make_object(const Forms &forms, const Placed &placed) {
    const col_quat &turn = placed.pose.rotation;
    return {&forms[placed.form], placed.pose.position, rotate(turn, {1, 0, 0}),
            rotate(turn, {0, 1, 0}), rotate(turn, {0, 0, 1})};
}

col_vec from_ccd(const ccd_vec3_t *vector) {
    return {vector->v[0], vector->v[1], vector->v[2]};
}

void to_ccd(col_vec vector, ccd_vec3_t *result) {
    ccdVec3Set(result, vector.x, vector.y, vector.z);
}

void capsule_support(const void *opaque, const ccd_vec3_t *toward, ccd_vec3_t *result) {
    const Object &capsule = *static_cast<const Object *>(opaque);
    const col_vec direction = from_ccd(toward);
    const double along = std::copysign(capsule.form->half_length, dot(direction, capsule.y));
    const col_vec swell = direction * (capsule.form->radius / length(direction));
    to_ccd(capsule.position + capsule.y * along + swell, result);
}

void points_support(const void *opaque, const ccd_vec3_t *toward, ccd_vec3_t *result) {
    const Object &object = *static_cast<const Object *>(opaque);
    const col_vec direction = from_ccd(toward);
    const col_vec local = {dot(direction, object.x), dot(direction, object.y),
                           dot(direction, object.z)};
    const col_vec *best = object.form->points.data();
    double farthest = -HUGE_VAL;
    for (const col_vec &point : object.form->points) {
        const double reach = dot(point, local);
        best = reach > farthest ? &point : best;
        farthest = std::max(farthest, reach);
    }
    to_ccd(object.position + object.x * best->x + object.y * best->y + object.z * best->z, result);
}

void centre(const void *object, ccd_vec3_t *result) {
    to_ccd(static_cast<const Object *>(object)->position, result);
}

void first_direction(const void *a, const void *b, ccd_vec3_t *result) {
    to_ccd(static_cast<const Object *>(b)->position - static_cast<const Object *>(a)->position,
           result);
}

Run overlaps(const PairTask &task, Test test) {
    ccd_t settings;
    CCD_INIT(&settings);
    settings.first_dir = first_direction;
    settings.support1 = task.pairing.a == Kind::capsule ? capsule_support : points_support;
    settings.support2 = points_support;
    settings.center1 = centre;
    settings.center2 = centre;
    settings.max_iterations = 100;
    auto pairs = converted(task.pairs, [&](const Pair &pair) {
        return ReadyPair{make_object(task.forms, pair.a), make_object(task.forms, pair.b)};
    });
    return over(std::move(pairs), [settings, test](const ReadyPair &pair) {
        return test(&pair.a, &pair.b, &settings) != 0;
    });
}

} // namespace

void enter_libccd(const PairTask &task, Entries &entries) {
    const bool has_points = task.pairing.b == Kind::triangle || task.pairing.b == Kind::hull;
    if (task.query == PairQuery::collide && has_points) {
        entries.push_back({"libccd", "MPR", overlaps(task, ccdMPRIntersect)});
        entries.push_back({"libccd", "GJK", overlaps(task, ccdGJKIntersect)});
    }
}
