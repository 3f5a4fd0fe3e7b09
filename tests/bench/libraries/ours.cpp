// libcollide, as it is shipped and through its public header alone.
//
// Timed: one call for each query, with its status checked and no work limit. Pairs are an array
// of ready col_shape values. A tick is its begin, a col_world_place by id for each body, the
// commit and col_world_pairs, which also sorts them.
#include "tests/bench/libraries/ours.h"

#include "tests/bench/libraries/libraries.h"

namespace {

struct ReadyPair {
    col_shape a, b;
};

struct ReadySweep {
    col_shape a, b;
    col_vec motion;
};

HeldShape hold(const col_shape &shape) {
    return {new col_shape(shape), [](const col_shape *held) {
                col_shape_release(held);
                delete held;
            }};
}

col_shape upright_capsule(double radius, double half_length) {
    return col_capsule({0, -half_length, 0}, {0, half_length, 0}, radius);
}

HeldShape make_shape(const Form &form) {
    switch (form.kind) {
    case Kind::sphere:
        return hold(col_sphere(form.radius));
    case Kind::box:
        return hold(col_box(form.half_extents));
    case Kind::capsule:
        return hold(upright_capsule(form.radius, form.half_length));
    case Kind::cylinder:
        return hold(col_cylinder(form.radius, 2 * form.half_length));
    case Kind::triangle:
        return hold(col_triangle(form.points[0], form.points[1], form.points[2]));
    default:
        col_shape hull;
        must(col_hull_create(form.points.data(), form.points.size(), &hull));
        return hold(hull);
    }
}

double usual_history() {
    return col_world_options_default(3).history;
}

HeldWorld make_world(double history, const std::vector<col_body> &bodies) {
    col_world_options options = col_world_options_default(3);
    options.history = history;
    options.max_rewind = std::min(options.max_rewind, history);
    col_world *world = nullptr;
    must(col_world_create(&options, &world));
    must(col_world_begin_edit(world));
    for (const col_body &body : bodies) {
        must(col_world_put(world, &body, false));
    }
    col_world_commit(world);
    return {world, col_world_destroy};
}

col_shape place(const std::vector<HeldShape> &shapes, const Placed &placed) {
    col_shape shape = *shapes[placed.form];
    shape.pose = placed.pose;
    return shape;
}

double signed_distance(const col_shape &a, const col_shape &b) {
    col_contact_result result;
    must(col_contact(&a, &b, nullptr, &result));
    return result.distance;
}

double swept_distance(const col_shape &mover, const col_vec &motion, const col_shape &target,
                      double motion_length) {
    col_sweep_hit result;
    must(col_sweep(&mover, &motion, &target, nullptr, nullptr, &result));
    return result.hit ? result.fraction * motion_length : MISS;
}

// The queries capture `shapes`, because the placed copies only borrow their hulls.
Entry pair_sweeps(const PairTask &task, const std::vector<HeldShape> &shapes) {
    auto pairs = converted(task.pairs, [&](const Pair &pair) {
        return ReadySweep{place(shapes, pair.a), place(shapes, pair.b), pair.motion};
    });
    return {OURS, "col_sweep", over(std::move(pairs), [shapes](const ReadySweep &pair) {
                return swept_distance(pair.a, pair.motion, pair.b, PAIR_SWEEP_LENGTH);
            })};
}

Entry pair_overlaps(const PairTask &task, const std::vector<HeldShape> &shapes) {
    auto pairs = converted(task.pairs, [&](const Pair &pair) {
        return ReadyPair{place(shapes, pair.a), place(shapes, pair.b)};
    });
    if (task.query == PairQuery::collide) {
        return {OURS, "col_collide", over(std::move(pairs), [shapes](const ReadyPair &pair) {
                    col_collision result;
                    must(col_collide(&pair.a, &pair.b, nullptr, &result));
                    return result.overlap;
                })};
    }
    return {OURS, "col_contact", over(std::move(pairs), [shapes](const ReadyPair &pair) {
                return std::max(0.0, -signed_distance(pair.a, pair.b));
            })};
}

Run world_rays(const HeldWorld &world, const std::vector<col_ray> &rays) {
    return over(rays, [world](const col_ray &ray) {
        col_ray_hit result;
        must(col_world_raycast(world.get(), &ray, nullptr, nullptr, &result));
        return result.hit ? result.distance : MISS;
    });
}

Run shape_rays(const HeldShape &ground, const std::vector<col_ray> &rays) {
    return over(rays, [ground](const col_ray &ray) {
        col_ray_hit result;
        must(col_raycast(ground.get(), &ray, nullptr, &result));
        return result.hit ? result.distance : MISS;
    });
}

Run mesh_sight_lines(const Level &level) {
    return over(level.sight_lines, [mesh = make_our_mesh(level)](const col_ray &ray) {
        bool hit = false;
        must(col_raycast_any(mesh.get(), &ray, nullptr, &hit));
        return hit;
    });
}

Run world_sight_lines(const Level &level) {
    return over(level.sight_lines, [world = make_our_world(level)](const col_ray &ray) {
        bool hit = false;
        must(col_world_raycast_any(world.get(), &ray, nullptr, nullptr, &hit));
        return hit;
    });
}

Run strides(const HeldShape &ground, const std::vector<Stride> &all,
            const col_shape &upright = upright_capsule(STRIDE_RADIUS, STRIDE_HALF_LENGTH)) {
    return over(all, [upright, ground](const Stride &stride) {
        col_shape mover = upright;
        mover.pose.position = stride.start;
        return swept_distance(mover, stride.motion, *ground, 1);
    });
}

Entry mesh_build(const Level &level) {
    const auto mesh = std::make_shared<HeldShape>();
    return {OURS, "col_mesh_create", [mesh, &level](Answers &) { *mesh = make_our_mesh(level); },
            [mesh] { mesh->reset(); }};
}

Entry mesh_bytes(const Level &level) {
    const col_mesh_info info = col_mesh_describe(make_our_mesh(level)->as.mesh);
    return {OURS, "col_mesh_describe", {}, {}, static_cast<double>(info.bytes)};
}

HeldShape make_heightmap(const Field &field) {
    const col_grid grid = {FIELD_SIDE, FIELD_SIDE, field.spacing, field.spacing};
    col_shape heightmap;
    must(col_heightmap_create(&grid, field.samples.data(), field.top, nullptr, &heightmap));
    heightmap.pose.position = field.corner;
    return hold(heightmap);
}

class CrowdWorld {
  public:
    HeldWorld world;

