/* Trajectories against tiny straight steps, which only the sweeps and rays answer. */
#include "core/math/pose.h"
#include "tests/unit/core/terrains.h"
#include "tests/unit/core/trajectory/yard.h"

#include <stdio.h>

enum { STEPS = 40, BODIES = 6 };

#define TIME_ERROR 1e-6

static col_vec place_at(const col_projectile *arc, double time) {
    return vec_along(vec_along(arc->origin, arc->velocity, time), *arc->gravity, time * time / 2);
}

static col_shape sphere_at(const col_world *world, col_vec center, double radius) {
    col_shape sphere = col_sphere(radius);
    sphere.dimensions = col_world_describe(world).dimensions;
    sphere.pose.position = center;
    return sphere;
}

static bool step_strikes(const col_world *world, const col_projectile *arc, double from,
                         double to) {
    col_vec start = place_at(arc, from);
    col_vec motion = vec_sub(place_at(arc, to), start);
    if (arc->radius == 0) {
        bool hit;
        col_ray ray = {start, vec_unit_or(motion, vec(1, 0, 0)), vec_length(motion)};
        assert_int_equal(col_world_raycast_any(world, &ray, NULL, NULL, &hit), COL_OK);
        return hit;
    }
    col_shape sphere = sphere_at(world, start, arc->radius - 1e-8);
    col_sweep_hit swept;
    assert_int_equal(
        col_world_sweep(world, (col_probe){&sphere, NULL}, &motion, NULL, NULL, &swept), COL_OK);
    return swept.hit;
}

/* A step that strikes may only have cut the arc's corner, so it is halved until it cannot have. */
static void assert_clear(const col_world *world, const col_projectile *arc, double from,
                         double to) {
    if (to <= from || !step_strikes(world, arc, from, to)) {
        return;
    }
    if (to - from < TIME_ERROR) {
        fail_msg("the path is blocked at %.9f", from);
    }
    assert_clear(world, arc, from, (from + to) / 2);
    assert_clear(world, arc, (from + to) / 2, to);
}

static void assert_flies_freely(const col_world *world, const col_projectile *arc, double seconds) {
    double step = (seconds - TIME_ERROR) / STEPS;
    for (int i = 0; i < STEPS; i++) {
        assert_clear(world, arc, i * step, (i + 1) * step);
    }
}

static col_contact_result nearest_to(const col_world *world, col_vec center, double radius) {
    col_shape sphere = sphere_at(world, center, radius);
    col_contacts found = {0};
    assert_int_equal(
        col_world_contact(world, (col_probe){&sphere, NULL}, 1e9, 1, NULL, NULL, &found), COL_OK);
    col_contact_result nearest = found.items[0];
    col_free(found.items);
    return nearest;
}

static void assert_touches(const col_world *world, const col_projectile *arc, double time,
                           const col_touch *touch) {
    col_vec center = place_at(arc, time);
    assert_near(nearest_to(world, center, arc->radius).distance, 0, 2e-8);
    assert_near(nearest_to(world, touch->point, 0).distance, 0, 2e-8);
    assert_vec_near(vec_along(touch->point, touch->normal, arc->radius), center, 1e-4);
    assert_true(vec_dot(touch->normal, vec_along(arc->velocity, *arc->gravity, time)) < 1e-6);
}

static void check_flight(const col_world *world, col_projectile arc, const thrown *flown) {
    double began = 0;
    for (size_t i = 0; i < flown->bounce_count; i++) {
        const col_bounce *bounce = &flown->bounces[i];
        assert_flies_freely(world, &arc, bounce->time - began);
        assert_touches(world, &arc, bounce->time - began, &bounce->touch);
        col_vec before = vec_along(arc.velocity, *arc.gravity, bounce->time - began);
        col_vec into = vec_scale(bounce->touch.normal, vec_dot(before, bounce->touch.normal));
        arc.velocity =
            vec_along(vec_scale(vec_sub(before, into), 1 - arc.friction), into, -arc.restitution);
        double pull = -vec_dot(*arc.gravity, bounce->touch.normal);
        if (pull <= 1e-3 * vec_length(*arc.gravity)) { /* it is never held by an upright wall */
            double lack = greater(pull - vec_dot(arc.velocity, bounce->touch.normal), 0);
            arc.velocity = vec_along(arc.velocity, bounce->touch.normal, lack);
        }
        arc.origin = bounce->position;
        began = bounce->time;
    }
    assert_flies_freely(world, &arc, flown->end.time - began);
    assert_vec_near(flown->end.position, place_at(&arc, flown->end.time - began), 1e-4);
    if (flown->end.hit) {
        assert_int_equal(flown->bounce_count, arc.max_bounces);
        assert_touches(world, &arc, flown->end.time - began, &flown->end.touch);
    }
}

