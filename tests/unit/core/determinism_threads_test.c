/*
 * The same queries give the same bits, on every thread and in every build: the thread sanitizer's
 * has no AVX2 and little optimisation. A change to the geometry may change the pinned hash.
 */

#include "tests/unit/core/specimens.h"

#include <pthread.h>
#include <stdio.h>
#include <string.h>

#define PINNED_HASH UINT64_C(0x1ce2169abbadaa24)

enum { SHAPES = 160, THREADS = 3 };

typedef struct scene {
    col_shape shapes[SHAPES];
    col_vec motions[SHAPES];
    col_world *world;
} scene;

typedef struct run {
    const scene *shared;
    uint64_t hash;
} run;

static void mix(run *self, double value, col_vec point, col_vec normal, col_piece piece) {
    const double numbers[] = {value,    point.x,  point.y,  point.z,
                              normal.x, normal.y, normal.z, (double)piece.triangle};
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++) {
        uint64_t bits;
        memcpy(&bits, &numbers[i], sizeof bits);
        self->hash = (self->hash ^ self->hash >> 32 ^ bits) * UINT64_C(0x100000001b3);
    }
}

static void ask_of_pair(run *self, const col_shape *a, const col_vec *motion, const col_shape *b) {
    col_contact_result contact = {0};
    col_sweep_hit sweep = {0};
    col_contact(a, b, NULL, &contact);
    col_sweep(a, motion, b, NULL, NULL, &sweep);
    mix(self, contact.distance, contact.point_a, contact.normal, contact.piece);
    mix(self, sweep.fraction, sweep.point, sweep.normal, sweep.piece);
}

static void ask_of_world(run *self, const col_shape *probe, const col_vec *motion) {
    const col_filter past = {.layers = COL_ALL_LAYERS, .rewind = true, .at = 0.3};
    col_ray ray = {probe->pose.position, vec_unit(*motion), INFINITY};
    col_ray_hit hit = {0};
    col_sweep_hit sweep = {0};
    col_world_raycast(self->shared->world, &ray, &past, NULL, &hit);
    col_world_sweep(self->shared->world, (col_probe){probe, NULL}, motion, &past, NULL, &sweep);
    mix(self, hit.distance, hit.point, hit.normal, hit.piece);
    mix(self, sweep.fraction, sweep.point, sweep.normal, sweep.piece);
}

static void *ask_everything(void *argument) {
    run *self = argument;
    const scene *shared = self->shared;
    for (int a = 0; a < SHAPES; a++) {
        for (int b = a % 4; b < SHAPES; b += 4) {
            ask_of_pair(self, &shared->shapes[a], &shared->motions[a], &shared->shapes[b]);
        }
        ask_of_world(self, &shared->shapes[a], &shared->motions[a]);
    }
    return NULL;
}

static void scatter_bodies(scene *made, int64_t tick, double time) {
    assert_int_equal(col_world_begin_tick(made->world, tick, time), COL_OK);
    for (int i = 0; i < SHAPES; i++) {
        char id[16];
        (void)snprintf(id, sizeof id, "%d", i);
        col_body described = col_body_default(id, made->shapes[i]);
        described.position = any_vector(3, 20);
        described.rotation = any_rotation(3);
        assert_int_equal(col_world_put(made->world, &described, false), COL_OK);
    }
    col_world_commit(made->world);
}

static void test_answers_have_the_same_bits_everywhere(void **state) {
    (void)state;
    static scene made;
    for (int i = 0; i < SHAPES; i++) {
        made.shapes[i] =
            i < 3 ? any_mesh(100, 4) : any_specimen(i % 3 ? GENERIC : ON_GRID, 3).shape;
        made.motions[i] = any_vector(3, 6);
    }
    col_world_options options = col_world_options_default(3);
    assert_int_equal(col_world_create(&options, &made.world), COL_OK);
    scatter_bodies(&made, 1, 0);
    scatter_bodies(&made, 2, 0.5);
    run runs[THREADS];
    pthread_t threads[THREADS];
    for (int i = 0; i < THREADS; i++) {
        runs[i] = (run){&made, 1};
        assert_int_equal(pthread_create(&threads[i], NULL, ask_everything, &runs[i]), 0);
    }
    for (int i = 0; i < THREADS; i++) {
        assert_int_equal(pthread_join(threads[i], NULL), 0);
    }
    col_world_destroy(made.world);
    for (int i = 0; i < SHAPES; i++) {
        col_shape_release(&made.shapes[i]);
    }
    for (int i = 0; i < THREADS; i++) {
        assert_int_equal(runs[i].hash, PINNED_HASH);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_answers_have_the_same_bits_everywhere)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
