/*
 * Times col_world_slide_with on the JSON that moves.mjs writes to its input: {world, starts,
 * motions}. It prints the least seconds that all the moves took, and the sum of the heights where
 * they ended.
 */
#include "api/schema/geometry.h"
#include "api/schema/world.h"
#include "api/wire/arena.h"
#include "api/wire/parse.h"
#include "tests/bench/thread_clock.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { ROUNDS = 15 };

typedef struct scene {
    col_world *world;
    col_vec *starts, *motions;
    size_t count;
} scene;

static bool read_scene(field root, scene *read) {
    field document = needed(&root, "world");
    col_world_options options;
    bool durable = false;
    if (!read_world_settings(document, &options, &durable) ||
        !check_status(document, col_world_create(&options, &read->world)) ||
        !check_status(document, col_world_begin_edit(read->world)) ||
        !each_body(needed(&document, "bodies"), insert_body, (body_home){read->world, NULL})) {
        return false;
    }
    col_world_commit(read->world);
    return read_vectors(needed(&root, "starts"), SIZE_MAX, &read->starts, &read->count) &&
           read_vectors(needed(&root, "motions"), SIZE_MAX, &read->motions, &read->count);
}

static double slide_all(const scene *timed, col_touches *contacts) {
    col_filter filter = col_filter_default();
    double heights = 0;
    for (size_t i = 0; i < timed->count; i++) {
        col_motion_options options = {.from = &timed->starts[i]};
        col_slide_result result = {0};
        col_world_slide_with(timed->world, "player", &timed->motions[i], &options, &filter, NULL,
                             &result, contacts);
        heights += result.position.y;
    }
    return heights;
}

static void time_scene(const scene *timed) {
    col_touches contacts = {0};
    double least = INFINITY;
    double heights = 0;
    for (int round = 0; round < ROUNDS; round++) {
        double start = thread_seconds();
        heights = slide_all(timed, &contacts);
        least = fmin(least, thread_seconds() - start);
    }
    printf("[%g, %.17g]\n", least, heights);
    col_free(contacts.items);
}

int main(void) {
    char *text = NULL;
    size_t capacity = 0;
    ssize_t size = getline(&text, &capacity, stdin);
    arena_install();
    arena_open(SIZE_MAX);
    request_budget budget = budget_without_limits();
    schema_reader reader = {.budget = &budget, .scratch = {.limit = SIZE_MAX}};
    value_node root;
    scene timed = {0};
    bool is_read = parse_json(&budget, text, size < 0 ? 0 : (size_t)size, &root) &&
                   read_scene(root_field(&reader, &root), &timed);
    if (is_read) {
        time_scene(&timed);
    } else {
        fprintf(stderr, "%s\n", budget.problem.detail);
    }
    col_world_destroy(timed.world);
    reader_close(&reader);
    free(text);
    return is_read ? EXIT_SUCCESS : EXIT_FAILURE;
}
