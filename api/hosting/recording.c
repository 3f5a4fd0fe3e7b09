/*
 * An entry on the tape is a recorded_mesh's address; or else NULL, a call and a body. Each of those
 * two is a run of parts that ends with an empty one, so that its size need not be known when it
 * begins.
 */
#include "api/hosting/recording.h"

#include "api/hosting/service.h"
#include "api/hosting/summaries.h"
#include "api/schema/write_body.h"
#include "api/wire/json_output.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct recorder {
    api_service *service;
    hosted_world *world;
    recording *made;
    size_t sound_size; /* of the tape, before this change */
} recorder;

static size_t mesh_count(const recording *self) {
    return self->meshes.size / sizeof(recorded_mesh *);
}

static recorded_mesh *mesh_at(const recording *self, size_t index) {
    return ((recorded_mesh **)self->meshes.bytes)[index];
}

static void destroy_recording(registry_entry *entry) {
    recording *self = (recording *)entry;
    for (size_t i = 0; i < mesh_count(self); i++) {
        recorded_mesh *kept = mesh_at(self, i);
        stored_mesh_release(kept->mesh);
        shared_names_release(kept->names);
        free(kept);
    }
    free(self->meshes.bytes);
    free(self->latest.items);
    tape_free(&self->entries);
    holding_release(&self->held);
    free(self);
}

static recording *create_recording(const hosted_world *world) {
    recording *made = calloc(1, sizeof *made);
    if (made) {
        entry_init(&made->entry, world->entry.name.text, destroy_recording);
        made->held.among = world->held.among;
        made->meshes.limit = SIZE_MAX;
    }
    return made;
}

static bool begin_recording(recorder *self, api_service *service, hosted_world *world) {
    if (world->recording_state != RECORDING_ON) {
        return false;
    }
    if (!world->recording) {
        world->recording = create_recording(world);
    }
    if (!world->recording) {
        world->recording_state = RECORDING_FULL;
        return false;
    }
    *self = (recorder){service, world, world->recording, tape_size(&world->recording->entries)};
    return true;
}

static bool is_within_limit(const recorder *self) {
    const recording *made = self->made;
    return made->entries.memory + made->entries.tail_size + made->dropped_mesh_memory <=
           self->service->limits.recording_bytes;
}

static bool take_share(recorder *self) {
    return holding_resize_recording(&self->world->held, &self->made->held,
                                    sizeof *self->made + self->made->entries.memory);
}

static void end_recording(recorder *self, bool is_whole) {
    if (!is_whole || !is_within_limit(self) || !take_share(self)) {
        tape_cut(&self->made->entries, self->sound_size);
        self->world->recording_state = RECORDING_FULL;
    }
    if (tape_size(&self->made->entries) == 0) {
        entry_release(&self->made->entry);
        self->world->recording = NULL;
    }
}

static bool put_bytes(recorder *self, const void *bytes, size_t size) {
    return tape_append(&self->made->entries, bytes, size, self->service->limits.recording_bytes);
}

static bool put_part(recorder *self, const char *bytes, size_t size) {
    return size == 0 || (put_bytes(self, &size, sizeof size) && put_bytes(self, bytes, size));
}

static bool end_parts(recorder *self) {
    size_t none = 0;
    return put_bytes(self, &none, sizeof none);
}

static bool begin_entry(recorder *self, const recorded_mesh *mesh) {
    const void *address = mesh;
    return put_bytes(self, &address, sizeof address);
}

/* `start` and `rest` make up the method and path. */
static bool begin_request(recorder *self, const char *start, const char *rest) {
    return begin_entry(self, NULL) && put_part(self, start, strlen(start)) &&
           put_part(self, rest, strcspn(rest, "?")) && end_parts(self);
}

static size_t memory_kept_only_by(const recorder *self, const recorded_mesh *kept) {
    registry_entry *stored = registry_acquire(&self->service->meshes.meshes, kept->name.text);
    shared_names *current = name_slot_acquire(kept->mesh->names);
    size_t bytes = stored == &kept->mesh->entry || kept->is_renamed ? 0 : kept->mesh->held.present;
    bytes += kept->names == current ? 0 : mesh_names_memory(shared_names_view(kept->names));
    shared_names_release(current);
    entry_release(stored);
    return bytes + (kept->is_renamed ? sizeof *kept : 0);
}

/* So that a world which goes from one upload to the next cannot keep them all in memory. */
static void measure_dropped_meshes(recorder *self) {
    recording *made = self->made;
    made->dropped_mesh_memory = 0;
    for (size_t i = 0; i < mesh_count(made); i++) {
        made->dropped_mesh_memory += memory_kept_only_by(self, mesh_at(made, i));
    }
}

static bool put_mesh(recorder *self, const recorded_mesh *version) {
    recording *made = self->made;
    recorded_mesh *kept =
        buffer_reserve(&made->meshes, sizeof(recorded_mesh *)) ? malloc(sizeof *kept) : NULL;
    if (!kept) {
        return false;
    }
    *kept = *version;
    entry_retain(&kept->mesh->entry);
    shared_names_retain(kept->names);
    buffer_append(&made->meshes, (const char *)&kept, sizeof(recorded_mesh *));
    return name_table_put(&made->latest, kept) && begin_entry(self, kept);
}

