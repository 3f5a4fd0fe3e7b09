/* Scatters stairs, slopes, pillars, low walls, overhangs and gaps, which may run into each other.
 */
#include "tests/unit/core/referee/level.h"

#include "tests/unit/core/referee/decks.h"

#define HALF_WIDTH 12.0
#define WALL_HEIGHT 40.0

/* SplitMix64, whose sequences differ well even for neighbouring seeds. */
double roll(dice *chance, double low, double high) {
    uint64_t bits = chance->state += UINT64_C(0x9e3779b97f4a7c15);
    bits = (bits ^ bits >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
    bits = (bits ^ bits >> 27) * UINT64_C(0x94d049bb133111eb);
    return low + (high - low) * ldexp((double)((bits ^ bits >> 31) >> 11), -53);
}

bool roll_chance(dice *chance, double likelihood) {
    return roll(chance, 0, 1) < likelihood;
}

static col_vec roll_within(dice *chance, col_vec low, col_vec high) {
    double x = roll(chance, low.x, high.x);
    double y = roll(chance, low.y, high.y);
    return vec(x, y, roll(chance, low.z, high.z));
}

col_vec roll_vec(dice *chance, double most) {
    return roll_within(chance, vec_all(-most), vec_all(most));
}

variant variant_of(uint64_t seed) {
    game_kind game = (game_kind)(seed % GAME_KINDS);
    figure_kind curved = seed / CURVED_SEEDS == 1 ? CYLINDER : CONE;
    return (variant){.game = game,
                     .figure = game == IN_3D && seed >= CURVED_SEEDS
                                   ? curved
                                   : (figure_kind)(seed % FIGURE_KINDS),
                     .frame = (arena_frame)(seed % ARENA_FRAMES),
                     .thin = seed % VARIANTS >= VARIANTS / 2,
                     .terrain_cells = 24};
}

arena variant_open(variant kind) {
    return arena_open_in_units(kind.game == IN_3D ? 3 : 2, kind.game == TOP_DOWN ? 0 : GRAVITY,
                               kind.frame, kind.metre > 0 ? kind.metre : 1);
}

/* A six-sided barrel with flat ends. */
static col_shape barrel(const arena *place) {
    const col_vec outline[6] = {{0.25, 0, 0},   {0.4, 0.5, 0},  {0.3, 1.8, 0},
                                {-0.3, 1.8, 0}, {-0.4, 0.5, 0}, {-0.25, 0, 0}};
    col_vec points[18];
    for (int i = 0; i < 18; i++) {
        int turns = i / 6;
        points[i] = quat_rotate(turn_about(vec(0, 1, 0), turns * M_PI / 3),
                                vec_scale(outline[i % 6], place->metre));
    }
    col_shape shape;
    require_ok(place->dimensions == 2 ? col_polygon_create(points, 6, &shape)
                                      : col_hull_create(points, 18, &shape));
    return shape;
}

void add_figure(arena *place, const char *id, figure_kind figure, col_vec position,
                const col_mover *settings) {
    col_shape shape = col_capsule(vec(0, 0.4, 0), vec(0, 1.4, 0), 0.4);
    if (figure == SPHERE) {
        shape = col_sphere(0.4);
        shape.pose.position.y = 0.4;
    } else if (figure == BOX) {
        shape = col_box(vec(0.4, 0.9, 0.4));
        shape.pose.position.y = 0.9;
    } else if (figure == HULL) {
        shape = barrel(place);
    } else if (figure != CAPSULE) {
        shape = figure == CYLINDER ? col_cylinder(0.4, 1.8) : col_cone(0.4, 1.8);
        shape.pose.position.y = 0.9;
    }
    arena_mover(place, id, shape, position, settings);
    col_shape_release(&shape);
}

/* Where one obstacle stands. */
typedef struct site {
    scenery *built;
    dice *chance;
    col_pose pose;
} site;

static void add_part(const site *here, col_pose pose, col_vec half) {
    scenery_box(here->built, pose_compose(&here->pose, &pose), half);
}

/* It reaches well under the ground, which may be uneven. */
static void add_block(const site *here, double x, col_vec size) {
    add_part(here, pose_at(vec(x, size.y / 2 - 1, 0)), vec(size.x / 2, size.y / 2 + 1, size.z / 2));
}

static void add_stairs(const site *here) {
    col_vec step = roll_within(here->chance, vec(0.25, 0.12, 1), vec(0.6, 0.38, 3));
    for (int i = 0; i < 6; i++) {
        add_block(here, i * step.x, vec(step.x, (i + 1) * step.y, step.z));
    }
}

static void add_slope(const site *here, double least_degrees, double most_degrees) {
    double angle = roll(here->chance, least_degrees, most_degrees) * M_PI / 180;
    col_vec half = roll_within(here->chance, vec(2, 1, 0.8), vec(3.5, 1, 2));
    add_part(here, (col_pose){vec(0, -0.5, 0), turn_about(vec(0, 0, 1), angle)}, half);
}

static void add_gap(const site *here) {
    col_vec size = roll_within(here->chance, vec(1, 0.5, 1), vec(2, 1.2, 3));
    add_block(here, 0, size);
    add_block(here, size.x + roll(here->chance, 0.3, 3), size);
}

static void add_obstacle(const site *here, int number) {
    dice *chance = here->chance;
    double tallest = here->built->place->dimensions == 2 ? 1.5 : 5;
    switch (number % 7) {
    case 0:
        add_stairs(here);
        break;
    case 1:
        add_slope(here, 10, 48);
        break;
    case 2:
        add_slope(here, 52, 80);
        break;
    case 3: /* a pillar */
        add_block(here, 0, roll_within(chance, vec(0.2, 1, 0.2), vec(1.5, tallest, 1.5)));
        break;
    case 4: /* a low wall */
        add_block(here, 0, roll_within(chance, vec(0.05, 0.2, 2), vec(0.5, 1.2, 5)));
        break;
    case 5: { /* an overhang */
        col_pose above = pose_at(vec(0, roll(chance, 1.2, 3), 0));
        add_part(here, above, roll_within(chance, vec(0.5, 0.05, 0.5), vec(2, 0.2, 2)));
        break;
    }
    default:
        add_gap(here);
    }
}

static double hills(double x, double z) {
    return 0.5 * sin(x / 2) * cos(z / 3) + 0.08 * sin(5 * x + 3 * z) * sin(7 * z);
}

static void add_yard(scenery *built) {
    double width = HALF_WIDTH;
    for (int side = 0; side < (built->place->dimensions == 2 ? 2 : 4); side++) {
        col_vec out = vec_scale(side < 2 ? vec(1, 0, 0) : vec(0, 0, 1), side % 2 ? 1 : -1);
        col_vec half = side < 2 ? vec(0.5, WALL_HEIGHT, width) : vec(width, WALL_HEIGHT, 0.5);
        scenery_box(built, pose_at(vec_scale(out, width)), half);
    }
}

static void build_under_gravity(scenery *built, int terrain_cells, dice *chance) {
    bool planar = built->place->dimensions == 2;
    if (built->thin) {
        scenery_terrain(built, HALF_WIDTH, terrain_cells, hills);
    } else {
        col_vec corner = vec(HALF_WIDTH, 0, HALF_WIDTH);
        scenery_tiles(built, vec_sub(vec(0, -1, 0), corner), corner, vec(6, 1, 6));
    }
    int first = (int)roll(chance, 0, 7);
    for (int i = 0; i < (planar ? 4 : 21); i++) {
        col_vec spot = roll_vec(chance, HALF_WIDTH - 2);
        double yaw = roll(chance, 0, 2 * M_PI);
        col_quat turn = planar ? quat_identity() : turn_about(vec(0, 1, 0), yaw);
        add_obstacle(&(site){built, chance, {vec(spot.x, 0, spot.z), turn}}, first + i);
    }
}

static void build_top_down(scenery *built, dice *chance) {
    for (int side = -1; side <= 1; side += 2) {
        scenery_box(built, pose_at(vec(0, side * HALF_WIDTH, 0)), vec(HALF_WIDTH, 0.5, 0));
    }
    for (int i = 0; i < 30; i++) {
        col_vec spot = roll_vec(chance, HALF_WIDTH);
        col_quat turn = turn_about(vec(0, 0, 1), roll(chance, 0, M_PI));
        if (hypot(spot.x, spot.y) > 4) {
            scenery_box(built, (col_pose){spot, turn},
                        roll_within(chance, vec(0.03, 0.1, 0), vec(0.6, 2, 0)));
        }
    }
}

/* Some lie over each other, and some slope. Seen from above, they are gates that face any way. */
static void scatter_decks(arena *place, game_kind game, dice *chance) {
    for (int i = 0; i < (game == IN_3D ? 16 : 8); i++) {
        col_vec spot = roll_vec(chance, HALF_WIDTH - 2);
        spot.y = game == TOP_DOWN ? spot.y : roll(chance, 0.2, 3);
        double steepest = game == TOP_DOWN ? M_PI : 0.7;
        double tilt = roll_chance(chance, 0.6) ? 0 : roll(chance, -steepest, steepest);
        deck made = roll_deck(chance, roll(chance, 1, 4), false);
        add_deck(place, (char[]){(char)('a' + i), 0}, made,
                 (col_pose){spot, turn_about(vec(0, 0, 1), tilt)});
    }
}

/* Some stand, and some lie or lean, half buried. */
static void scatter_curved(arena *place, dice *chance) {
    for (int i = 0; i < 24; i++) {
        col_vec spot = roll_vec(chance, HALF_WIDTH - 2);
        col_vec size = roll_within(chance, vec(0.2, 0.2, 0), vec(2, 3, 0));
        double lean = roll_chance(chance, 0.5) ? M_PI / 2 : roll(chance, 0, M_PI);
        col_vec pivot = vec_unit(vec(spot.y, 0, spot.x));
        col_pose pose = {vec(spot.x, 0, spot.z), turn_about(pivot, i % 4 < 2 ? 0 : lean)};
        arena_add(place, (char[]){'c', (char)('a' + i), 0},
                  i % 2 ? col_cone(size.x, size.y) : col_cylinder(size.x, size.y), pose);
    }
}

col_vec build_level(arena *place, variant kind, dice *chance) {
    scenery built = {.place = place, .thin = kind.thin};
    add_yard(&built);
    if (kind.game == TOP_DOWN) {
        build_top_down(&built, chance);
    } else {
        build_under_gravity(&built, kind.terrain_cells, chance);
    }
    scenery_finish(&built);
    if (kind.curved) {
        scatter_curved(place, chance);
    }
    if (kind.one_way) {
        scatter_decks(place, kind.game, chance);
    }
    return kind.game == TOP_DOWN ? vec_all(0) : vec(roll(chance, -9, 9), 6, 0);
}
