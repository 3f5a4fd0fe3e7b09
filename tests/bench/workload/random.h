// Seeded uniform draws. The standard fixes mt19937_64's output but not that of its distributions,
// so those are written out here, and every compiler makes the same workload.
#ifndef TESTS_BENCH_WORKLOAD_RANDOM_H
#define TESTS_BENCH_WORKLOAD_RANDOM_H

#include <random>

#include "tests/bench/workload/geometry.h"

class Random {
  public:
    explicit Random(uint64_t seed) : engine(seed) {
    }

    double between(double low, double high) {
        return low + (high - low) * std::ldexp(static_cast<double>(engine() >> 11), -53);
    }

    size_t below(size_t count) {
        return engine() % count;
    }

    col_vec in_cube(double low, double high) {
        return {between(low, high), between(low, high), between(low, high)};
    }

    col_vec heading() {
        const double angle = between(0, 2 * M_PI);
        return {std::cos(angle), 0, std::sin(angle)};
    }

    col_vec direction() {
        const double height = between(-1, 1);
        return heading() * std::sqrt(1 - height * height) + col_vec{0, height, 0};
    }

    // Two circles whose squared radii share 1 evenly cover the unit quaternions evenly.
    col_quat rotation() {
        const double share = between(0, 1);
        const col_vec first = heading() * std::sqrt(share);
        const col_vec second = heading() * std::sqrt(1 - share);
        return {first.x, first.z, second.x, second.z};
    }

  private:
    std::mt19937_64 engine;
};

#endif