static bool put_mesh_if_new(recorder *self, stored_mesh *mesh) {
    const recorded_mesh *latest = name_table_find(&self->made->latest, mesh->entry.name.text);
    recorded_mesh now = {mesh->entry.name, mesh, name_slot_acquire(mesh->names),
                         .is_renamed = latest && latest->mesh == mesh};
    bool put = (now.is_renamed && latest->names == now.names) || put_mesh(self, &now);
    shared_names_release(now.names);
    return put;
}

/* New names reach a request's verdicts though it names no mesh. */
static bool put_renamed_meshes(recorder *self) {
    const name_table *latest = &self->made->latest;
    bool going = true;
    for (size_t i = 0; going && i < latest->count; i++) {
        going = put_mesh_if_new(self, ((recorded_mesh *)latest->items[i])->mesh);
    }
    return going;
}

static bool put_meshes_for_request(recorder *self, const name_table *named) {
    size_t before = mesh_count(self->made);
    size_t departures = atomic_load(&self->service->meshes.meshes.departures);
    bool has_news = departures != self->made->seen_departures;
    self->made->seen_departures = departures;
    bool going = !has_news || put_renamed_meshes(self);
    for (size_t i = 0; going && i < named->count; i++) {
        going = put_mesh_if_new(self, named->items[i]);
    }
    if (has_news || mesh_count(self->made) > before) {
        measure_dropped_meshes(self);
    }
    return going;
}

static bool put_request(recorder *self, const api_request *request, bool has_body) {
    char method[16];
    snprintf(method, sizeof method, "%s ", request->method);
    return begin_request(self, method, request->target) &&
           put_part(self, request->body, has_body ? request->body_size : 0) && end_parts(self);
}

void record_request(host_context *host, hosted_world *world) {
    recorder self;
    if (!host->request || !begin_recording(&self, host->service, world)) {
        return;
    }
    bool has_body = strcmp(host->request->method, "DELETE") != 0;
    end_recording(&self, put_meshes_for_request(&self, &host->named_meshes) &&
                             put_request(&self, host->request, has_body));
}

static bool put_used_meshes(recorder *self) {
    const mesh_uses *uses = &self->world->meshes;
    bool going = true;
    for (size_t i = 0; going && i < uses->table.count; i++) {
        going = put_mesh_if_new(self, mesh_uses_at(uses, i));
    }
    return going;
}

static bool put_document(recorder *self, const col_ids *ids, byte_buffer *text) {
    const col_world *core = self->world->core;
    col_world_options options = col_world_describe(core);
    value_writer out = json_writer_to(text);
    begin_object(&out, NULL);
    write_world_settings(&out, self->world, &options);
    begin_array(&out, "bodies");
    for (size_t i = 0; i < ids->count; i++) {
        col_body body;
        col_world_get(core, ids->items[i], &body);
        write_body(&out, &body, options.dimensions);
        if (text->state != BUFFER_OK || !put_part(self, text->bytes, text->size - 1)) {
            return false;
        }
        json_keep_last_byte(text);
    }
    end_array(&out);
    end_object(&out);
    return text->state == BUFFER_OK && put_part(self, text->bytes, text->size) && end_parts(self);
}

void record_loaded_world(api_service *service, hosted_world *world) {
    recorder self;
    if (!begin_recording(&self, service, world)) {
        return;
    }
    col_ids ids = {0};
    byte_buffer text = {.limit = SIZE_MAX};
    end_recording(&self, col_world_ids(world->core, &ids) == COL_OK && put_used_meshes(&self) &&
                             begin_request(&self, "PUT /v1/worlds/", world->entry.name.text) &&
                             put_document(&self, &ids, &text));
    free(text.bytes);
    col_free(ids.items);
}

bool note_named_mesh(host_context *host, stored_mesh *mesh) {
    if (!host->is_recorded || name_table_find(&host->named_meshes, mesh->entry.name.text)) {
        return true;
    }
    return name_table_put(&host->named_meshes, mesh) && entry_retain(&mesh->entry);
}

void release_named_meshes(host_context *host) {
    for (size_t i = 0; i < host->named_meshes.count; i++) {
        stored_mesh_release(host->named_meshes.items[i]);
    }
    free(host->named_meshes.items);
}

static void read_parts(tape_reader *reader, byte_buffer *out) {
    size_t size = 0;
    while (tape_read(reader, &size, sizeof size) && size > 0 && buffer_reserve(out, size)) {
        tape_read(reader, out->bytes + out->size, size);
        out->size += size;
    }
}

bool recording_read(tape_reader *reader, recorded_entry *entry) {
    void *address = NULL;
    if (!tape_read(reader, &address, sizeof address)) {
        return false;
    }
    entry->mesh = address;
    entry->call.size = 0;
    entry->body.size = 0;
    if (!entry->mesh) {
        read_parts(reader, &entry->call);
    }
    if (!entry->mesh && entry->call.state == BUFFER_OK) {
        read_parts(reader, &entry->body);
    }
    return true;
}
