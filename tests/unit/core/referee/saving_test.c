/* The bytes of a saved mover, and what a reloaded one may do. */
#include "tests/unit/core/referee/fixture.h"
#include "tests/unit/core/referee/journal.h"
#include "tests/unit/core/referee/machinery.h"

static size_t saved_size(const arena *place) {
    return col_world_save_mover(place->world, PLAYER, NULL, 0);
}

static void begin_edit(arena *place) {
    col_world_commit(place->world);
    require_ok(col_world_begin_edit(place->world));
}

static col_status restore(arena *place, const uint8_t *bytes, size_t size) {
    return col_world_restore_mover(place->world, PLAYER, bytes, size);
}

static void running_jumping_and_falling_need_no_bytes(void **state) {
    (void)state;
    arena *place = open_floor(vec(0, 30, 0), NULL);
    arena_box(place, "roof", vec(-1, 29, -1), vec(4, 30, 1));
    for (int i = 1; i <= 80; i++) {
        arena_tick(place, i * 0.05);
        double flown = greater(place->time - 0.5, 0);
        double height = greater(30 + 5 * flown - GRAVITY * square(flown) / 2, 0);
        assert_accepted(arena_claim(place, vec(6 * place->time, height, 0)));
        assert_int_equal(saved_size(place), 0);
    }
    assert_int_equal(col_world_save_mover(place->world, "floor", NULL, 0), 0);
    assert_int_equal(col_world_save_mover(place->world, "nobody", NULL, 0), 0);
}

static void a_push_is_saved_until_it_lapses(void **state) {
    (void)state;
    arena *place = open_floor(vec_all(0), NULL);
    arena_push(place, vec(8, 5, 0), 0.3);
    uint8_t bytes[9] = {[8] = 77};
    assert_in_range(col_world_save_mover(place->world, PLAYER, bytes, 8), 9, COL_MAX_SAVED_MOVER);
    assert_int_equal(bytes[8], 77);
    arena_tick(place, 1.5);
    assert_accepted(arena_claim(place, vec_all(0)));
    assert_int_equal(saved_size(place), 0);
}

static void nonsense_is_refused_and_changes_nothing(void **state) {
    (void)state;
    uint8_t bytes[COL_MAX_SAVED_MOVER] = {0};
    arena *place = open_floor(vec_all(0), NULL);
    arena_push(place, vec(8, 5, 0), 0.3);
    size_t size = col_world_save_mover(place->world, PLAYER, bytes, sizeof bytes);
    place = open_floor(vec_all(0), NULL);
    assert_int_equal(restore(place, bytes, size), COL_CONFLICT);
    begin_edit(place);
    for (size_t cut = 1; cut < size; cut++) {
        assert_int_equal(restore(place, bytes, cut), COL_INVALID);
    }
    assert_int_equal(restore(place, bytes, size + 1), COL_INVALID);
    const uint8_t not_a_number[] = {1, 3, 0, 0, 0, 0, 0, 0, 0xf8, 0x7f, 0};
    assert_int_equal(restore(place, not_a_number, sizeof not_a_number), COL_INVALID);
    assert_int_equal(restore(place, (const uint8_t[]){1, 200, 0}, 3), COL_INVALID);
    assert_int_equal(restore(place, (const uint8_t[]){2, 0}, 2), COL_INVALID);
    assert_int_equal(col_world_restore_mover(place->world, "floor", bytes, size), COL_NOT_A_MOVER);
    assert_int_equal(col_world_restore_mover(place->world, "nobody", bytes, size), COL_NOT_FOUND);
    assert_int_equal(saved_size(place), 0);

    assert_int_equal(restore(place, bytes, size), COL_OK);
    assert_true(saved_size(place) > 0);
    col_world_rollback(place->world);
    assert_int_equal(saved_size(place), 0);
}

/* A credit of 16 along x, until the time 2. */
static void bytes_of_version_1_are_read(void **state) {
    (void)state;
    const uint8_t bytes[52] = {1, 6, 3, [9] = 0x30, 0x40, [42] = 0x40};
    arena place = arena_open(3, 0, PLAIN);
    col_mover settings = col_mover_default(1);
    add_figure(&place, PLAYER, SPHERE, vec_all(0), &settings);
    assert_int_equal(restore(&place, bytes, sizeof bytes), COL_OK);
    arena_tick(&place, 1);
    assert_accepted(arena_claim(&place, vec(16.5, 0, 0)));
    assert_refused(arena_claim(&place, vec(17, 0, 0)), COL_TOO_FAST);
    arena_close(&place);
}

/* The shooter sees its own carriage 0.1 s late, and the target beyond its front wall 0.3 s late. */
static void a_shot_from_a_train_counts_after_a_reload(void **state) {
    (void)state;
    col_mover settings = col_mover_default(6);
    arena *place = open_empty(3, GRAVITY);
    arena_add(place, MACHINE, col_box(vec(2, 0.5, 2)), pose_at(vec(0, -0.5, 0)));
    arena_box(place, "target", vec(-50, -9, -1), vec(50, -8, 1));
    add_figure(place, PLAYER, CAPSULE, vec_all(0), &settings);
    journal *kept = journal_open(place);
    for (int i = 1; i <= 10; i++) {
        arena_tick(place, i * 0.1);
        arena_place(place, MACHINE, pose_at(vec(2 * i, -0.5, 0)), false);
        col_claim claim = {.to = vec(2 * (i - 1), 0, 0), .has_at = true, .at = place->time - 0.1};
        assert_accepted(arena_judge(place, claim));
        journal_note(kept, place);
    }
    journal_reload(kept, place);
    journal_close(kept);
    col_shot shot = col_shot_default(PLAYER, arena_outward(place, vec(18, 1, 0)),
                                     arena_direction(place, vec(0, -1, 0)));
    shot.has_at = true;
    shot.at = place->clock_start + 0.7;
    col_shot_result result;
    require_ok(col_world_shoot(place->world, &shot, NULL, &result, NULL));
    assert_accepted(result);
    assert_string_equal(result.first.piece.body, MACHINE);
}

static void a_mover_that_stood_still_falls_from_when_its_ground_went(void **state) {
    (void)state;
    arena *place = open_floor(vec_all(0), NULL);
    arena_tick(place, 3);
    require_ok(col_world_remove(place->world, "floor"));
    arena_tick(place, 3.1);
    assert_accepted(arena_claim(place, vec(0, -0.05, 0)));
    arena_tick(place, 5);
    assert_refused(arena_claim(place, vec(0, -0.05, 0)), COL_AIRBORNE);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(running_jumping_and_falling_need_no_bytes),
        cmocka_unit_test(a_push_is_saved_until_it_lapses),
        cmocka_unit_test(nonsense_is_refused_and_changes_nothing),
        cmocka_unit_test(bytes_of_version_1_are_read),
        cmocka_unit_test(a_shot_from_a_train_counts_after_a_reload),
        cmocka_unit_test(a_mover_that_stood_still_falls_from_when_its_ground_went),
    };
    return run_in_every_frame(tests, sizeof tests / sizeof *tests);
}
