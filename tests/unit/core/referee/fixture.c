/* Holds the one arena of the test that is running. */
#include "tests/unit/core/referee/fixture.h"

static arena current;
static arena_frame current_frame;

static void close_current(void) {
    if (current.world) {
        arena_close(&current);
        current.world = NULL;
    }
}

int run_in_every_frame(const struct CMUnitTest *tests, size_t count) {
    static const char *const names[ARENA_FRAMES] = {"plain", "turned", "Z-up", "tilted", "far"};
    int failures = 0;
    for (current_frame = PLAIN; current_frame < ARENA_FRAMES; current_frame++) {
        failures += _cmocka_run_group_tests(names[current_frame], tests, count, NULL, NULL);
    }
    close_current();
    return failures != 0;
}

arena *open_empty(int dimensions, double gravity) {
    close_current();
    current = arena_open(dimensions, gravity, current_frame);
    return &current;
}

arena *open_floor(col_vec position, const col_mover *settings) {
    col_mover usual = col_mover_default(6);
    arena *place = open_empty(3, GRAVITY);
    arena_box(place, "floor", vec(-500, -1, -500), vec(500, 0, 500));
    add_figure(place, PLAYER, CAPSULE, position, settings ? settings : &usual);
    arena_tick(place, 0);
    return place;
}

void set_mover(arena *place, const col_mover *settings) {
    col_body described;
    require_ok(col_world_get(place->world, PLAYER, &described));
    described.mover = settings;
    require_ok(col_world_put(place->world, &described, false));
}
