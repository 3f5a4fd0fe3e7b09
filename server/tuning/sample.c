/* Each file is played once as it was recorded, to learn which claims count and whose they are. */
#include "server/tuning/sample.h"

#include "api/hosting/hosted_world.h"
#include "api/hosting/service.h"
#include "api/schema/members.h"
#include "api/wire/arena.h"
#include "api/wire/convert.h"
#include "api/wire/parse.h"
#include "server/replay/verdicts.h"

#include <search.h>
#include <stdlib.h>

typedef struct latest_entry {
    const char *key; /* first, so that a pointer to a key serves to search; it follows the struct */
    size_t index;
    size_t times_seen;
} latest_entry;

typedef struct loader {
    sample *into;
    sample_file *file;
    const recorded_call *call;
    const col_world *world; /* after the call, if it is a tick */
    size_t step;
    byte_buffer key;
    failure *why;
    bool has_mixed_units;
} loader;

sample sample_open(void) {
    byte_buffer empty = {.limit = SIZE_MAX};
    return (sample){empty, empty, empty, empty, .blocking_layers = empty};
}

void sample_close(sample *self) {
    for (size_t i = 0; i < sample_layer_count(self); i++) {
        free(sample_layer_at(self, i)->recorded.bytes);
        free(sample_layer_at(self, i)->defaults.bytes);
    }
    tdestroy(self->latest, free);
    free(self->bytes.bytes);
    free(self->steps.bytes);
    free(self->moves.bytes);
    free(self->layers.bytes);
    free(self->blocking_layers.bytes);
}

static int compare_keys(const void *first, const void *second) {
    return strcmp(*(const char *const *)first, *(const char *const *)second);
}

/* No name or label holds a control character. */
static void add_to_key(loader *self, const char *part) {
    buffer_append(&self->key, "\n", 1);
    buffer_append(&self->key, part, strlen(part));
}

static void begin_key(loader *self, const char *subject) {
    char start[32];
    snprintf(start, sizeof start, "%p %d", (void *)self->file, self->call->kind == CALL_MESH);
    self->key.size = 0;
    add_to_key(self, start);
    add_to_key(self, self->call->name.text);
    add_to_key(self, subject);
}

/* Finds or adds the key's entry. NULL without memory. */
static latest_entry *entry_for_key(loader *self) {
    buffer_append(&self->key, "", 1);
    if (self->key.state != BUFFER_OK) {
        return NULL;
    }
    latest_entry *const *found = tfind(&self->key.bytes, &self->into->latest, compare_keys);
    latest_entry *added = found ? NULL : malloc(sizeof *added + self->key.size);
    if (!added) {
        return found ? *found : NULL;
    }
    *added = (latest_entry){memcpy(added + 1, self->key.bytes, self->key.size), .index = NO_INDEX};
    if (!tsearch(added, &self->into->latest, compare_keys)) {
        free(added);
        return NULL;
    }
    return added;
}

static byte_buffer describe_mover(const col_mover *mover) {
    byte_buffer text = {.limit = SIZE_MAX};
    value_writer out = json_writer_to(&text);
    begin_object(&out, NULL);
    write_members((member_writer){&out, .absent = ABSENT_AS_NULL}, MOVER_MEMBERS, false, mover);
    end_object(&out);
    return text;
}

/* NO_INDEX without memory. */
static size_t layer_of(loader *self, const col_body *body) {
    size_t count = sample_layer_count(self->into);
    for (size_t i = 0; i < count; i++) {
        if (strcmp(sample_layer_at(self->into, i)->name, body->layer) == 0) {
            return i;
        }
    }
    if (!buffer_reserve(&self->into->layers, sizeof(sample_layer))) {
        return NO_INDEX;
    }
    col_mover defaults = col_world_mover_default(self->world, 0);
    sample_layer added = {.recorded = describe_mover(body->mover),
                          .defaults = describe_mover(&defaults)};
    snprintf(added.name, sizeof added.name, "%s", body->layer);
    buffer_append(&self->into->layers, (const char *)&added, sizeof added);
    return added.recorded.state == BUFFER_OK && added.defaults.state == BUFFER_OK ? count
                                                                                  : NO_INDEX;
}

