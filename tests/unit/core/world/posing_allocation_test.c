/*
 * A posed body, through random changes, rollbacks and failed allocations, against a compound that
 * is built anew for each moment asked about.
 */
#include "core/math/pose.h"
#include "tests/unit/core/world/dolls.h"
#include "tests/unit/failing_allocations.h"

enum { TICKS = 40 };

#define TICK_SECONDS 0.125

typedef struct figure {
    const skeleton *bones;
    col_pose pose;
    double angle;
    bool is_posed;
    col_pose parts[DOLL_PARTS];
    double numbers[DOLL_NUMBERS];
} figure;

typedef struct film {
    col_world *world;
    int dimensions;
    skeleton skeletons[2];
    int tick;
    figure starts[TICKS + 1]; /* at each tick, after any edit */
    figure ends[TICKS + 1];   /* where the move from there arrives */
} film;

static void reset_parts(figure *shown) {
    shown->is_posed = false;
    for (int i = 0; i < DOLL_PARTS; i++) {
        shown->parts[i] = shown->bones->parts[i].pose;
    }
}

static size_t pose_count(const figure *shown) {
    return shown->is_posed ? DOLL_PARTS : 0;
}

static col_status put_figure(const film *shot, const figure *shown, bool teleport) {
    col_body doll = doll_of("doll", &shown->bones->hitboxes);
    doll.position = shown->pose.position;
    doll.rotation = shown->pose.rotation;
    doll.angle = shown->angle;
    doll.hitbox_poses = shown->numbers;
    doll.hitbox_pose_count = (uint32_t)pose_count(shown);
    return col_world_put(shot->world, &doll, teleport);
}

static col_status place_figure(const film *shot, const figure *shown, bool teleport) {
    col_status status = col_world_place(shot->world, "doll", &shown->pose.position,
                                        &shown->pose.rotation, shown->angle, teleport);
    return status != COL_OK
               ? status
               : col_world_pose_hitboxes(shot->world, "doll", shown->numbers, pose_count(shown));
}

static figure any_change(const film *shot, figure next) {
    if (random_whole(0, 1)) {
        next.pose.position = any_vector(shot->dimensions, 9);
    }
    if (random_whole(0, 2) == 0) {
        next.angle = random_between(-9, 9);
        next.pose.rotation =
            shot->dimensions == 2 ? col_quat_from_angle(next.angle) : any_rotation(3);
    }
    if (random_whole(0, 5) == 0) {
        next.bones = &shot->skeletons[random_whole(0, 3) == 0];
        reset_parts(&next);
    }
    if (random_whole(0, 1)) {
        next.is_posed = true;
        any_hitbox_poses(shot->dimensions, next.parts, next.numbers);
    }
    return next;
}

/* Parts do not move toward those of other hitboxes. */
static figure arrival(const figure *start, const figure *next) {
    figure end = start->bones == next->bones ? *next : *start;
    end.pose = next->pose;
    return end;
}

static void play(film *shot) {
    const figure *start = &shot->starts[shot->tick];
    figure next = any_change(shot, *start);
    bool is_edit = random_whole(0, 5) == 0;
    bool teleport = random_whole(0, 7) == 0;
    bool is_quick = next.bones == start->bones && random_whole(0, 2) > 0;
    assert_int_equal(is_edit ? col_world_begin_edit(shot->world)
                             : col_world_begin_tick(shot->world, shot->tick + 1,
                                                    (shot->tick + 1) * TICK_SECONDS),
                     COL_OK);
    fail_allocations_after(random_whole(0, 3) == 0 ? (size_t)random_whole(0, 3) : SIZE_MAX);
    col_status status = (is_quick ? place_figure : put_figure)(shot, &next, teleport);
    bool refused = stop_failing_allocations();
    assert_true(status == COL_OK || (status == COL_NO_MEMORY && refused));
    if (status != COL_OK || random_whole(0, 5) == 0) {
        col_world_rollback(shot->world);
        return;
    }
    col_world_commit(shot->world);
    if (!is_edit) {
        shot->ends[shot->tick++] = teleport ? *start : arrival(start, &next);
    }
    shot->starts[shot->tick] = next;
}

