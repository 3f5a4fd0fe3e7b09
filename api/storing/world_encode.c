/* Writes a new world, a change to one, or a part of its restatement, as entries. */
#include "api/schema/write_body.h"
#include "api/storing/world_format.h"

#include <math.h>

enum {
    THINGS_IN_A_SCAN = 16,
    LEAST_COST_OF_A_SCAN = 256 /* in bytes, since it takes time even if it finds nothing */
};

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

static unsigned parts_of(const col_body *body, int dimensions) {
    col_vec axis = {body->rotation.x, body->rotation.y, body->rotation.z};
    bool rotated = dimensions == 3 && !(is_blank_vector(axis) && body->rotation.w == 1);
    return (rotated ? HAS_ROTATION : 0) | (is_blank(body->angle) ? 0 : HAS_ANGLE) |
           (is_blank_vector(body->velocity) ? 0 : HAS_VELOCITY) |
           (body->epoch == 0 ? 0 : HAS_EPOCH);
}

static void put_parts(byte_buffer *out, const col_body *body, unsigned parts) {
    put_vector(out, body->position);
    if (parts & HAS_ROTATION) {
        put_rotation(out, body->rotation);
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

/* `flags` may hold CAME_SMOOTHLY and HAS_HITBOX_POSES. */
static void put_pose(byte_buffer *out, const col_world *core, const col_body *body,
                     unsigned flags) {
    char notes[COL_MAX_SAVED_MOVER];
    size_t notes_size = body->mover ? col_world_save_mover(core, body->id, notes, sizeof notes) : 0;
    unsigned parts = parts_of(body, body->shape.dimensions);
    begin_entry(out, ENTRY_POSE, body->id);
    put_unsigned(out, parts | flags | (notes_size > 0 ? HAS_NOTES : 0), 1);
    put_parts(out, body, parts);
    if (notes_size > 0) {
        put_unsigned(out, notes_size, 4);
        buffer_append(out, notes, notes_size);
    }
    if (flags & HAS_HITBOX_POSES) {
        size_t width = COL_POSE_NUMBERS(body->shape.dimensions);
        put_number_list(out, body->hitbox_poses, body->hitbox_pose_count * width);
    }
}

static void put_definition(byte_buffer *out, const col_body *body) {
    begin_entry(out, ENTRY_DEFINITION, body->id);
    value_writer json = json_writer_to(out);
    write_body_definition(&json, body);
    put_text(out, "");
}

/* They come first, so that a replay never needs more layers at once than the change did. */
static void put_removals(byte_buffer *out, const col_world *core) {
    size_t count = col_world_change_count(core);
    for (size_t i = 0; i < count; i++) {
        col_change change = col_world_change(core, i);
        if ((change.existed && change.removed) || change.made_room) {
            begin_entry(out, ENTRY_REMOVAL, change.id);
        }
    }
}

static void put_body_change(byte_buffer *out, const col_world *core, const col_change *change) {
    col_body body;
    if (col_world_get(core, change->id, &body) != COL_OK) {
        return;
    }
    if (!change->only_moved) {
        put_definition(out, &body);
    }
    bool tells_poses = change->only_moved ? change->posed : body.hitbox_pose_count > 0;
    put_pose(out, core, &body,
             (change->jumped ? 0 : CAME_SMOOTHLY) | (tells_poses ? HAS_HITBOX_POSES : 0));
}

/* Returns whether any of them is a mover. */
static bool put_bodies(byte_buffer *out, const col_world *core, const col_ids *ids) {
    bool has_movers = false;
    for (size_t i = 0; i < ids->count && out->state == BUFFER_OK; i++) {
        col_body body;
        col_world_get(core, ids->items[i], &body);
        put_definition(out, &body);
        put_pose(out, core, &body, body.hitbox_pose_count > 0 ? HAS_HITBOX_POSES : 0);
        has_movers = has_movers || body.mover;
    }
    return has_movers;
}

static void put_crossing(byte_buffer *out, entry_tag tag, const char *trigger, const char *body) {
    begin_entry(out, tag, trigger);
    put_text(out, body);
}

static void put_settings(byte_buffer *out, entry_tag tag, const hosted_world *world) {
    col_world_options options = col_world_describe(world->core);
    begin_entry(out, tag, world->instance);
    put_unsigned(out, (uint64_t)options.dimensions, 1);
    put_vector(out, options.gravity);
    put_double(out, options.history);
    put_double(out, options.max_rewind);
    if (options.units_per_metre != 1) {
        begin_entry(out, ENTRY_OPTION, OPTION_UNITS_PER_METRE);
        put_double(out, options.units_per_metre);
    }
    if (world->expires_after > 0) {
        begin_entry(out, ENTRY_OPTION, OPTION_EXPIRES_AFTER);
        put_double(out, world->expires_after);
    }
    if (world->recording_state != RECORDING_OFF) {
        begin_entry(out, ENTRY_OPTION, OPTION_RECORD);
        put_double(out, 1);
    }
}

static void put_reply(byte_buffer *out, const kept_tick *kept) {
    if (kept->reply) {
        put_unsigned(out, ENTRY_REPLY, 1);
        buffer_append(out, (const char *)kept->digest, DIGEST_SIZE);
        put_unsigned(out, kept->reply_format != FORMAT_JSON, 1);
        put_unsigned(out, kept->reply_size, 8);
        buffer_append(out, kept->reply, kept->reply_size);
    }
}

/* The summary is as of the last commit. */
static bool is_ticking(const hosted_world *world) {
    return col_world_describe(world->core).tick != world->summary.options.tick;
}

void encode_world(byte_buffer *out, const hosted_world *world) {
    col_ids ids = {0};
    if (col_world_ids(world->core, &ids) != COL_OK) {
        out->state = BUFFER_NO_MEMORY;
    }
    put_settings(out, ENTRY_SETTINGS, world);
    put_clock(out, world->core);
    put_bodies(out, world->core, &ids);
    col_free(ids.items);
}

void encode_change(byte_buffer *out, const hosted_world *world, const col_events *events) {
    put_clock(out, world->core);
    if (col_world_noted_pause(world->core) > 0) {
        begin_entry(out, ENTRY_OPTION, OPTION_PAUSED);
        put_double(out, col_world_noted_pause(world->core));
    }
    put_removals(out, world->core);
    size_t count = col_world_change_count(world->core);
    for (size_t i = 0; i < count; i++) {
        col_change change = col_world_change(world->core, i);
        put_body_change(out, world->core, &change);
    }
    for (size_t i = 0; i < events->count; i++) {
        const col_event *event = &events->items[i];
        put_crossing(out, event->enter ? ENTRY_ENTER : ENTRY_EXIT, event->trigger, event->body);
    }
    if (is_ticking(world)) {
        put_reply(out, &world->last_tick);
    }
}

void encode_restatement_start(byte_buffer *out, const hosted_world *world) {
    put_settings(out, ENTRY_SETTINGS_AGAIN, world);
}

static col_status put_some_bodies(byte_buffer *out, const col_world *core, compaction *plan) {
    col_ids ids = {0};
    col_status status = col_world_scan(core, &plan->cursor, THINGS_IN_A_SCAN, &ids);
    plan->has_movers |= put_bodies(out, core, &ids);
    col_free(ids.items);
    return status;
}

static col_status put_some_occupants(byte_buffer *out, const col_world *core, compaction *plan) {
    col_pairs occupants = {0};
    col_status status = col_world_scan_occupants(core, &plan->cursor, THINGS_IN_A_SCAN, &occupants);
    for (size_t i = 0; i < occupants.count; i++) {
        put_crossing(out, ENTRY_ENTER, occupants.items[i].a, occupants.items[i].b);
    }
    col_free(occupants.items);
    return status;
}

bool encode_slice(byte_buffer *out, const col_world *core, compaction *plan, size_t size) {
    put_unsigned(out, ENTRY_SLICE, 1);
    size_t end = out->size + size;
    size_t most_scans = size / LEAST_COST_OF_A_SCAN;
    for (size_t i = 0; i < most_scans && out->size < end && out->state == BUFFER_OK; i++) {
        col_status status = plan->has_all_bodies ? put_some_occupants(out, core, plan)
                                                 : put_some_bodies(out, core, plan);
        if (status != COL_OK) {
            out->state = BUFFER_NO_MEMORY;
        } else if (plan->cursor == 0 && plan->has_all_bodies) {
            return true;
        }
        plan->has_all_bodies = plan->has_all_bodies || plan->cursor == 0;
    }
    return false;
}

void encode_restatement_end(byte_buffer *out, const hosted_world *world) {
    if (!is_ticking(world)) {
        put_reply(out, &world->last_tick);
    }
    put_unsigned(out, ENTRY_RESTATED, 1);
}