static col_shape any_flat_composite(void) {
    const col_vec outline[] = {{-2, -1, 0}, {2, -1, 0}, {2, 2, 0}, {0.3, -0.2, 0}, {-2, 2, 0}};
    bool solid[25];
    for (int i = 0; i < 25; i++) {
        solid[i] = i == 0 || random_whole(0, 1);
    }
    col_shape made;
    int kind = random_whole(0, 2);
    assert_int_equal(kind == 0   ? col_polygon_create(outline, 5, &made)
                     : kind == 1 ? col_polyline_create(outline, 5, NULL, &made)
                                 : col_tiles_create(solid, 5, 5, 0.7, 0.6, NULL, &made),
                     COL_OK);
    return made;
}

static col_shape any_heightfield(void) {
    terrain land =
        terrain_of((terrain_kind)random_whole(0, TERRAIN_KINDS - 1), (col_grid){6, 6, 1, 1});
    col_shape field = land.field;
    col_shape_retain(&field);
    terrain_free(&land);
    return field;
}

static col_shape any_compound(int dimensions) {
    col_shape parts[] = {any_specimen(GENERIC, dimensions).shape,
                         any_specimen(GENERIC, dimensions).shape};
    col_shape made;
    assert_int_equal(col_compound_create(parts, NULL, 2, &made), COL_OK);
    col_shape_release(&parts[0]);
    col_shape_release(&parts[1]);
    return made;
}

static col_shape any_obstacle(int dimensions) {
    int kind = random_whole(0, 8);
    if (kind > 3) {
        return kind == 4 ? any_compound(dimensions) : any_specimen(GENERIC, dimensions).shape;
    }
    if (dimensions == 2) {
        return any_flat_composite();
    }
    if (kind < 2) {
        return (kind == 0 ? col_cylinder : col_cone)(random_between(0.2, 2),
                                                     random_between(0.2, 3));
    }
    return kind == 2 ? any_mesh(60, 2) : any_heightfield();
}

static col_world *any_scene(int dimensions, col_vec center) {
    col_world *world = yard_open(dimensions);
    for (int i = 0; i < BODIES; i++) {
        char id[16];
        snprintf(id, sizeof id, "%d", i);
        col_pose pose = any_pose(dimensions, 4);
        pose.position = vec_add(pose.position, center);
        yard_add(world, id, any_obstacle(dimensions), pose);
    }
    col_vec slope = vec_along(vec(0, 1, 0), any_direction(dimensions), 0.3);
    yard_add(world, "ground", col_halfspace(slope, -7), pose_at(center));
    return world;
}

static col_projectile any_projectile(int dimensions, col_vec origin, double metre) {
    double speed = metre * pow(10, random_between(-0.5, 3));
    col_projectile made =
        col_projectile_default(origin, vec_scale(any_direction(dimensions), speed), 2);
    made.radius = random_whole(0, 1) * random_between(0.01, 0.4) * metre;
    made.max_bounces = (uint32_t)random_whole(0, 6);
    made.restitution = clamp(random_between(-0.2, 1.2), 0, 1);
    made.friction = clamp(random_between(-0.5, 1.1), 0, 1);
    return made;
}

static void test_flights_agree_with_tiny_steps(void **state) {
    (void)state;
    size_t bounces = 0;
    for (int round = 0; round < property_rounds(600); round++) {
        int dimensions = 2 + round % 2;
        col_vec center = any_vector(dimensions, round % 5 == 0 ? 1e5 : 0);
        col_world *world = any_scene(dimensions, center);
        col_vec gravity = vec_scale(any_direction(dimensions), round % 7 == 0 ? 0 : 10);
        for (int i = 0; i < 4; i++) {
            col_projectile given =
                any_projectile(dimensions, vec_add(center, any_vector(dimensions, 5)), 1);
            given.gravity = &gravity;
            thrown flown = throw_once(world, given);
            if (nearest_to(world, given.origin, given.radius).overlap) {
                assert_true(flown.end.hit && flown.end.time == 0 && flown.bounce_count == 0);
            } else {
                check_flight(world, given, &flown);
            }
            bounces += flown.bounce_count;
        }
        col_world_destroy(world);
    }
    assert_true(bounces > 1000);
}

static void assert_within(const col_pose *room, double half, int dimensions, col_vec position) {
    col_vec local = vec_abs(pose_inward(room, position));
    assert_true(greater(greater(local.x, local.y), dimensions == 3 ? local.z : 0) < half);
}

