/* A mesh's size and bounds, what was left out of its file, and a world's settings. */
#include "api/hosting/summaries.h"

#include "api/schema/write_results.h"

static void write_skipped(value_writer *out, const stored_mesh *mesh) {
    begin_array(out, "skipped");
    for (size_t i = 0; i < mesh->skipped_count; i++) {
        begin_object(out, NULL);
        write_text(out, "what", mesh->skipped[i].what);
        write_text(out, "why", mesh->skipped[i].why);
        write_integer(out, "count", (int64_t)mesh->skipped[i].count);
        end_object(out);
    }
    end_array(out);
}

void write_mesh_summary(value_writer *out, const stored_mesh *mesh) {
    col_mesh_info info = col_mesh_describe(mesh->shape.as.mesh);
    begin_object(out, NULL);
    write_text(out, "name", mesh->entry.name.text);
    write_integer(out, "triangles", (int64_t)info.triangle_count);
    begin_object(out, "bounds");
    write_vector(out, "min", info.min, 3);
    write_vector(out, "max", info.max, 3);
    end_object(out);
    write_skipped(out, mesh);
    end_object(out);
}

void write_world_settings(value_writer *out, const hosted_world *world,
                          const col_world_options *options) {
    write_text(out, "instance", world->instance);
    write_integer(out, "dimensions", options->dimensions);
    write_vector(out, "gravity", options->gravity, options->dimensions);
    write_number(out, "units_per_metre", options->units_per_metre);
    write_number(out, "time", options->time);
    write_integer(out, "tick", options->tick);
    write_number(out, "history", options->history);
    write_number(out, "max_rewind", options->max_rewind);
    write_bool(out, "durable", world->durable);
}

void write_world_summary(value_writer *out, const hosted_world *world,
                         const world_summary *summary) {
    begin_object(out, NULL);
    write_text(out, "name", world->entry.name.text);
    write_world_settings(out, world, &summary->options);
    write_integer(out, "body_count", (int64_t)summary->body_count);
    end_object(out);
}
