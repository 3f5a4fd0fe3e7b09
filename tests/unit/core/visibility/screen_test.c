/* Holds the shortcut for many eyes against a look from each. */
#include "core/visibility/occlusion.h"
#include "core/visibility/screen.h"
#include "tests/unit/core/visibility/stage.h"

#include <stdlib.h>

enum { CELLS = 8, POINTS = CELLS + 1, ALL_EYES = (1 << MOST_EYES) - 1 };

static view scenery_of(const stage *scene) {
    view hiders = view_at(scene->world, 0, NULL);
    hiders.layers = col_world_layer(scene->world, "scenery");
    return hiders;
}

static eyes eyes_round(const stage *scene, double spread) {
    eyes looking = {{scene->outlook.position}, MOST_EYES};
    for (int i = 1; i < MOST_EYES; i++) {
        looking.places[i] = vec_add(looking.places[0], any_vector(scene->dimensions, spread));
    }
    return looking;
}

/* A point of a grid across the x axis. A rough one folds over itself. */
static col_vec grid_point(const stage *scene, int row, int column, double roughness) {
    col_vec even = vec(0, row - CELLS / 2.0, scene->dimensions == 2 ? 0 : column - CELLS / 2.0);
    return vec_add(even, any_vector(scene->dimensions, roughness));
}

static void add_sheet(stage *scene, col_pose pose, double roughness, int holes_in_100) {
    col_vec points[POINTS * POINTS];
    for (int i = 0; i < POINTS * POINTS; i++) {
        points[i] = grid_point(scene, i % POINTS, i / POINTS, roughness);
    }
    uint32_t indices[6 * CELLS * CELLS];
    size_t count = 0;
    for (uint32_t i = 0; i < 2 * CELLS * CELLS; i++) {
        uint32_t corner = i / 2 / CELLS * POINTS + i / 2 % CELLS;
        if (random_whole(1, 100) > holes_in_100) {
            indices[count++] = corner;
            indices[count++] = corner + (i % 2 ? 1 : POINTS);
            indices[count++] = corner + POINTS + 1;
        }
    }
    col_shape shape;
    assert_int_equal(
        scene->dimensions == 2
            ? col_polyline_create(points, holes_in_100 ? POINTS / 2 + 1 : POINTS, NULL, &shape)
            : col_mesh_create(points, (size_t)POINTS * POINTS, indices, count / 3, NULL, &shape),
        COL_OK);
    stage_add(scene, shape, pose);
}

static void add_blocks(stage *scene, col_pose pose, int holes_in_100) {
    for (int i = 0; i < (scene->dimensions == 2 ? POINTS : POINTS * POINTS); i++) {
        col_pose place = pose_at(grid_point(scene, i % POINTS, i / POINTS, 0));
        if (random_whole(1, 100) > holes_in_100) {
            stage_add(scene, col_box(vec(0.1, 0.5, scene->dimensions == 2 ? 0 : 0.5)),
                      pose_compose(&pose, &place));
        }
    }
}

/* Some walls run through the eyes, and some through the box. */
static stage walled_stage(int round) {
    int dimensions = 2 + round % 2;
    stage scene = stage_open(dimensions, any_pose(dimensions, round % 5 == 0 ? 1e6 : 10),
                             vec(12, 0, 0), vec_add(vec_all(0.7), any_vector(3, 0.4)));
    for (int walls = random_whole(1, 2); walls > 0; walls--) {
        col_pose pose = {vec_add(vec(random_between(1, 12), 0, 0), any_vector(dimensions, 2)),
                         col_quat_from_angle(random_between(-1, 1))};
        int holes_in_100 = 8 * random_whole(0, 1);
        if (random_whole(0, 2)) {
            add_sheet(&scene, pose, 0.3 * random_whole(0, 3), holes_in_100);
        } else {
            add_blocks(&scene, pose, holes_in_100);
        }
    }
    return scene;
}

static void test_no_screened_eye_sees_the_box(void **state) {
    (void)state;
    int rounds = property_rounds(400);
    int hidden = 0;
    int screened = 0;
    patch_list patches = {0};
    for (int round = 0; round < rounds; round++) {
        stage scene = walled_stage(round);
        view hiders = scenery_of(&scene);
        eyes looking = eyes_round(&scene, random_between(0.1, 2));
        eye_set left = eyes_without_screen(&hiders, &looking, ALL_EYES, &scene.box);
        for (int eye = 0; eye < MOST_EYES; eye++) {
            bool sees = box_is_in_sight(&hiders, looking.places[eye], &scene.box, &patches);
            bool is_screened = !(left >> eye & 1);
            if (sees && is_screened) {
                fail_msg("round %d: eye %d sees past its screen", round, eye);
            }
            hidden += !sees;
            screened += is_screened;
        }
        assert_int_equal(hiders.status, COL_OK);
        stage_close(&scene);
    }
    free(patches.items);
    assert_in_range(screened, hidden / 3, hidden);
    assert_in_range(hidden, rounds * MOST_EYES / 4, rounds * MOST_EYES * 9 / 10);
}

/* Its edges are so close together that each might pass for the other's neighbour. */
static void test_a_sliver_is_no_screen(void **state) {
    (void)state;
    stage scene = stage_open_plain(3);
    stage_add(&scene, col_triangle(vec(5, -9, -1e-6), vec(5, -9, 1e-6), vec(5, 9, 0)),
              pose_at(vec_all(0)));
    view hiders = scenery_of(&scene);
    eyes looking = eyes_round(&scene, 0);
    assert_int_equal(eyes_without_screen(&hiders, &looking, ALL_EYES, &scene.box), ALL_EYES);
    stage_close(&scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_no_screened_eye_sees_the_box),
        cmocka_unit_test(test_a_sliver_is_no_screen),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
