#include "tests/unit/core/visibility/stage.h"

#include <stdio.h>

static void put(const stage *scene, const char *id, const char *layer, col_shape shape,
                col_pose pose) {
    col_body described = col_body_default(id, scene->dimensions == 2 ? col_2d(shape) : shape);
    described.layer = layer;
    described.position = pose.position;
    described.rotation = pose.rotation;
    described.angle = 2 * atan2(pose.rotation.z, pose.rotation.w);
    assert_int_equal(col_world_put(scene->world, &described, true), COL_OK);
}

stage stage_open(int dimensions, col_pose outlook, col_vec center, col_vec half) {
    stage scene = {.dimensions = dimensions, .outlook = outlook};
    col_world_options options = col_world_options_default(dimensions);
    assert_int_equal(col_world_create(&options, &scene.world), COL_OK);
    assert_int_equal(col_world_begin_edit(scene.world), COL_OK);
    half.z = dimensions == 2 ? 0 : half.z;
    center = pose_outward(&outlook, center);
    scene.box = bounds_around(center, half);
    put(&scene, VIEWER, "players", col_point(vec_all(0)), pose_at(outlook.position));
    put(&scene, TARGET, "players", col_box(half), pose_at(center));
    return scene;
}

stage stage_open_plain(int dimensions) {
    return stage_open(dimensions, pose_at(vec_all(0)), vec(10, 0, 0), vec(0.4, 0.9, 0.4));
}

void stage_close(stage *scene) {
    col_world_commit(scene->world);
    col_world_destroy(scene->world);
}

void stage_add(stage *scene, col_shape shape, col_pose pose) {
    char id[32];
    snprintf(id, sizeof id, "scenery %d", scene->scenery_count++);
    put(scene, id, "scenery", shape, pose_compose(&scene->outlook, &pose));
    col_shape_release(&shape);
}

void stage_add_box(stage *scene, col_vec min, col_vec max) {
    if (scene->dimensions == 2) {
        min.z = max.z = 0;
    }
    stage_add(scene, col_aabb(min, max), pose_at(vec_all(0)));
}

col_visibility stage_question(const stage *scene) {
    static const col_viewer viewer = {VIEWER, {0, 0, 0}};
    col_visibility asked = col_visibility_default(col_world_layer(scene->world, "players"));
    asked.viewers = &viewer;
    asked.viewer_count = 1;
    return asked;
}

bool stage_sees_with(const stage *scene, col_visibility asked, const col_filter *filter) {
    col_sights sights = {0};
    col_ids seen = {0};
    assert_int_equal(col_world_visible(scene->world, &asked, filter, NULL, &sights, &seen), COL_OK);
    assert_int_equal(sights.count, 1);
    assert_int_equal(sights.items[0].count, seen.count);
    col_free(sights.items);
    col_free(seen.items);
    return seen.count > 0;
}

bool stage_sees(const stage *scene) {
    return stage_sees_with(scene, stage_question(scene), NULL);
}

double stage_grain(const stage *scene) {
    return 1e-5 * vec_distance(scene->box.min, scene->box.max);
}
