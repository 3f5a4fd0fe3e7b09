/* Each machine reaches under the floor, so that nothing is crushed beneath it. */
#include "tests/unit/core/referee/machinery.h"

#include "tests/unit/core/referee/decks.h"

col_pose machine_pose(const machine *built, double time) {
    double phase = sin(built->pace * time);
    phase = built->jerky ? asin(phase) : phase;
    return (col_pose){vec_along(built->home, built->stroke, phase),
                      turn_about(built->axis, built->swing * phase)};
}

col_vec machine_carry(const machine *built, col_vec point, double from, double to) {
    col_pose before = machine_pose(built, from);
    col_pose after = machine_pose(built, to);
    return vec_sub(pose_outward(&after, pose_inward(&before, point)), point);
}

/* Returns its half extents. */
static col_vec design(machine *built, machine_kind kind, bool planar, dice *chance) {
    double size = roll(chance, 2, 6);
    double top = roll(chance, 0.05, 0.9);
    *built = (machine){.home = vec(0, top - 10, 0),
                       .axis = planar || kind == SEESAW ? vec(0, 0, 1) : vec(0, 1, 0),
                       .pace = roll(chance, 0.4, 1.5)};
    switch (kind) {
    case SHUTTLE:
        built->stroke.x = roll(chance, 1, 6);
        return vec(size, 10, size);
    case LIFT:
        built->stroke.y = roll(chance, 1, 4);
        return vec(size, 10, size);
    case SEESAW:
        built->home.y = top - 2;
        built->swing = roll(chance, 0.1, 0.4);
        return vec(size, 2, size);
    case SLIDING_DOOR:
        built->home.y = 0;
        built->stroke = vec(roll(chance, 0, 2), 0, planar ? 0 : roll(chance, 0, 2));
        return vec(0.1, 3, size);
    case TURNTABLE:
        built->swing = roll(chance, 0.3, 1.2);
        return vec(size, 10, size);
    default:
        built->home.y = 0;
        built->swing = roll(chance, 0.3, 0.8);
        return vec(0.1, 3, 2);
    }
}

col_vec machine_build(machine *built, arena *place, variant kind, dice *chance) {
    bool planar = kind.game != IN_3D;
    bool top_down = kind.game == TOP_DOWN;
    int choice = (int)roll(chance, 0, planar ? TURNTABLE : MACHINE_KINDS);
    if (top_down) {
        choice = choice % 2 ? SLIDING_DOOR : SWINGING_DOOR;
    } else {
        arena_box(place, "floor", vec(-500, -1, -500), vec(500, 0, 500));
    }
    col_vec half = design(built, (machine_kind)choice, planar, chance);
    built->jerky = roll_chance(chance, 0.5);
    if (kind.one_way && choice != SLIDING_DOOR && choice != SWINGING_DOOR) { /* only its top */
        built->home.y += half.y;
        add_deck(place, MACHINE, roll_deck(chance, half.x, true), machine_pose(built, 0));
        return vec(1, built->home.y + 1, 0);
    }
    arena_add(place, MACHINE, col_box(half), machine_pose(built, 0));
    return vec(1, built->home.y + half.y + 1, 0);
}