/* In turn in metres and pixels, near the origin and far from it, turned and not. */
static void test_nothing_leaves_a_thin_room(void **state) {
    (void)state;
    for (int round = 0; round < property_rounds(600); round++) {
        int dimensions = 2 + round % 2;
        double metre = round % 3 == 0 ? 64 : 1;
        col_pose pose =
            round % 5 < 2 ? pose_at(vec_all(0)) : any_pose(dimensions, round % 5 == 2 ? 1e8 : 9);
        col_world *world = yard_open(dimensions);
        yard_add(world, "room", thin_room(dimensions, vec_all(-4 * metre), vec_all(4 * metre)),
                 pose);
        col_vec gravity = vec(0, -10 * metre * random_whole(0, 1), 0);
        col_projectile given = any_projectile(dimensions, pose.position, metre);
        col_vec corner =
            vec(random_whole(-1, 1), random_whole(-1, 1), random_whole(-1, 1) * (dimensions - 2));
        if (round % 4 < 3) {
            given.velocity = quat_rotate(pose.rotation,
                                         vec_scale(corner, metre * ldexp(1, random_whole(2, 10))));
        }
        given.gravity = &gravity;
        given.max_bounces = 64;
        thrown flown = throw_by_ticks(world, given, 1.0 / 16);
        double half = 4 * metre - given.radius * (1 - 1e-4);
        for (size_t i = 0; i < flown.bounce_count; i++) {
            assert_within(&pose, half, dimensions, flown.bounces[i].position);
        }
        assert_within(&pose, half, dimensions, flown.end.position);
        assert_true(!flown.end.hit || flown.bounce_count == 64);
        col_world_destroy(world);
    }
}

static col_shape any_awkward_solid(int dimensions, double metre) {
    if (metre == 1) {
        return any_specimen((setting)random_whole(ON_GRID, NEARLY_PARALLEL), dimensions).shape;
    }
    col_vec size = vec_scale(vec(random_whole(1, 3), random_whole(1, 3), dimensions - 2), metre);
    int kind = random_whole(0, dimensions == 2 ? 1 : 3);
    if (kind < 2) {
        return kind == 0 ? col_box(size) : col_capsule(vec_all(0), size, metre);
    }
    return (kind == 2 ? col_cylinder : col_cone)(size.x, size.y);
}

/* Whole numbers meet edges and corners squarely, and a large shape is rounded coarsely. */
static void test_going_on_never_starts_inside(void **state) {
    (void)state;
    for (int round = 0; round < property_rounds(400); round++) {
        int dimensions = 2 + round % 2;
        double metre = round % 3 == 0 ? 1000 : 1;
        col_world *world = yard_open(dimensions);
        for (int i = 0; i < 3; i++) {
            col_vec place = vec_scale(vector_in(ON_GRID, dimensions, 2), metre);
            yard_add(world, (char[]){(char)('a' + i), 0}, any_awkward_solid(dimensions, metre),
                     pose_at(place));
        }
        col_vec origin = vec_scale(vector_in(ON_GRID, dimensions, 6), metre);
        col_vec aim = vec_scale(vector_in(ON_GRID, dimensions, 2), metre);
        col_vec gravity = vec(0, -8 * metre * random_whole(0, 1), 0);
        col_projectile given = any_projectile(dimensions, origin, metre);
        given.velocity = vec_along(vec_sub(aim, origin), gravity, -0.5);
        given.radius = random_whole(0, 2) * metre / 2;
        given.gravity = &gravity;
        given.max_bounces = 64;
        thrown flown = throw_by_ticks(world, given, 0.125);
        if (nearest_to(world, origin, given.radius).distance > -1e-9) {
            assert_true(!flown.end.hit || flown.bounce_count == 64);
            assert_true(nearest_to(world, flown.end.position, given.radius).distance > -1e-9);
        }
        col_world_destroy(world);
    }
}

/* Among flat walls, as a curved one would magnify each rounding. */
static void test_ticks_follow_the_path_of_one_query(void **state) {
    (void)state;
    for (int round = 0; round < property_rounds(300); round++) {
        int dimensions = 2 + round % 2;
        col_world *world = yard_open(dimensions);
        yard_add(world, "room", thin_room(dimensions, vec_all(-4), vec_all(4)),
                 any_pose(dimensions, 1));
        col_projectile given = any_projectile(dimensions, any_vector(dimensions, 1), 1);
        given.max_bounces *= 3;
        thrown whole = throw_once(world, given);
        thrown pieced = throw_by_ticks(world, given, 1.0 / 30);
        assert_int_equal(pieced.bounce_count, whole.bounce_count);
        assert_true(pieced.end.hit == whole.end.hit && pieced.end.resting == whole.end.resting);
        assert_near(pieced.end.time, whole.end.time, TIME_ERROR);
        assert_vec_near(pieced.end.position, whole.end.position, 1e-5);
        col_world_destroy(world);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_flights_agree_with_tiny_steps),
        cmocka_unit_test(test_nothing_leaves_a_thin_room),
        cmocka_unit_test(test_going_on_never_starts_inside),
        cmocka_unit_test(test_ticks_follow_the_path_of_one_query),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
