// Draws the crowd: bodies that drift and spin, with their poses worked out for every tick.
#include <algorithm>

#include "tests/bench/workload/random.h"
#include "tests/bench/workload/workload.h"

namespace {

constexpr size_t BODY_COUNT = 10000;
constexpr size_t RAY_COUNT = 100000;
constexpr double WIDEST_REACH = 1.3; // of a body, from its centre
constexpr Kind KINDS[] = {Kind::sphere, Kind::capsule, Kind::box};

col_vec draw_position(Random &random) {
    return {random.between(-50, 50), random.between(0, 10), random.between(-50, 50)};
}

void add_body(Random &random, Kind kind, Crowd &crowd) {
    const size_t form = first_form(kind) + random.below(FORMS_OF_A_KIND);
    const col_pose start = {draw_position(random), random.rotation()};
    const double speed = random.between(0, 5);
    const col_vec velocity = random.direction() * speed;
    const double spin = random.between(0, 2);
    const col_vec axis = random.direction();
    double time = 0;
    for (std::vector<Placed> &frame : crowd.frames) {
        const col_quat rotation = turn_about(axis, spin * time) * start.rotation;
        frame.push_back({form, {start.position + velocity * time, rotation}});
        time += TICK_SECONDS;
    }
}

bool holds(const Form &form, const col_pose &pose, col_vec point) {
    const col_vec local = to_local(pose, point);
    if (form.kind == Kind::box) {
        const col_vec &half = form.half_extents;
        return std::abs(local.x) <= half.x && std::abs(local.y) <= half.y &&
               std::abs(local.z) <= half.z;
    }
    const col_vec on_axis = {0, std::clamp(local.y, -form.half_length, form.half_length), 0};
    return length(local - on_axis) <= form.radius;
}

bool is_taken(const Forms &forms, const std::vector<Placed> &sorted_by_x, col_vec point) {
    auto body = std::partition_point(sorted_by_x.begin(), sorted_by_x.end(), [&](const auto &one) {
        return one.pose.position.x < point.x - WIDEST_REACH;
    });
    for (; body != sorted_by_x.end() && body->pose.position.x < point.x + WIDEST_REACH; ++body) {
        if (std::abs(body->pose.position.z - point.z) < WIDEST_REACH &&
            holds(forms[body->form], body->pose, point)) {
            return true;
        }
    }
    return false;
}

// No ray starts inside a body: some libraries would stop there at once, and others go on.
void add_rays(Random &random, Crowd &crowd) {
    std::vector<Placed> bodies = crowd.frames.back();
    std::sort(bodies.begin(), bodies.end(), [](const Placed &a, const Placed &b) {
        return a.pose.position.x < b.pose.position.x;
    });
    while (crowd.rays.size() < RAY_COUNT) {
        const col_vec origin = draw_position(random);
        if (!is_taken(crowd.forms, bodies, origin)) {
            crowd.rays.push_back({origin, random.direction(), 50});
        }
    }
}

} // namespace

Crowd make_crowd(uint64_t seed) {
    Random random(seed);
    Crowd crowd = {make_forms(seed), {}, {}};
    crowd.frames.resize(CROWD_TICKS + 1);
    for (size_t body = 0; body < BODY_COUNT; body++) {
        add_body(random, KINDS[body % std::size(KINDS)], crowd);
    }
    add_rays(random, crowd);
    return crowd;
}
