/* A mesh's size and bounds, what was left out of its file, and a world's settings. */
#include "api/hosting/summaries.h"

#include "api/schema/write_nodes.h"
#include "api/schema/write_results.h"
#include "api/wire/convert.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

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

static void write_extent(value_writer *out, size_t triangle_count, col_vec min, col_vec max) {
    write_integer(out, "triangles", (int64_t)triangle_count);
    write_mesh_bounds(out, min, max);
}

void write_mesh_summary(value_writer *out, const stored_mesh *mesh) {
    begin_object(out, NULL);
    write_text(out, "name", mesh->entry.name.text);
    if (mesh->shape.type == COL_MESH) {
        col_mesh_info info = col_mesh_describe(mesh->shape.as.mesh);
        write_extent(out, info.triangle_count, info.min, info.max);
    } else {
        col_heightfield_info info = col_heightfield_describe(mesh->shape.as.heightfield);
        write_extent(out, info.triangle_count, info.min, info.max);
    }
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
    if (world->expires_after > 0) {
        write_number(out, "expires_after", world->expires_after);
    }
    if (world->recording_state != RECORDING_OFF) {
        write_bool(out, "record", true);
    }
}

void write_summary_members(value_writer *out, const hosted_world *world,
                           const world_summary *summary) {
    write_text(out, "name", world->entry.name.text);
    write_world_settings(out, world, &summary->options);
    write_integer(out, "body_count", (int64_t)summary->body_count);
    if (world->recording_state != RECORDING_OFF) {
        write_text(out, "recording", world->recording_state == RECORDING_ON ? "on" : "full");
    }
}

void write_world_summary(value_writer *out, const hosted_world *world,
                         const world_summary *summary) {
    begin_object(out, NULL);
    write_summary_members(out, world, summary);
    end_object(out);
}

/* To the millisecond, as storage has it. */
static void write_idle_seconds(value_writer *out, double seconds) {
    write_number(out, "idle_seconds", round(1e3 * seconds) / 1e3);
}

void write_listed_world(value_writer *out, hosted_world *world) {
    world_summary summary = hosted_world_summary(world);
    begin_object(out, NULL);
    write_summary_members(out, world, &summary);
    write_idle_seconds(out, hosted_world_idle_seconds(world));
    end_object(out);
}

void write_listed_summary(value_writer *out, const char *json, double idle_seconds) {
    byte_buffer longer = {.limit = SIZE_MAX};
    size_t size = strlen(json);
    buffer_append(&longer, json, size > 0 ? size - 1 : 0); /* without its closing brace */
    value_writer members = json_writer_to(&longer);
    write_idle_seconds(&members, idle_seconds);
    end_object(&members);
    if (longer.state == BUFFER_OK) {
        write_encoded(out, NULL, FORMAT_JSON, longer.bytes, longer.size, NUMBERS_BY_KEY);
    } else {
        out->buffer->state = longer.state;
    }
    free(longer.bytes);
}
