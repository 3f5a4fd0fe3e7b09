// Rounds the ground of a level with no buildings to the samples of a 16-bit heightmap.
#include <algorithm>

#include "tests/bench/workload/workload.h"

Field make_field(uint64_t seed) {
    Level ground = make_bare_level(seed, FIELD_SIDE - 1);
    const auto [lowest, highest] =
        std::minmax_element(ground.vertices.begin(), ground.vertices.end(),
                            [](col_vec first, col_vec second) { return first.y < second.y; });
    Field field;
    field.corner = {ground.vertices[0].x, lowest->y, ground.vertices[0].z};
    field.spacing = ground.vertices[1].x - ground.vertices[0].x;
    field.top = highest->y - lowest->y;
    for (const col_vec &vertex : ground.vertices) {
        const double share = (vertex.y - lowest->y) / field.top;
        field.samples.push_back(static_cast<uint16_t>(std::lround(share * UINT16_MAX)));
    }
    field.rays = std::move(ground.rays);
    field.strides = std::move(ground.strides);
    return field;
}
