/*
 * A world that is restated, refused by storage and reloaded at random answers every request as its
 * twin does, which stays in memory.
 */
#include "tests/unit/api/api_support.h"
#include "tests/unit/api/memory_storage.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { SEEDS = 4, STEPS = 800, BODIES = 60, MOST_DATA = 3000 };

typedef struct twins {
    api_service *steady, *reloaded;
    unsigned short random[3];
    int tick;
    double time;
    char *last_tick;
    size_t rewound_hits;
} twins;

static int below(twins *self, int limit) {
    return (int)(nrand48(self->random) % limit);
}

static double coordinate(twins *self) {
    return 20 * erand48(self->random) - 10;
}

static answer ask_both(twins *self, const char *line, const char *body) {
    answer expected = ask(self->steady, line, body);
    answer got = ask(self->reloaded, line, body);
    if (stored.refuses_writes && got.status == 503) {
        stored.refuses_writes = false;
        got = ask(self->reloaded, line, body);
    }
    assert_int_equal(got.status, expected.status);
    assert_string_equal(got.body, expected.body);
    return got;
}

static void write_position(twins *self, FILE *out) {
    double x = coordinate(self);
    fprintf(out, "'position':[%.17g,%.17g,0]", x, coordinate(self));
}

static void write_definition(twins *self, FILE *out) {
    static const char *const shapes[] = {
        "{'type':'sphere','radius':2}", "{'type':'box','half_extents':[1,3,2]}",
        "{'type':'hull','points':[[0,0,0],[3,0,0],[0,3,0],[0,0,3]]}"};
    static const char *const roles[] = {"'trigger':true", "'mover':{'max_speed':5}",
                                        "'trigger':false,'mover':null", "'layer':'other'"};
    fprintf(out, "'shape':%s,", shapes[below(self, 3)]);
    fprintf(out, "%s,", roles[below(self, 4)]);
    fprintf(out, "'data':'%*s',", below(self, MOST_DATA), "");
}

/* Members of a patch, which may or may not suit the body. */
static void write_patch(twins *self, FILE *out, bool defines) {
    static const char *const extras[] = {"",
                                         "",
                                         "",
                                         "'velocity':[1,2,-0.0],",
                                         "'epoch':7,",
                                         "'rotation':[0.1,0.2,0.3,1],",
                                         "'rotation':[0,1,0,0],"};
    if (defines) {
        write_definition(self, out);
    }
    fputs(extras[below(self, 7)], out);
    write_position(self, out);
}

static bool exists(twins *self, int id) {
    char line[64];
    snprintf(line, sizeof line, "GET /v1/worlds/w/bodies/%d", id);
    return ask_both(self, line, NULL).status == 200;
}

static void tick(twins *self) {
    size_t size = 0;
    free(self->last_tick);
    FILE *out = open_memstream(&self->last_tick, &size);
    int removed = below(self, 3 * BODIES);
    self->time += below(self, 8) / 32.0;
    fprintf(out, "{'tick':%d,'time':%.17g,'paused':%d,'remove':[%d],'upsert':[", ++self->tick,
            self->time, below(self, 2), removed);
    for (int id = below(self, 12), count = 0; id < BODIES; id += 1 + below(self, 12)) {
        fprintf(out, "%s{'id':%d,", count++ ? "," : "", id);
        fputs(below(self, 6) == 0 ? "'teleport':true," : "", out);
        write_patch(self, out, id == removed || !exists(self, id) || below(self, 4) == 0);
        fputs("}", out);
    }
    fputs("]}", out);
    fclose(out);
    assert_int_equal(ask_both(self, "POST /v1/worlds/w/tick", self->last_tick).status, 200);
}

static void edit(twins *self) {
    static const char *const methods[] = {"PUT", "PATCH", "DELETE"};
    int method = below(self, 3);
    char line[64];
    snprintf(line, sizeof line, "%s /v1/worlds/w/bodies/%d", methods[method], below(self, BODIES));
    char *body = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&body, &size);
    fputs("{", out);
    write_patch(self, out, method == 0);
    fputs("}", out);
    fclose(out);
    assert_in_range(ask_both(self, line, body).status, 200, 404);
    free(body);
}

static void ask_about_the_past(twins *self) {
    double at = self->time - erand48(self->random);
    char query[256];
    snprintf(query, sizeof query,
             "{'at':%.17g,'triggers':true,'max_distance':6,"
             "'shape':{'type':'point','position':[%.17g,0,0]}}",
             at, coordinate(self));
    answer got = ask_both(self, "POST /v1/worlds/w/contact", query);
    self->rewound_hits += got.status == 200 && strstr(got.body, "distance");
}

static void reload(twins *self) {
    stored.read_size = 1 + (size_t)below(self, 5000);
    self->reloaded = restart_service(self->reloaded);
    for (int id = 0; id < BODIES; id++) {
        exists(self, id);
    }
    for (int i = 0; i < 10; i++) {
        ask_about_the_past(self);
    }
    assert_int_equal(ask_both(self, "POST /v1/worlds/w/tick", self->last_tick).status, 200);
}

static void play(unsigned short seed) {
    twins self = {.reloaded = create_stored_service(), .random = {seed, 1, 2}};
    create_service((void **)&self.steady);
    expect_answer(ask(self.steady, "PUT /v1/worlds/w", "{}"), 201, "");
    expect_answer(ask(self.reloaded, "PUT /v1/worlds/w", "{}"), 201, "");
    tick(&self);
    for (int step = 0; step < STEPS; step++) {
        stored.refuses_writes = below(&self, 10) == 0;
        if (below(&self, 3) == 0) {
            edit(&self);
        } else {
            tick(&self);
        }
        if (below(&self, 12) == 0) {
            reload(&self);
        }
    }
    assert_true(stored.trims >= 3);
    assert_true(self.rewound_hits > 200);
    free(self.last_tick);
    api_service_destroy(self.steady);
    api_service_destroy(self.reloaded);
}

static void a_reloaded_world_is_the_live_one(void **state) {
    (void)state;
    for (int seed = 1; seed <= SEEDS; seed++) {
        play((unsigned short)seed);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_reloaded_world_is_the_live_one)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
