/* Walls as plain boxes, and pills as a segment with a radius. */
#include "tests/unit/core/referee/firing_range.h"

void range_open(firing_range *range, int round, double gravity_in_2d) {
    int dimensions = 2 + round % 2;
    arena_frame turned = (arena_frame)(round / 4 % ARENA_FRAMES);
    range->place = arena_open(dimensions, dimensions == 2 ? gravity_in_2d : GRAVITY, turned);
    range->built = (scenery){.place = &range->place, .thin = round / 2 % 2 == 1};
    range->wall_count = 0;
}

void range_add_wall(firing_range *range, col_vec min, col_vec max) {
    assert_true(range->wall_count < MAX_RANGE_WALLS);
    range->walls[range->wall_count++] = (bounds){min, max};
    col_vec size = vec_sub(max, min);
    col_vec counts = vec(size.x > 1 ? 3 : 1, size.y > 1 ? 2 : 1, size.z > 1 ? 2 : 1);
    scenery_tiles(&range->built, min, max, counts);
}

col_vec range_flatten(const firing_range *range, col_vec point) {
    return vec(point.x, point.y, range->place.dimensions == 2 ? 0 : point.z);
}

static bool line_meets(const bounds *wall, int dimensions, col_vec from, col_vec to,
                       double margin) {
    double enters = 0;
    double leaves = 1;
    for (int axis = 0; axis < (dimensions == 2 ? 2 : 3) && enters <= leaves; axis++) {
        double half = greater(vec_coordinate(bounds_half(wall), axis) + margin, 0);
        double start = vec_coordinate(vec_sub(from, bounds_center(wall)), axis);
        double change = vec_coordinate(vec_sub(to, from), axis);
        if (change == 0 && fabs(start) > half) {
            return false;
        }
        if (change != 0) {
            double first = (-half - start) / change;
            double second = (half - start) / change;
            enters = greater(enters, lesser(first, second));
            leaves = lesser(leaves, greater(first, second));
        }
    }
    return enters <= leaves;
}

bool range_line_is_clear(const firing_range *range, col_vec from, col_vec to, double margin) {
    for (size_t i = 0; i < range->wall_count; i++) {
        if (line_meets(&range->walls[i], range->place.dimensions, from, to, margin)) {
            return false;
        }
    }
    return true;
}

col_shape pill_shape(pill kind) {
    if (kind.has_flat_ends) {
        col_shape cylinder = col_cylinder(kind.radius, kind.height);
        cylinder.pose.position.y = kind.height / 2;
        return cylinder;
    }
    return col_capsule(vec(0, kind.radius, 0), vec(0, kind.height - kind.radius, 0), kind.radius);
}

col_vec pill_center(pill kind, col_vec position) {
    return vec_add(position, vec(0, kind.height / 2, 0));
}

double pill_distance(pill kind, col_vec position, col_vec point) {
    if (kind.has_flat_ends) {
        col_vec away = vec_sub(point, pill_center(kind, position));
        double aside = hypot(away.x, away.z) - kind.radius;
        double beyond = fabs(away.y) - kind.height / 2;
        return aside > 0 && beyond > 0 ? hypot(aside, beyond) : greater(aside, beyond);
    }
    double height = clamp(point.y - position.y, kind.radius, kind.height - kind.radius);
    return vec_distance(point, vec_add(position, vec(0, height, 0))) - kind.radius;
}

col_vec pill_point(const firing_range *range, pill kind, double turn, double rise) {
    if (kind.has_flat_ends) {
        return vec(kind.radius * cos(2 * M_PI * turn), rise * kind.height,
                   kind.radius * sin(2 * M_PI * turn));
    }
    double straight = kind.height - 2 * kind.radius;
    double along = rise * (straight + M_PI * kind.radius) - M_PI * kind.radius / 2;
    double on_axis = clamp(along, 0, straight);
    double latitude = (along - on_axis) / kind.radius;
    double longitude = 2 * M_PI * (range->place.dimensions == 2 ? floor(2 * turn) / 2 : turn);
    col_vec outward =
        vec(cos(latitude) * cos(longitude), sin(latitude), cos(latitude) * sin(longitude));
    return range_flatten(range, vec_along(vec(0, kind.radius + on_axis, 0), outward, kind.radius));
}

col_shot range_shot(const firing_range *range, col_vec origin, col_vec direction) {
    return col_shot_default(PLAYER, arena_outward(&range->place, origin),
                            arena_direction(&range->place, direction));
}