static figure figure_at(const film *shot, double time) {
    int tick = (int)(time / TICK_SECONDS);
    double share = time / TICK_SECONDS - tick;
    figure then = shot->starts[tick];
    const figure *end = share > 0 ? &shot->ends[tick] : &shot->starts[tick];
    then.pose = pose_between(&then.pose, &end->pose, share);
    for (int i = 0; i < DOLL_PARTS; i++) {
        then.parts[i] = pose_between(&then.parts[i], &end->parts[i], share);
    }
    return then;
}

static bool check_ray(const film *shot, const col_filter *filter, const col_shape *wanted,
                      col_vec aim) {
    col_vec direction = any_direction(shot->dimensions);
    col_ray ray = {vec_along(aim, direction, -4), direction, 8};
    col_ray_hit expected;
    col_ray_hit found;
    assert_int_equal(col_raycast(wanted, &ray, NULL, &expected), COL_OK);
    assert_int_equal(col_world_raycast(shot->world, &ray, filter, NULL, &found), COL_OK);
    assert_int_equal(found.hit, expected.hit);
    if (found.hit) {
        assert_near(found.distance, expected.distance, 1e-9);
        assert_string_equal(found.piece.part, expected.piece.part);
    }
    return found.hit;
}

static void check_contact(const film *shot, const col_filter *filter, const col_shape *wanted,
                          col_vec near) {
    col_shape probe = col_sphere(0.5);
    probe.dimensions = shot->dimensions;
    probe.pose.position = vec_add(near, any_vector(shot->dimensions, 3));
    col_contact_result expected;
    col_contacts found = {0};
    assert_int_equal(col_contact(&probe, wanted, NULL, &expected), COL_OK);
    assert_int_equal(col_world_contact(shot->world, (col_probe){&probe, NULL},
                                       greater(expected.distance, 0) + 1e-6, 1, filter, NULL,
                                       &found),
                     COL_OK);
    assert_int_equal(found.count, 1);
    assert_near(found.items[0].distance, expected.distance, 1e-9);
    col_free(found.items);
}

static bool check_moment(const film *shot, double time) {
    figure then = figure_at(shot, time);
    col_shape wanted = skeleton_rebuilt(then.bones, then.parts);
    wanted.pose = pose_compose(&then.pose, &wanted.pose);
    col_filter filter = {.layers = COL_ALL_LAYERS, .rewind = true, .at = time, .hitboxes = true};
    col_vec aim = pose_outward(&wanted.pose, then.parts[random_whole(0, DOLL_PARTS - 1)].position);
    bool hit = check_ray(shot, &filter, &wanted, aim);
    check_contact(shot, &filter, &wanted, aim);
    col_shape_release(&wanted);
    return hit;
}

static void open_film(film *shot, int dimensions) {
    col_world_options options = col_world_options_default(dimensions);
    *shot = (film){.dimensions = dimensions,
                   .skeletons = {any_skeleton(dimensions), any_skeleton(dimensions)}};
    shot->starts[0] = (figure){.bones = &shot->skeletons[0], .pose = pose_at(vec_all(0))};
    reset_parts(&shot->starts[0]);
    assert_int_equal(col_world_create(&options, &shot->world), COL_OK);
    assert_int_equal(col_world_begin_edit(shot->world), COL_OK);
    assert_int_equal(put_figure(shot, &shot->starts[0], false), COL_OK);
    col_world_commit(shot->world);
}

static void close_film(film *shot) {
    col_world_limit_past(shot->world, 0);
    assert_int_equal(col_world_memory(shot->world).past, 0);
    col_world_destroy(shot->world);
    skeleton_free(&shot->skeletons[0]);
    skeleton_free(&shot->skeletons[1]);
}

