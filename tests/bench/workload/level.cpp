// Draws the level, rolling ground with box buildings, and the queries that start in its open air.
#include <algorithm>
#include <map>

#include "tests/bench/workload/random.h"
#include "tests/bench/workload/workload.h"

namespace {

constexpr double CELL = 2;
constexpr size_t CELLS_FOR_A_BUILDING = 54;
constexpr size_t RAY_COUNT = 100000;
constexpr size_t STRIDE_COUNT = 20000;
constexpr double EYE_HEIGHT = 1.7;
constexpr double WALL_CLEARANCE = STRIDE_RADIUS + 0.05;
constexpr double WIDEST_REACH = 8; // of a building and its clearance, from its centre
constexpr col_vec UP = {0, 1, 0};

// A box's corner has one bit for each axis.
constexpr uint32_t BOX_FACES[6][4] = {{0, 4, 6, 2}, {1, 3, 7, 5}, {0, 1, 5, 4},
                                      {2, 6, 7, 3}, {0, 2, 3, 1}, {4, 5, 7, 6}};

struct Building {
    col_pose pose;
    col_vec half_extents;

    bool covers(col_vec point) const {
        const col_vec local = to_local(pose, point);
        return std::abs(local.x) < half_extents.x + WALL_CLEARANCE &&
               std::abs(local.z) < half_extents.z + WALL_CLEARANCE;
    }
};

class LevelMaker {
  public:
    LevelMaker(uint64_t seed, size_t cell_count)
        : random(seed), cells(cell_count), half_width(CELL * static_cast<double>(cell_count) / 2) {
    }

    Level make(bool with_buildings) {
        add_ground();
        for (size_t taken = 0; with_buildings && taken < cells * cells;
             taken += CELLS_FOR_A_BUILDING) {
            add_building();
        }
        for (size_t count = 0; count < RAY_COUNT; count++) {
            level.rays.push_back(draw_ray());
            level.sight_lines.push_back(draw_sight_line());
        }
        for (size_t count = 0; count < STRIDE_COUNT; count++) {
            level.strides.push_back(draw_stride());
        }
        return std::move(level);
    }

  private:
    Random random;
    size_t cells;
    double half_width;
    Level level;
    std::multimap<double, Building> buildings_by_x;

    void add_quad(uint32_t a, uint32_t b, uint32_t c, uint32_t d) {
        level.indices.insert(level.indices.end(), {a, b, c, a, c, d});
    }

    void add_ground() {
        const auto side = static_cast<uint32_t>(cells + 1);
        for (uint32_t row = 0; row < side; row++) {
            for (uint32_t column = 0; column < side; column++) {
                const double x = column * CELL - half_width;
                const double z = row * CELL - half_width;
                const double hills = 6 * std::sin(x / 40) * std::cos(z / 50);
                const double bumps = 1.5 * std::sin(x / 9 + 1) * std::sin(z / 7);
                level.vertices.push_back({x, hills + bumps + random.between(-0.15, 0.15), z});
                if (row < cells && column < cells) {
                    const uint32_t corner = row * side + column;
                    add_quad(corner, corner + side, corner + side + 1, corner + 1);
                }
            }
        }
    }

    // The point of the ground's triangles that lies above or below `point`.
    col_vec grounded(col_vec point) const {
        double column = 0;
        double row = 0;
        const double across = std::modf((point.x + half_width) / CELL, &column);
        const double along = std::modf((point.z + half_width) / CELL, &row);
        const col_vec *near =
            &level.vertices[static_cast<size_t>(row) * (cells + 1) + static_cast<size_t>(column)];
        const double middle = near[across > along ? 1 : cells + 1].y;
        point.y = near->y + (middle - near->y) * std::max(across, along) +
                  (near[cells + 2].y - middle) * std::min(across, along);
        return point;
    }

    col_vec draw_ground_point() {
        return grounded(random.in_cube(-half_width, half_width));
    }

    void add_building() {
        const col_vec half = {random.between(2, 5), random.between(2, 10), random.between(2, 5)};
        // Sunk a little, so that it stands in a slope and not over it.
        const col_pose pose = {draw_ground_point() + UP * (half.y - 1),
                               turn_about(UP, random.between(0, 2 * M_PI))};
        const auto first = static_cast<uint32_t>(level.vertices.size());
        for (unsigned corner = 0; corner < 8; corner++) {
            level.vertices.push_back(
                to_world(pose, {corner & 1 ? half.x : -half.x, corner & 2 ? half.y : -half.y,
                                corner & 4 ? half.z : -half.z}));
        }
        for (const auto &face : BOX_FACES) {
            add_quad(first + face[0], first + face[1], first + face[2], first + face[3]);
        }
        buildings_by_x.emplace(pose.position.x, Building{pose, half});
    }

    bool is_built_on(col_vec point) const {
        return std::any_of(buildings_by_x.lower_bound(point.x - WIDEST_REACH),
                           buildings_by_x.upper_bound(point.x + WIDEST_REACH),
                           [point](const auto &entry) { return entry.second.covers(point); });
    }

    col_vec draw_open_ground() {
        col_vec point = draw_ground_point();
        while (is_built_on(point)) {
            point = draw_ground_point();
        }
        return point;
    }

    col_ray draw_ray() {
        const col_vec ground = draw_open_ground();
        return {ground + UP * random.between(1, 10), random.direction(), 100};
    }

    col_ray draw_sight_line() {
        for (;;) {
            const col_vec from = draw_open_ground();
            const col_vec heading = random.heading();
            const col_vec to = from + heading * random.between(5, 50);
            if (std::abs(to.x) < half_width && std::abs(to.z) < half_width) {
                const col_vec line = grounded(to) - from;
                return {from + UP * EYE_HEIGHT, unit(line), length(line)};
            }
        }
    }

    Stride draw_stride() {
        const double height = STRIDE_RADIUS + STRIDE_HALF_LENGTH + random.between(0.1, 0.6);
        const double pitch = random.between(0, M_PI / 4);
        return {draw_open_ground() + UP * height,
                random.heading() * std::cos(pitch) - UP * std::sin(pitch)};
    }
};

} // namespace

Level make_level(uint64_t seed, size_t cells) {
    return LevelMaker(seed, cells).make(true);
}

Level make_bare_level(uint64_t seed, size_t cells) {
    return LevelMaker(seed, cells).make(false);
}