    CrowdWorld(const Crowd &played, double seconds) : crowd(played), history(seconds) {
        for (size_t body = 0; body < crowd.frames[0].size(); body++) {
            ids.push_back(std::to_string(body));
        }
    }

    ~CrowdWorld() {
        col_free(pairs.items);
    }

    void restart() {
        const std::vector<HeldShape> shapes = converted(crowd.forms, make_shape);
        std::vector<col_body> bodies;
        for (const Placed &placed : crowd.frames[0]) {
            col_body body = col_body_default(ids[bodies.size()].c_str(), *shapes[placed.form]);
            body.position = placed.pose.position;
            body.rotation = placed.pose.rotation;
            bodies.push_back(body);
        }
        world = make_world(history, bodies);
    }

    void play(Answers &answers) {
        answers.clear();
        for (size_t tick = 1; tick <= CROWD_TICKS; tick++) {
            move_all(tick);
            must(col_world_pairs(world.get(), nullptr, nullptr, &pairs, nullptr));
            answers.push_back(static_cast<double>(pairs.count));
        }
    }

  private:
    const Crowd &crowd;
    double history;
    std::vector<std::string> ids;
    col_pairs pairs = {};

    void move_all(size_t tick) {
        const double time = static_cast<double>(tick) * TICK_SECONDS;
        must(col_world_begin_tick(world.get(), static_cast<int64_t>(tick), time));
        for (size_t body = 0; body < ids.size(); body++) {
            const col_pose &pose = crowd.frames[tick][body].pose;
            must(col_world_place(world.get(), ids[body].c_str(), &pose.position, &pose.rotation, 0,
                                 false));
        }
        col_world_commit(world.get());
    }
};

Entry crowd_ticks(const Crowd &crowd, const char *method, double history) {
    const auto state = std::make_shared<CrowdWorld>(crowd, history);
    return {OURS, method, [state](Answers &answers) { state->play(answers); },
            [state] { state->restart(); }};
}

// The rays meet the world as the ticks have left it, and not one that is freshly built.
Run crowd_rays(const Crowd &crowd) {
    CrowdWorld state(crowd, usual_history());
    Answers unused;
    state.restart();
    state.play(unused);
    return world_rays(state.world, crowd.rays);
}

} // namespace

