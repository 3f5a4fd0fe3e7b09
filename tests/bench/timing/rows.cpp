// Says for each row what is asked, who answers, and how closely they must agree.
#include "tests/bench/timing/rows.h"

#include <optional>

namespace {

// Floats and margins may turn a near miss into a hit, and a cast that grazes may stop centimetres
// early or late. A query that is set up wrongly differs in about half of its answers.
constexpr Agreement YES_OR_NO = {0, 0.001};
constexpr Agreement DEPTH = {0.01, 0.005};
constexpr Agreement CAST = {0.02, 0.01};
constexpr Agreement CROWD_RAY = {0.02, 0.03}; // Bullet takes a ray within 1 cm for a hit
constexpr Agreement MESH_RAY = {0.001, 0.001};
constexpr Agreement PAIR_COUNT = {5, 0};

struct PairRows {
    const char *name;
    PairQuery query;
    Agreement agreement;
    const char *peers[7]; // in the order of PAIRINGS
};

constexpr PairRows PAIR_ROWS[] = {
    {"collide/",
     PairQuery::collide,
     YES_OR_NO,
     {"ODE", "ODE", "Bullet", "ODE", "ODE", "libccd", "libccd"}},
    {"contact/",
     PairQuery::contact,
     DEPTH,
     {"ODE", "ODE", "Bullet", "Bullet", "Bullet", "Bullet", "Bullet"}},
    {"sweep/",
     PairQuery::sweep,
     CAST,
     {"Bullet", "Bullet", "Bullet", "Bullet", "FCL", "Bullet", "Bullet"}},
};

// Each part of the workload is drawn when a chosen row first needs it.
struct Workload {
    uint64_t seed;
    PairTask pairs = {};
    std::optional<Level> level = {};
    std::optional<Field> field = {};
    std::optional<Crowd> crowd = {};
};

using Shared = std::shared_ptr<Workload>;

auto pair_entries(const Shared &workload, PairQuery query, const Pairing &pairing) {
    return [=](bool with_peers, Entries &entries) {
        const PairTask &task = workload->pairs = make_pair_task(query, pairing, workload->seed);
        enter_ours(task, entries);
        if (with_peers) {
            enter_peers(task, entries);
        }
        return task.pairs.size();
    };
}

size_t count_of(const Level &level, LevelQuery query) {
    switch (query) {
    case LevelQuery::ray:
        return level.rays.size();
    case LevelQuery::sight:
        return level.sight_lines.size();
    case LevelQuery::sweep:
    case LevelQuery::cylinder_sweep:
        return level.strides.size();
    case LevelQuery::bytes:
        return level.triangle_count();
    default:
        return 1;
    }
}

auto level_entries(const Shared &workload, LevelQuery query) {
    return [=](bool with_peers, Entries &entries) {
        if (!workload->level) {
            workload->level = make_level(workload->seed, LEVEL_CELLS);
        }
        const Level &level = *workload->level;
        enter_ours(level, query, entries);
        if (with_peers) {
            enter_embree(level, query, entries);
            enter_bullet(level, query, entries);
        }
        return count_of(level, query);
    };
}

auto field_entries(const Shared &workload, FieldQuery query) {
    return [=](bool with_peers, Entries &entries) {
        if (!workload->field) {
            workload->field = make_field(workload->seed);
        }
        const Field &field = *workload->field;
        enter_ours(field, query, entries);
        if (with_peers) {
            enter_bullet(field, query, entries);
        }
        return query == FieldQuery::ray ? field.rays.size() : field.strides.size();
    };
}

auto crowd_entries(const Shared &workload, CrowdQuery query) {
    return [=](bool with_peers, Entries &entries) {
        if (!workload->crowd) {
            workload->crowd = make_crowd(workload->seed);
        }
        const Crowd &crowd = *workload->crowd;
        enter_ours(crowd, query, entries);
        if (with_peers) {
            enter_ode(crowd, query, entries);
            enter_bullet(crowd, query, entries);
        }
        return query == CrowdQuery::tick ? CROWD_TICKS : crowd.rays.size();
    };
}

} // namespace

std::vector<Row> make_rows(uint64_t seed) {
    const Shared workload = std::make_shared<Workload>(Workload{seed});
    std::vector<Row> rows;
    for (const PairRows &group : PAIR_ROWS) {
        for (size_t index = 0; index < PAIRINGS.size(); index++) {
            rows.push_back({std::string(group.name) + PAIRINGS[index].name, group.peers[index],
                            group.agreement, pair_entries(workload, group.query, PAIRINGS[index])});
        }
        for (const Pairing &pairing : CYLINDER_PAIRINGS) {
            rows.push_back({std::string(group.name) + pairing.name, "Bullet", group.agreement,
                            pair_entries(workload, group.query, pairing)});
        }
    }
    rows.push_back({"level/ray", "Embree", MESH_RAY, level_entries(workload, LevelQuery::ray)});
    rows.push_back(
        {"level/sight", "Embree", YES_OR_NO, level_entries(workload, LevelQuery::sight)});
    rows.push_back({"level/sweep", "Bullet", CAST, level_entries(workload, LevelQuery::sweep)});
    rows.push_back({"level/cylinder-sweep", "Bullet", CAST,
                    level_entries(workload, LevelQuery::cylinder_sweep)});
    rows.push_back({"level/build", "Embree", {}, level_entries(workload, LevelQuery::build)});
    rows.push_back({"level/bytes", "Embree", {}, level_entries(workload, LevelQuery::bytes)});
    rows.push_back({"field/ray", "Bullet", CAST, field_entries(workload, FieldQuery::ray)});
    rows.push_back({"field/sweep", "Bullet", CAST, field_entries(workload, FieldQuery::sweep)});
    rows.push_back({"crowd/tick", "ODE", PAIR_COUNT, crowd_entries(workload, CrowdQuery::tick)});
    rows.push_back({"crowd/ray", "Bullet", CROWD_RAY, crowd_entries(workload, CrowdQuery::ray)});
    return rows;
}
