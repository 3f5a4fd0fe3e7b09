/* Makes a local world, and changes it in the same transactions as the server changed its own. */
#include "api/schema/world.h"
#include "api/local/meshes.h"
#include "api/schema/scalar.h"

#include <math.h>
#include <stdlib.h>

static body_home home_in(local_world *world) {
    return (body_home){world->core, &world->meshes};
}

static bool finish_change(col_world *core, bool applied) {
    if (applied) {
        col_world_commit(core);
        col_world_skip_sensing(core);
    } else {
        col_world_rollback(core);
    }
    return applied;
}

static bool fill_world(local_world *world, field document) {
    col_world_options options;
    bool durable = false;
    if (!read_world_settings(document, &options, &durable)) {
        return false;
    }
    world->dimensions = options.dimensions;
    world->told_tick = (double)options.tick;
    options.tick = 0;
    return check_status(document, col_world_create(&options, &world->core)) &&
           check_status(document, col_world_begin_edit(world->core)) &&
           finish_change(world->core,
                         each_body(optional(&document, "bodies"), insert_body, home_in(world)));
}

local_world *local_create(const value_node *document, const value_node *meshes) {
    local_world *world = calloc(1, sizeof *world);
    field given = local_begin(world, meshes);
    bool made = world ? add_named_meshes(world, given) &&
                            fill_world(world, root_field(given.reader, document))
                      : budget_out_of_memory(budget_of(given));
    if (!local_finish(made)) {
        local_destroy(world);
        return NULL;
    }
    return world;
}

void local_destroy(local_world *world) {
    if (world) {
        col_world_destroy(world->core);
        free_named_meshes(world->meshes.first);
        free(world);
    }
}

bool local_add_meshes(local_world *world, const value_node *meshes) {
    return local_finish(add_named_meshes(world, local_begin(world, meshes)));
}

/* An event that repeats the last tick's number tells of an edit. Time never goes back. */
static bool begin_change(field event, double *tick) {
    const local_world *world = world_of(event);
    col_world_options now = col_world_describe(world->core);
    field given_tick = optional(&event, "tick");
    field given_time = optional(&event, "time");
    double time = now.time;
    if (!read_number(given_tick, tick) || !read_number(given_time, &time)) {
        return false;
    }
    bool is_edit = is_given(given_tick) && *tick == world->told_tick && time == now.time;
    return check_status(given_time, is_edit ? col_world_begin_edit(world->core)
                                            : col_world_begin_tick(world->core, now.tick + 1,
                                                                   fmax(time, now.time)));
}

static bool apply_event(local_world *world, field event) {
    static const char *const members[] = {"tick",  "time",  "upsert", "remove",
                                          "moves", "shots", "events", NULL};
    double tick = world->told_tick;
    if (!check_members(event, members, NULL) || !begin_change(event, &tick)) {
        return false;
    }
    bool applied = remove_bodies(optional(&event, "remove"), world->core) &&
                   each_body(optional(&event, "upsert"), upsert_body, home_in(world));
    world->told_tick = applied ? tick : world->told_tick;
    return finish_change(world->core, applied);
}

bool local_apply(local_world *world, const value_node *event) {
    return local_finish(apply_event(world, local_begin(world, event)));
}
