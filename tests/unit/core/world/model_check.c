/* Answers each world query by a scan of the model, and compares. */
#include "tests/unit/core/pair/trials.h"
#include "tests/unit/core/world/model.h"

#include <stdlib.h>

#define CLOSE 1e-9

typedef struct scene {
    const model *twin;
    col_filter filter;
    const char *excluded[10];
    col_shape shapes[MODEL_BODIES];
    bool shown[MODEL_BODIES];
} scene;

static int number_of(const char *id) {
    return (int)strtol(id + 1, NULL, 10);
}

static void set_scene(scene *seen, const model *twin, double time) {
    int only_layer = random_whole(-2, 1);
    size_t exclude_count = (size_t)random_whole(0, 10);
    seen->twin = twin;
    seen->filter = (col_filter){
        .layers = only_layer < 0 ? COL_ALL_LAYERS
                                 : col_world_layer(twin->world, MODEL_LAYERS[only_layer]),
        .exclude = seen->excluded,
        .exclude_count = exclude_count,
        .triggers = random_whole(0, 1),
        .rewind = true,
        .at = time};
    for (int i = 0; i < MODEL_BODIES; i++) {
        model_body found;
        seen->shown[i] = model_body_at(twin, i, time, &found, &seen->shapes[i]) &&
                         (only_layer < 0 || found.layer == only_layer) &&
                         (seen->filter.triggers || !found.trigger);
    }
    for (size_t i = 0; i < exclude_count; i++) {
        int number = random_whole(0, MODEL_BODIES - 1);
        seen->excluded[i] = twin->ids[number];
        seen->shown[number] = false;
    }
}

static void check_rays(const scene *seen) {
    const col_world *world = seen->twin->world;
    col_ray ray = {any_vector(seen->twin->dimensions, 10), any_direction(seen->twin->dimensions),
                   30};
    double distances[MODEL_BODIES] = {0};
    size_t count = 0;
    for (int i = 0; i < MODEL_BODIES; i++) {
        col_ray_hit hit;
        if (seen->shown[i] && col_raycast(&seen->shapes[i], &ray, NULL, &hit) == COL_OK &&
            hit.hit) {
            distances[i] = hit.distance;
            count++;
        }
    }
    col_ray_hits all = {0};
    col_ray_hit first;
    bool any;
    assert_int_equal(col_world_raycast_all(world, &ray, &seen->filter, NULL, &all), COL_OK);
    assert_int_equal(col_world_raycast(world, &ray, &seen->filter, NULL, &first), COL_OK);
    assert_int_equal(col_world_raycast_any(world, &ray, &seen->filter, NULL, &any), COL_OK);
    assert_int_equal(all.count, count);
    assert_true(first.hit == (count > 0) && any == first.hit);
    for (size_t i = 0; i < all.count; i++) {
        const col_ray_hit *hit = &all.items[i];
        assert_near(hit->distance, distances[number_of(hit->piece.body)], CLOSE);
        assert_true(i ? hit[-1].distance <= hit->distance + CLOSE
                      : hit->piece.body == first.piece.body);
        col_ray onward = {vec_along(ray.origin, ray.direction, hit->exit_distance + 1e-6),
                          ray.direction, INFINITY};
        col_ray_hit again = {0};
        col_raycast(&seen->shapes[number_of(hit->piece.body)], &onward, NULL, &again);
        assert_false(again.hit);
    }
    col_free(all.items);
}

static void check_sweep(const scene *seen, const col_shape *probe) {
    col_vec motion = any_vector(seen->twin->dimensions, 12);
    double first = 2;
    col_sweep_hit hit;
    for (int i = 0; i < MODEL_BODIES; i++) {
        if (seen->shown[i] &&
            col_sweep(probe, &motion, &seen->shapes[i], NULL, NULL, &hit) == COL_OK) {
            first = lesser(first, hit.hit ? hit.fraction : 2);
        }
    }
    assert_int_equal(col_world_sweep(seen->twin->world, (col_probe){probe, NULL}, &motion,
                                     &seen->filter, NULL, &hit),
                     COL_OK);
    assert_near(hit.hit ? hit.fraction : 2, first, CLOSE);
}

static void check_contacts(const scene *seen, const col_shape *probe) {
    const col_world *world = seen->twin->world;
    size_t near = 0;
    size_t overlapping = 0;
    for (int i = 0; i < MODEL_BODIES; i++) {
        near += seen->shown[i] && contact_of(probe, &seen->shapes[i]).distance <= 5;
        overlapping += seen->shown[i] && contact_of(probe, &seen->shapes[i]).overlap;
    }
    col_probe given = {probe, NULL};
    col_contacts all = {0};
    col_contacts two = {0};
    col_ids ids = {0};
    assert_int_equal(col_world_contact(world, given, 5, SIZE_MAX, &seen->filter, NULL, &all),
                     COL_OK);
    assert_int_equal(col_world_contact(world, given, 5, 2, &seen->filter, NULL, &two), COL_OK);
    assert_int_equal(col_world_collide(world, given, &seen->filter, NULL, &ids), COL_OK);
    assert_true(all.count == near && two.count == (near < 2 ? near : 2) &&
                ids.count == overlapping);
    for (size_t i = 0; i < all.count; i++) {
        assert_true(i == 0 || all.items[i - 1].distance <= all.items[i].distance + CLOSE);
        assert_true(i >= two.count || two.items[i].piece.body == all.items[i].piece.body);
    }
    col_free(all.items);
    col_free(two.items);
    col_free(ids.items);
}

static void check_pairs(const scene *seen) {
    col_pairs pairs = {0};
    assert_int_equal(col_world_pairs(seen->twin->world, &seen->filter, NULL, &pairs, NULL), COL_OK);
    size_t next = 0;
    for (int a = 0; a < MODEL_BODIES; a++) {
        for (int b = a + 1; b < MODEL_BODIES && seen->shown[a]; b++) {
            col_collision found;
            if (seen->shown[b] &&
                col_collide(&seen->shapes[a], &seen->shapes[b], NULL, &found) == COL_OK &&
                found.overlap) {
                assert_true(next < pairs.count && number_of(pairs.items[next].a) == a &&
                            number_of(pairs.items[next].b) == b);
                next++;
            }
        }
    }
    assert_int_equal(next, pairs.count);
    col_free(pairs.items);
}

void model_check(const model *twin, double time) {
    scene seen;
    set_scene(&seen, twin, time);
    col_shape probe = twin->shapes[random_whole(0, MODEL_SHAPES - 1)];
    probe.pose = any_pose(twin->dimensions, 10);
    check_rays(&seen);
    check_sweep(&seen, &probe);
    check_contacts(&seen, &probe);
    check_pairs(&seen);
}
