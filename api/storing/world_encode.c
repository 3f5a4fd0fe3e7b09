/* Writes a whole world, or one change to it, as entries. */
#include "api/schema/write_body.h"
#include "api/storing/world_format.h"

#include <math.h>

static void begin_entry(byte_buffer *out, entry_tag tag, const char *subject) {
    put_unsigned(out, tag, 1);
    put_text(out, subject);
}

static void put_clock(byte_buffer *out, const col_world *core) {
    col_world_options now = col_world_describe(core);
    put_unsigned(out, ENTRY_CLOCK, 1);
    put_unsigned(out, (uint64_t)now.tick, 8);
    put_double(out, now.time);
}

/* Minus zero is written out, so that every bit comes back. */
static bool is_blank(double value) {
    return value == 0 && !signbit(value);
}

static bool is_blank_vector(col_vec vector) {
    return is_blank(vector.x) && is_blank(vector.y) && is_blank(vector.z);
}

static void put_pose(byte_buffer *out, const col_body *body, int dimensions) {
    col_vec axis = {body->rotation.x, body->rotation.y, body->rotation.z};
    bool rotated = dimensions == 3 && !(is_blank_vector(axis) && body->rotation.w == 1);
    unsigned parts = (rotated ? HAS_ROTATION : 0) | (is_blank(body->angle) ? 0 : HAS_ANGLE) |
                     (is_blank_vector(body->velocity) ? 0 : HAS_VELOCITY) |
                     (body->epoch == 0 ? 0 : HAS_EPOCH);
    begin_entry(out, ENTRY_POSE, body->id);
    put_unsigned(out, parts, 1);
    put_vector(out, body->position);
    if (parts & HAS_ROTATION) {
        put_vector(out, axis);
        put_double(out, body->rotation.w);
    }
    if (parts & HAS_ANGLE) {
        put_double(out, body->angle);
    }
    if (parts & HAS_VELOCITY) {
        put_vector(out, body->velocity);
    }
    if (parts & HAS_EPOCH) {
        put_unsigned(out, (uint64_t)body->epoch, 8);
    }
}

static void put_body(byte_buffer *out, const col_world *core, const char *id, bool defining) {
    col_body body;
    if (col_world_get(core, id, &body) != COL_OK) {
        begin_entry(out, ENTRY_REMOVAL, id);
        return;
    }
    if (defining) {
        begin_entry(out, ENTRY_DEFINITION, id);
        value_writer json = json_writer_to(out);
        write_body_definition(&json, &body);
        put_text(out, "");
    }
    put_pose(out, &body, col_world_describe(core).dimensions);
}

static void put_crossing(byte_buffer *out, entry_tag tag, const char *trigger, const char *body) {
    begin_entry(out, tag, trigger);
    put_text(out, body);
}

static void put_settings(byte_buffer *out, const hosted_world *world) {
    col_world_options options = col_world_describe(world->core);
    begin_entry(out, ENTRY_SETTINGS, world->instance);
    put_unsigned(out, (uint64_t)options.dimensions, 1);
    put_vector(out, options.gravity);
    put_double(out, options.history);
    put_double(out, options.max_rewind);
}

void encode_world(byte_buffer *out, const hosted_world *world) {
    col_ids ids = {0};
    col_pairs occupants = {0};
    if (col_world_ids(world->core, &ids) != COL_OK ||
        col_world_occupants(world->core, &occupants) != COL_OK) {
        out->state = BUFFER_NO_MEMORY;
    }
    put_settings(out, world);
    put_clock(out, world->core);
    for (size_t i = 0; i < ids.count && out->state == BUFFER_OK; i++) {
        put_body(out, world->core, ids.items[i], true);
    }
    for (size_t i = 0; i < occupants.count && out->state == BUFFER_OK; i++) {
        put_crossing(out, ENTRY_ENTER, occupants.items[i].a, occupants.items[i].b);
    }
    col_free(ids.items);
    col_free(occupants.items);
}

void encode_change(byte_buffer *out, const col_world *core, const col_events *events) {
    put_clock(out, core);
    size_t count = col_world_change_count(core);
    for (size_t i = 0; i < count; i++) {
        col_change change = col_world_change(core, i);
        put_body(out, core, change.id, change.redefined);
    }
    for (size_t i = 0; i < events->count; i++) {
        const col_event *event = &events->items[i];
        put_crossing(out, event->enter ? ENTRY_ENTER : ENTRY_EXIT, event->trigger, event->body);
    }
}