std::vector<double> our_distances(const PairTask &task) {
    const std::vector<HeldShape> shapes = converted(task.forms, make_shape);
    return converted(task.pairs, [&](const Pair &pair) {
        return signed_distance(place(shapes, pair.a), place(shapes, pair.b));
    });
}

HeldShape make_our_mesh(const Level &level) {
    col_shape mesh;
    must(col_mesh_create(level.vertices.data(), level.vertices.size(), level.indices.data(),
                         level.triangle_count(), nullptr, &mesh));
    return hold(mesh);
}

HeldWorld make_our_world(const Level &level) {
    const HeldShape mesh = make_our_mesh(level);
    return make_world(usual_history(), {col_body_default("level", *mesh)});
}

void enter_ours(const PairTask &task, Entries &entries) {
    const std::vector<HeldShape> shapes = converted(task.forms, make_shape);
    entries.push_back(task.query == PairQuery::sweep ? pair_sweeps(task, shapes)
                                                     : pair_overlaps(task, shapes));
}

void enter_ours(const Level &level, LevelQuery query, Entries &entries) {
    switch (query) {
    case LevelQuery::ray:
        entries.push_back({OURS, "col_raycast", shape_rays(make_our_mesh(level), level.rays)});
        entries.push_back(for_information(
            {OURS, "col_world_raycast", world_rays(make_our_world(level), level.rays)}));
        break;
    case LevelQuery::sight:
        entries.push_back({OURS, "col_raycast_any", mesh_sight_lines(level)});
        entries.push_back(
            for_information({OURS, "col_world_raycast_any", world_sight_lines(level)}));
        break;
    case LevelQuery::sweep:
        entries.push_back({OURS, "col_sweep", strides(make_our_mesh(level), level.strides)});
        break;
    case LevelQuery::cylinder_sweep:
        entries.push_back({OURS, "col_sweep",
                           strides(make_our_mesh(level), level.strides,
                                   col_cylinder(STRIDE_RADIUS, 2 * STRIDE_HALF_HEIGHT))});
        break;
    case LevelQuery::build:
        entries.push_back(mesh_build(level));
        break;
    case LevelQuery::bytes:
        entries.push_back(mesh_bytes(level));
        break;
    }
}

void enter_ours(const Field &field, FieldQuery query, Entries &entries) {
    const HeldShape ground = make_heightmap(field);
    entries.push_back(query == FieldQuery::ray
                          ? Entry{OURS, "col_raycast", shape_rays(ground, field.rays)}
                          : Entry{OURS, "col_sweep", strides(ground, field.strides)});
}

void enter_ours(const Crowd &crowd, CrowdQuery query, Entries &entries) {
    if (query == CrowdQuery::ray) {
        entries.push_back({OURS, "col_world_raycast", crowd_rays(crowd)});
        return;
    }
    // No other library keeps a past, but a game pays for one unless it asks for none.
    entries.push_back(crowd_ticks(crowd, "default history", usual_history()));
    entries.push_back(for_information(crowd_ticks(crowd, "no history", 0)));
}
