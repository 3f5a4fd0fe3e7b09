/* Defaults are written out, so a document means the same whatever a later release defaults to. */
#include "api/schema/write_body.h"

#include "api/schema/body_record.h"
#include "api/schema/write_results.h"

#include <string.h>

typedef enum absence { ABSENT_LEFT_OUT, ABSENT_AS_NULL } absence;

static void write_absent(json_writer *out, const char *key, absence absent) {
    if (absent == ABSENT_AS_NULL) {
        write_null(out, key);
    }
}

static void write_layer_names(json_writer *out, const char *key, const col_layer_names *layers) {
    begin_array(out, key);
    for (size_t i = 0; i < layers->count; i++) {
        write_text(out, NULL, layers->names[i]);
    }
    end_array(out);
}

static void write_optional_number(json_writer *out, const char *key, bool is_set, double number,
                                  absence absent) {
    if (is_set) {
        write_number(out, key, number);
    } else {
        write_absent(out, key, absent);
    }
}

static void write_mover(json_writer *out, const col_mover *mover, absence absent) {
    begin_object(out, "mover");
    write_number(out, "max_speed", mover->max_speed);
    write_number(out, "burst", mover->burst);
    write_number(out, "tolerance", mover->tolerance);
    write_number(out, "step_height", mover->step_height);
    write_number(out, "max_slope", mover->max_slope);
    write_number(out, "jump_height", mover->jump_height);
    write_number(out, "max_fall_speed", mover->max_fall_speed);
    write_optional_number(out, "glide_fall_speed", mover->has_glide_fall_speed,
                          mover->glide_fall_speed, absent);
    write_optional_number(out, "min_ledge", mover->has_min_ledge, mover->min_ledge, absent);
    write_bool(out, "flying", mover->flying);
    if (mover->blocked_by.listed) {
        write_layer_names(out, "blocked_by", &mover->blocked_by);
    } else {
        write_absent(out, "blocked_by", absent);
    }
    write_bool(out, "enforce", mover->enforce);
    end_object(out);
}

static void write_pose(json_writer *out, const col_body *body, int dimensions) {
    write_vector(out, "position", body->position, dimensions);
    if (dimensions == 2) {
        write_number(out, "angle", body->angle);
        return;
    }
    begin_array(out, "rotation");
    write_number(out, NULL, body->rotation.x);
    write_number(out, NULL, body->rotation.y);
    write_number(out, NULL, body->rotation.z);
    write_number(out, NULL, body->rotation.w);
    end_array(out);
}

static void write_recorded(json_writer *out, const char *key, const col_body *body,
                           record_part part, absence absent) {
    const char *json = record_text(body->data, part);
    if (*json) {
        write_json(out, key, json, strlen(json));
    } else {
        write_absent(out, key, absent);
    }
}

static void write_role(json_writer *out, const col_body *body, absence absent) {
    write_text(out, "layer", body->layer);
    if (body->trigger && body->senses.listed) {
        write_layer_names(out, "trigger", &body->senses);
    } else {
        write_bool(out, "trigger", body->trigger);
    }
    write_recorded(out, "hitboxes", body, RECORD_HITBOXES, absent);
    if (body->mover) {
        write_mover(out, body->mover, absent);
    } else {
        write_absent(out, "mover", absent);
    }
}

static void write_whole_body(json_writer *out, const col_body *body, int dimensions,
                             absence absent) {
    begin_object(out, NULL);
    write_text(out, "id", body->id);
    write_recorded(out, "shape", body, RECORD_SHAPE, absent);
    write_pose(out, body, dimensions);
    write_vector(out, "velocity", body->velocity, dimensions);
    write_role(out, body, absent);
    write_integer(out, "epoch", body->epoch);
    write_recorded(out, "data", body, RECORD_DATA, absent);
    end_object(out);
}

void write_body(json_writer *out, const col_body *body, int dimensions) {
    write_whole_body(out, body, dimensions, ABSENT_LEFT_OUT);
}

void write_body_as_patch(json_writer *out, const col_body *body, int dimensions) {
    write_whole_body(out, body, dimensions, ABSENT_AS_NULL);
}

void write_body_motion(json_writer *out, const col_body *body, int dimensions) {
    begin_object(out, NULL);
    write_text(out, "id", body->id);
    write_pose(out, body, dimensions);
    write_vector(out, "velocity", body->velocity, dimensions);
    write_integer(out, "epoch", body->epoch);
    end_object(out);
}

void write_body_definition(json_writer *out, const col_body *body) {
    begin_object(out, NULL);
    write_recorded(out, "shape", body, RECORD_SHAPE, ABSENT_LEFT_OUT);
    write_role(out, body, ABSENT_LEFT_OUT);
    write_recorded(out, "data", body, RECORD_DATA, ABSENT_LEFT_OUT);
    end_object(out);
}

void write_world_settings(json_writer *out, const hosted_world *world,
                          const col_world_options *options) {
    write_text(out, "instance", world->instance);
    write_integer(out, "dimensions", options->dimensions);
    write_vector(out, "gravity", options->gravity, options->dimensions);
    write_number(out, "time", options->time);
    write_integer(out, "tick", options->tick);
    write_number(out, "history", options->history);
    write_number(out, "max_rewind", options->max_rewind);
    write_bool(out, "durable", world->durable);
}

void write_world_summary(json_writer *out, const hosted_world *world,
                         const world_summary *summary) {
    begin_object(out, NULL);
    write_text(out, "name", world->entry.name.text);
    write_world_settings(out, world, &summary->options);
    write_integer(out, "body_count", (int64_t)summary->body_count);
    end_object(out);
}
