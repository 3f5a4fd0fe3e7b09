/* Makes and frees a local world. */
#include "api/schema/world.h"
#include "api/local/change.h"
#include "api/local/meshes.h"

#include <stdlib.h>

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