static bool is_blocking_layer(const sample *self, const char *name) {
    const byte_buffer *names = &self->blocking_layers;
    for (size_t at = 0; at < names->size; at += strlen(names->bytes + at) + 1) {
        if (strcmp(names->bytes + at, name) == 0) {
            return true;
        }
    }
    return false;
}

static void note_blocking_layers(sample *self, const col_layer_names *layers) {
    for (size_t i = 0; i < layers->count; i++) {
        if (!is_blocking_layer(self, layers->names[i])) {
            buffer_append(&self->blocking_layers, layers->names[i], strlen(layers->names[i]) + 1);
        }
    }
}

bool sample_has_blocking_movers(const sample *self) {
    for (size_t i = 0; i < sample_layer_count(self); i++) {
        if (is_blocking_layer(self, sample_layer_at(self, i)->name)) {
            return true;
        }
    }
    return false;
}

/* The shortest way out of a copy of itself is across its thinnest part. */
static double width_of(const col_shape *shape) {
    col_contact_result contact;
    return col_contact(shape, shape, NULL, &contact) == COL_OK ? -contact.distance : 0;
}

static bool count_claim(loader *self, const col_body *body, sample_layer *layer) {
    double units = col_world_describe(self->world).units_per_metre;
    if (layer->claims++ == 0) {
        layer->units_per_metre = units;
        layer->first_path = self->file->path;
        layer->mover_width = width_of(&body->shape) / units;
    }
    self->has_mixed_units = units != layer->units_per_metre;
    return !self->has_mixed_units ||
           fail_with(self->why,
                     "the layer `%s` has a `units_per_metre` of %.15g in %s, but of %.15g in the "
                     "world `%s` of %s; tune them apart",
                     layer->name, layer->units_per_metre, layer->first_path, units,
                     self->call->name.text, self->file->path);
}

static bool place_move(loader *self, const col_body *body, sample_move *move) {
    begin_key(self, body->id);
    latest_entry *latest = entry_for_key(self);
    move->layer = layer_of(self, body);
    if (!latest || move->layer == NO_INDEX) {
        return false;
    }
    move->body = strrchr(latest->key, '\n') + 1;
    move->previous = latest->index;
    latest->index = sample_move_count(self->into);
    note_blocking_layers(self->into, &body->mover->blocked_by);
    return move->kind != SAMPLED_CLAIM ||
           count_claim(self, body, sample_layer_at(self->into, move->layer));
}

static bool add_move(loader *self, const value_node *sent, const value_node *verdict) {
    sample_move move = {.step = self->step, .kind = SAMPLED_VOID};
    const char *id = node_text(node_member(verdict, "body"));
    col_body body;
    if (id && !verdict_has_reason(verdict, "stale") && !verdict_has_reason(verdict, "invalid") &&
        col_world_get(self->world, id, &body) == COL_OK && body.mover) {
        const value_node *motion = node_member(sent, "motion");
        move.kind = motion && !node_is(motion, NODE_NULL) ? SAMPLED_MOTION : SAMPLED_CLAIM;
        if (!place_move(self, &body, &move)) {
            return false;
        }
    }
    buffer_append(&self->into->moves, (const char *)&move, sizeof move);
    return self->into->moves.state == BUFFER_OK;
}

static void add_names_to_key(loader *self, const value_node *object) {
    for (size_t i = 0; i < node_member_count(object); i++) {
        add_to_key(self, node_key_at(object, i));
    }
}

/* A patch outdates the last that set just the same members, unless that may have made the body. */
static bool add_patch(loader *self, const value_node *patch) {
    const char *id = node_text(node_member(patch, "id"));
    begin_key(self, id ? id : "");
    add_names_to_key(self, patch);
    add_names_to_key(self, node_member(patch, "mover"));
    latest_entry *latest = entry_for_key(self);
    if (!latest) {
        return false;
    }
    sample_step_at(self->into, self->step)->lasting_changes++;
    if (latest->times_seen++ >= 2) {
        sample_step *earlier = sample_step_at(self->into, latest->index);
        earlier->lasting_changes--;
        earlier->outdated_at = self->step;
    }
    latest->index = self->step;
    return true;
}

