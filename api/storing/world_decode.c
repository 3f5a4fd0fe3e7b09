/* Reads one entry of a stored world. Each function returns whether what it read makes sense. */
#include "api/storing/world_format.h"

#include <math.h>
#include <string.h>

static bool take_label(byte_reader *in, const char **label) {
    *label = take_text(in);
    return is_valid_label(*label, strlen(*label));
}

static bool take_settings(byte_reader *in, world_entry *entry) {
    entry->subject = take_text(in);
    entry->options = col_world_options_default((int)take_unsigned(in, 1));
    entry->options.gravity = take_vector(in);
    entry->options.history = take_double(in);
    entry->options.max_rewind = take_double(in);
    return strlen(entry->subject) < INSTANCE_SIZE;
}

static bool take_option(byte_reader *in, world_entry *entry) {
    entry->subject = take_text(in);
    entry->number = take_double(in);
    return isfinite(entry->number);
}

static bool take_clock(byte_reader *in, world_entry *entry) {
    entry->options.tick = (int64_t)take_unsigned(in, 8);
    entry->options.time = take_double(in);
    return entry->options.tick >= 0;
}

static bool take_pose(byte_reader *in, stored_pose *pose) {
    uint64_t flags = take_unsigned(in, 1);
    *pose = (stored_pose){.rotation = {0, 0, 0, 1}, .jumped = !(flags & CAME_SMOOTHLY)};
    pose->position = take_vector(in);
    if (flags & HAS_ROTATION) {
        pose->rotation = take_rotation(in);
    }
    pose->angle = flags & HAS_ANGLE ? take_double(in) : 0;
    pose->velocity = flags & HAS_VELOCITY ? take_vector(in) : (col_vec){0};
    pose->epoch = flags & HAS_EPOCH ? (int64_t)take_unsigned(in, 8) : 0;
    pose->notes_size = flags & HAS_NOTES ? take_unsigned(in, 4) : 0;
    pose->notes = take_bytes(in, pose->notes_size);
    pose->was_posed = flags & HAS_HITBOX_POSES;
    return (!pose->was_posed || take_number_list(in, &pose->hitbox_poses)) &&
           flags <= ALL_POSE_FLAGS && pose->epoch >= 0;
}

static bool take_definition(byte_reader *in, world_entry *entry) {
    if (!take_label(in, &entry->subject)) {
        return false;
    }
    entry->text = take_text(in);
    entry->text_size = strlen(entry->text);
    return take_unsigned(in, 1) == ENTRY_POSE && strcmp(take_text(in), entry->subject) == 0 &&
           take_pose(in, &entry->pose);
}

static bool take_reply(byte_reader *in, world_entry *entry) {
    const char *digest = take_bytes(in, DIGEST_SIZE);
    uint64_t format = take_unsigned(in, 1);
    entry->text_size = take_unsigned(in, 8);
    entry->text = take_bytes(in, entry->text_size);
    entry->kept = (kept_tick){.reply_size = entry->text_size,
                              .reply_format = format == 0 ? FORMAT_JSON : FORMAT_MSGPACK};
    if (digest) {
        memcpy(entry->kept.digest, digest, DIGEST_SIZE);
    }
    return format <= 1 && entry->text_size > 0;
}

static bool take_rest(byte_reader *in, world_entry *entry) {
    switch (entry->tag) {
    case ENTRY_SETTINGS:
    case ENTRY_SETTINGS_AGAIN:
        return take_settings(in, entry);
    case ENTRY_OPTION:
        return take_option(in, entry);
    case ENTRY_CLOCK:
        return take_clock(in, entry);
    case ENTRY_DEFINITION:
        return take_definition(in, entry);
    case ENTRY_POSE:
        return take_label(in, &entry->subject) && take_pose(in, &entry->pose);
    case ENTRY_REMOVAL:
        return take_label(in, &entry->subject);
    case ENTRY_ENTER:
    case ENTRY_EXIT:
        return take_label(in, &entry->subject) && take_label(in, &entry->text);
    case ENTRY_REPLY:
        return take_reply(in, entry);
    default:
        return entry->tag == ENTRY_SLICE || entry->tag == ENTRY_RESTATED;
    }
}

void decode_entry(byte_reader *in, void *entry) {
    world_entry *taken = entry;
    taken->tag = (entry_tag)take_unsigned(in, 1);
    taken->is_sound = take_rest(in, taken);
}
