// The seeded input that every library is given, as plain data. Metres, Y up.
#ifndef TESTS_BENCH_WORKLOAD_WORKLOAD_H
#define TESTS_BENCH_WORKLOAD_WORKLOAD_H

#include <string>
#include <vector>

#include "tests/bench/workload/geometry.h"

enum class Kind { sphere, box, capsule, triangle, hull, cylinder };

// A shape about its own origin. A capsule or cylinder lies along Y.
struct Form {
    Kind kind;
    double radius;
    double half_length;
    col_vec half_extents;
    std::vector<col_vec> points;
};

// 64 forms of each kind, which everything else refers to by index.
using Forms = std::vector<Form>;
constexpr size_t FORMS_OF_A_KIND = 64;
Forms make_forms(uint64_t seed);

inline size_t first_form(Kind kind) {
    return static_cast<size_t>(kind) * FORMS_OF_A_KIND;
}

struct Placed {
    size_t form;
    col_pose pose;
};

struct Pairing {
    const char *name;
    Kind a, b;
    double spacing; // of the centres, at which about half of the pairs overlap
};

extern const std::vector<Pairing> PAIRINGS;
extern const std::vector<Pairing> CYLINDER_PAIRINGS; // timed beside Bullet alone

enum class PairQuery { collide, contact, sweep };
constexpr double PAIR_SWEEP_LENGTH = 4;

struct Pair {
    Placed a, b;
    col_vec motion; // of `a`, in a sweep
};

struct PairTask {
    PairQuery query;
    Pairing pairing;
    Forms forms;
    std::vector<Pair> pairs;
};

PairTask make_pair_task(PairQuery query, const Pairing &pairing, uint64_t seed);

// The move of an upright capsule, or of a cylinder as wide and as tall, through the level.
struct Stride {
    col_vec start, motion;
};

constexpr double STRIDE_RADIUS = 0.4;
constexpr double STRIDE_HALF_LENGTH = 0.5;
constexpr double STRIDE_HALF_HEIGHT = STRIDE_HALF_LENGTH + STRIDE_RADIUS;

struct Level {
    std::vector<col_vec> vertices;
    std::vector<uint32_t> indices;
    std::vector<col_ray> rays;
    std::vector<col_ray> sight_lines;
    std::vector<Stride> strides;

    size_t triangle_count() const {
        return indices.size() / 3;
    }
};

enum class LevelQuery { ray, sight, sweep, cylinder_sweep, build, bytes };

// `cells` is the count along each side; buildings keep their density.
constexpr size_t LEVEL_CELLS = 300;
Level make_level(uint64_t seed, size_t cells);

// The same ground and kinds of query, with no buildings.
Level make_bare_level(uint64_t seed, size_t cells);

constexpr int FIELD_SIDE = 1024;

// A bare level as a square heightmap, of FIELD_SIDE rows.
struct Field {
    std::vector<uint16_t> samples;
    col_vec corner; // where the first sample would lie if it were 0
    double spacing = 0;
    double top = 0; // of the greatest sample, above the corner
    std::vector<col_ray> rays;
    std::vector<Stride> strides;

    double height_of(uint16_t sample) const {
        return top * sample / UINT16_MAX;
    }
};

enum class FieldQuery { ray, sweep };

Field make_field(uint64_t seed);

constexpr size_t CROWD_TICKS = 30;
constexpr double TICK_SECONDS = 1.0 / 60;

struct Crowd {
    Forms forms;
    std::vector<std::vector<Placed>> frames; // every body at the start, and after each tick
    std::vector<col_ray> rays;               // for the last frame
};

enum class CrowdQuery { tick, ray };

Crowd make_crowd(uint64_t seed);

#endif