static void test_posed_hitboxes_answer_as_a_compound_built_so(void **state) {
    (void)state;
    static film shot;
    int hits = 0;
    for (int round = 0; round < property_rounds(30); round++) {
        open_film(&shot, 2 + round % 2);
        while (shot.tick < TICKS) {
            play(&shot);
            double now = shot.tick * TICK_SECONDS;
            hits += check_moment(&shot, now);
            hits += check_moment(&shot, random_between(greater(now - TICK_SECONDS, 0), now));
            hits += check_moment(&shot, random_between(greater(now - 1, 0), now));
        }
        close_film(&shot);
    }
    assert_true(hits > 1000);
}

static void test_poses_count_as_memory_now_and_in_the_past(void **state) {
    (void)state;
    static film shot;
    open_film(&shot, 3);
    figure *shown = &shot.starts[0];
    col_memory unposed = col_world_memory(shot.world);
    col_memory posed[3];
    for (int i = 0; i < 3; i++) {
        any_hitbox_poses(3, shown->parts, shown->numbers);
        col_world_begin_tick(shot.world, i + 1, (i + 1) * TICK_SECONDS);
        assert_int_equal(col_world_pose_hitboxes(shot.world, "doll", shown->numbers, DOLL_PARTS),
                         COL_OK);
        col_change change = col_world_change(shot.world, 0);
        assert_true(change.posed && change.only_moved && !change.jumped);
        col_world_commit(shot.world);
        posed[i] = col_world_memory(shot.world);
    }
    assert_true(posed[0].present >= unposed.present + sizeof shown->numbers);
    assert_int_equal(posed[2].present, posed[0].present);
    assert_true(posed[2].past >= posed[0].past + 2 * sizeof shown->numbers);
    close_film(&shot);
}

static void test_bad_poses_and_repeated_ones_change_nothing(void **state) {
    (void)state;
    static film shot;
    open_film(&shot, 3);
    double *numbers = shot.starts[0].numbers;
    any_hitbox_poses(3, shot.starts[0].parts, numbers);
    col_world_begin_edit(shot.world);
    assert_int_equal(col_world_pose_hitboxes(shot.world, "doll", numbers, DOLL_PARTS), COL_OK);
    col_world_commit(shot.world);
    col_world_begin_edit(shot.world);
    assert_int_equal(col_world_pose_hitboxes(shot.world, "doll", numbers, DOLL_PARTS), COL_OK);
    assert_int_equal(col_world_pose_hitboxes(shot.world, "dull", numbers, DOLL_PARTS),
                     COL_NOT_FOUND);
    assert_int_equal(col_world_pose_hitboxes(shot.world, "doll", numbers, 3), COL_INVALID);
    assert_int_equal(col_world_pose_hitboxes(shot.world, "doll", NULL, DOLL_PARTS), COL_INVALID);
    numbers[6] = NAN;
    assert_int_equal(col_world_pose_hitboxes(shot.world, "doll", numbers, DOLL_PARTS), COL_INVALID);
    numbers[3] = numbers[4] = numbers[5] = numbers[6] = 0;
    assert_int_equal(col_world_pose_hitboxes(shot.world, "doll", numbers, DOLL_PARTS), COL_INVALID);
    col_shape borrowed;
    col_vec velocity;
    col_world_shape(shot.world, "doll", &(col_filter){.hitboxes = true}, &borrowed, &velocity);
    col_body copy = col_body_default("copy", borrowed);
    assert_int_equal(col_world_put(shot.world, &copy, false), COL_INVALID);
    assert_int_equal(col_world_change_count(shot.world), 0);
    col_world_commit(shot.world);
    close_film(&shot);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_posed_hitboxes_answer_as_a_compound_built_so),
        cmocka_unit_test(test_poses_count_as_memory_now_and_in_the_past),
        cmocka_unit_test(test_bad_poses_and_repeated_ones_change_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