static bool add_tick_parts(loader *self, const value_node *tick) {
    const value_node *moves = node_member(tick, "moves");
    const value_node *patches = node_member(tick, "upsert");
    const value_node *verdicts = replayer_verdicts(&self->file->played);
    sample_step *step = sample_step_at(self->into, self->step);
    step->time = number_of(node_member(tick, "time"));
    step->move_count = node_length(moves);
    step->lasting_changes = node_length(node_member(tick, "remove"));
    bool going = verdicts != NULL;
    for (size_t i = 0; going && i < node_length(patches); i++) {
        going = add_patch(self, node_item(patches, i));
    }
    for (size_t i = 0; going && i < node_length(moves); i++) {
        going = add_move(self, node_item(moves, i), node_item(verdicts, i));
    }
    return going;
}

static bool add_tick(loader *self, const value_node *tick) {
    registry *worlds = &self->file->played.service->worlds;
    hosted_world *world = (hosted_world *)registry_acquire(worlds, self->call->name.text);
    self->world = world ? world->core : NULL;
    bool added = world && add_tick_parts(self, tick);
    hosted_world_release(world);
    return added;
}

/* It is kept as MessagePack, which is many times quicker to read again. */
static bool add_document(loader *self) {
    request_budget budget = budget_without_limits();
    value_writer out = {.buffer = &self->into->bytes, .format = FORMAT_MSGPACK};
    arena_mark mark = arena_lift();
    value_node sent;
    bool added = parse_json(&budget, self->call->send, self->call->send_size, &sent);
    if (added) {
        write_node(&out, NULL, &sent, NUMBERS_AS_GIVEN);
        added = self->call->kind != CALL_TICK || add_tick(self, &sent);
    }
    arena_return(mark);
    return added;
}

/* A mesh that is put only once stays in its file's service, and need not be built again. */
static bool add_mesh(loader *self) {
    buffer_append(&self->into->bytes, self->call->send, self->call->send_size);
    begin_key(self, "");
    latest_entry *latest = entry_for_key(self);
    if (!latest) {
        return false;
    }
    if (latest->index == NO_INDEX) {
        sample_step_at(self->into, self->step)->lasting_changes = 0;
    } else {
        sample_step_at(self->into, latest->index)->lasting_changes = 1;
    }
    latest->index = self->step;
    return true;
}

static bool add_step(loader *self) {
    sample *into = self->into;
    const recorded_call *call = self->call;
    sample_step step = {self->file,
                        call->kind,
                        call->method,
                        .target = into->bytes.size,
                        .first_move = sample_move_count(into),
                        .lasting_changes = 1};
    buffer_append(&into->bytes, call->target, strlen(call->target) + 1);
    step.send = into->bytes.size;
    self->step = sample_step_count(into);
    buffer_append(&into->steps, (const char *)&step, sizeof step);
    if (into->steps.state != BUFFER_OK) {
        return false;
    }
    bool added =
        call->kind == CALL_MESH ? add_mesh(self) : call->kind == CALL_DELETE || add_document(self);
    sample_step_at(into, self->step)->send_size = into->bytes.size - step.send;
    return added && into->bytes.state == BUFFER_OK && into->blocking_layers.state == BUFFER_OK;
}

bool sample_add(sample *self, sample_file *file, recording_reader *reader, progress *shown,
                failure *why) {
    recorded_call call;
    loader loading = {self, file, &call, .key = {.limit = SIZE_MAX}, .why = why};
    bool going = true;
    while (going && recording_reader_next(reader, &call) &&
           replayer_play(&file->played, reader, &call)) {
        going = file->played.reply.is_repeat || add_step(&loading);
        progress_show(shown, "reading %s, line %zu", file->path, reader->lines.number);
    }
    free(loading.key.bytes);
    if (!going && !loading.has_mixed_units) {
        fail_with(why, "out of memory");
    }
    return going;
}
