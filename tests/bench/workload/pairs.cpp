// Draws the shapes, and the pairs of them that are placed near each other.
#include "tests/bench/workload/random.h"
#include "tests/bench/workload/workload.h"

const std::vector<Pairing> PAIRINGS = {
    {"sphere-sphere", Kind::sphere, Kind::sphere, 1},
    {"sphere-box", Kind::sphere, Kind::box, 1.2},
    {"capsule-capsule", Kind::capsule, Kind::capsule, 0.9},
    {"capsule-box", Kind::capsule, Kind::box, 1.15},
    {"box-box", Kind::box, Kind::box, 1.3},
    {"capsule-triangle", Kind::capsule, Kind::triangle, 0.75},
    {"hull-hull", Kind::hull, Kind::hull, 1.15},
};

const std::vector<Pairing> CYLINDER_PAIRINGS = {
    {"cylinder-box", Kind::cylinder, Kind::box, 1.3},
    {"cylinder-capsule", Kind::cylinder, Kind::capsule, 1.1},
};

namespace {

constexpr size_t PAIR_COUNT = 10000;
constexpr size_t HULL_POINTS = 32;
constexpr double SWEEP_RUN_UP = 3;

std::vector<col_vec> draw_triangle(Random &random) {
    std::vector<col_vec> points;
    for (int corner = 0; corner < 3; corner++) {
        const double angle = (120 * corner + random.between(-30, 30)) * M_PI / 180;
        points.push_back(col_vec{std::cos(angle), std::sin(angle), 0} * random.between(0.5, 1.25));
    }
    return points;
}

std::vector<col_vec> draw_hull(Random &random) {
    const col_vec semi_axes = random.in_cube(0.4, 0.9);
    std::vector<col_vec> points(HULL_POINTS);
    for (col_vec &point : points) {
        const col_vec round = random.direction();
        point = {round.x * semi_axes.x, round.y * semi_axes.y, round.z * semi_axes.z};
    }
    return points;
}

Form draw_form(Random &random, Kind kind) {
    Form form = {kind, 0, 0, {}, {}};
    switch (kind) {
    case Kind::sphere:
        form.radius = random.between(0.25, 0.75);
        break;
    case Kind::box:
        form.half_extents = random.in_cube(0.25, 0.75);
        break;
    case Kind::capsule:
        form.radius = random.between(0.15, 0.4);
        form.half_length = random.between(0.25, 0.75);
        break;
    case Kind::triangle:
        form.points = draw_triangle(random);
        break;
    case Kind::hull:
        form.points = draw_hull(random);
        break;
    case Kind::cylinder:
        form.radius = random.between(0.25, 0.75);
        form.half_length = random.between(0.25, 0.75);
        break;
    }
    return form;
}

Placed draw_placed(Random &random, Kind kind, col_vec position) {
    return {first_form(kind) + random.below(FORMS_OF_A_KIND), {position, random.rotation()}};
}

Pair draw_pair(Random &random, PairQuery query, const Pairing &pairing) {
    const col_vec start = random.in_cube(-10, 10);
    const col_vec aside = random.direction();
    col_vec offset = aside * (pairing.spacing * random.between(0.5, 1.5));
    col_vec motion = {};
    if (query == PairQuery::sweep) {
        const col_vec ahead = unit(cross(aside, random.direction()));
        offset = offset + ahead * SWEEP_RUN_UP;
        motion = ahead * PAIR_SWEEP_LENGTH;
    }
    return {draw_placed(random, pairing.a, start), draw_placed(random, pairing.b, start + offset),
            motion};
}

} // namespace

Forms make_forms(uint64_t seed) {
    Random random(~seed); // apart from the draws that place them
    Forms forms;
    for (Kind kind :
         {Kind::sphere, Kind::box, Kind::capsule, Kind::triangle, Kind::hull, Kind::cylinder}) {
        for (size_t count = 0; count < FORMS_OF_A_KIND; count++) {
            forms.push_back(draw_form(random, kind));
        }
    }
    return forms;
}

PairTask make_pair_task(PairQuery query, const Pairing &pairing, uint64_t seed) {
    Random random(seed);
    PairTask task = {query, pairing, make_forms(seed), std::vector<Pair>(PAIR_COUNT)};
    for (Pair &pair : task.pairs) {
        pair = draw_pair(random, query, pairing);
    }
    return task;
}
