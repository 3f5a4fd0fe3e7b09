/*
 * Builds a world from its entries. They are sorted rather than replayed, and each body is built
 * once, as it last stood: an earlier definition may name a mesh that is gone by now.
 */
#include "api/schema/body.h"
#include "api/storing/change.h"
#include "api/storing/mesh_store.h"
#include "api/storing/world_format.h"
#include "api/wire/arena.h"
#include "api/wire/parse.h"

#include <stdlib.h>
#include <string.h>

/* An entry about a body, or about a body in a trigger. */
typedef struct entry {
    const char *id;
    const char *inside; /* the body, where `id` is the trigger; otherwise empty */
    size_t size;        /* from the tag, which is just before `id` */
} entry;

typedef struct decoder {
    request_budget budget;
    host_context host;
    schema_reader reader;
    const char *instance;
    col_world_options options;
    entry *entries;
    size_t count, capacity;
    hosted_world *world;
    size_t live_size;
} decoder;

static bool damaged(decoder *self, const char *fault) {
    return budget_fail(&self->budget, PROBLEM_INVALID, "%s.", fault);
}

static bool is_label(const char *text) {
    return is_valid_label(text, strlen(text));
}

static bool take_settings(decoder *self, byte_reader *in) {
    bool tagged = take_unsigned(in, 1) == ENTRY_SETTINGS;
    self->instance = take_text(in);
    self->options = col_world_options_default((int)take_unsigned(in, 1));
    self->options.gravity = take_vector(in);
    self->options.history = take_double(in);
    self->options.max_rewind = take_double(in);
    return (tagged && !in->overrun && strlen(self->instance) < INSTANCE_SIZE) ||
           damaged(self, "It does not begin with its settings");
}

static bool take_pose(byte_reader *in, col_body *body) {
    uint64_t parts = take_unsigned(in, 1);
    body->position = take_vector(in);
    if (parts & HAS_ROTATION) {
        col_vec axis = take_vector(in);
        body->rotation = (col_quat){axis.x, axis.y, axis.z, take_double(in)};
    }
    body->angle = parts & HAS_ANGLE ? take_double(in) : 0;
    body->velocity = parts & HAS_VELOCITY ? take_vector(in) : (col_vec){0};
    body->epoch = parts & HAS_EPOCH ? (int64_t)take_unsigned(in, 8) : 0;
    return parts <= HAS_ANY && body->epoch >= 0;
}

/* Passes over what follows an entry's id. False if it makes no sense. */
static bool take_rest(byte_reader *in, uint64_t tag, entry *found) {
    col_body unused;
    switch (tag) {
    case ENTRY_DEFINITION:
        return *take_text(in) != '\0';
    case ENTRY_POSE:
        return take_pose(in, &unused);
    case ENTRY_ENTER:
    case ENTRY_EXIT:
        found->inside = take_text(in);
        return is_label(found->inside);
    default:
        return tag == ENTRY_REMOVAL;
    }
}

static bool add_entry(decoder *self, entry found) {
    if (self->count == self->capacity) {
        size_t capacity = 2 * self->capacity + 64;
        entry *entries = realloc(self->entries, capacity * sizeof *entries);
        if (!entries) {
            return budget_out_of_memory(&self->budget);
        }
        self->entries = entries;
        self->capacity = capacity;
    }
    self->entries[self->count++] = found;
    return true;
}

static bool take_entry(decoder *self, byte_reader *in) {
    size_t left = in->left;
    uint64_t tag = take_unsigned(in, 1);
    if (tag == ENTRY_CLOCK) {
        self->options.tick = (int64_t)take_unsigned(in, 8);
        self->options.time = take_double(in);
        return !in->overrun || damaged(self, "Its clock is cut short");
    }
    entry found = {.id = take_text(in), .inside = ""};
    if (!is_label(found.id) || !take_rest(in, tag, &found) || in->overrun) {
        return damaged(self, "An entry is cut short or of no known kind");
    }
    found.size = left - in->left;
    return add_entry(self, found);
}

static entry_tag tag_of(const entry *found) {
    return (entry_tag)found->id[-1];
}

static int compare_subjects(const entry *a, const entry *b) {
    int order = strcmp(a->id, b->id);
    return order != 0 ? order : strcmp(a->inside, b->inside);
}

/* Entries about one thing stay in the order in which they were written. */
static int compare_entries(const void *first, const void *second) {
    const entry *a = first;
    const entry *b = second;
    int order = compare_subjects(a, b);
    return order != 0 ? order : (a->id > b->id) - (a->id < b->id);
}

static byte_reader after_id(const entry *found) {
    byte_reader in = {found->id, found->size - 1, false};
    take_text(&in);
    return in;
}

static bool build_body(decoder *self, const entry *definition, const entry *pose) {
    col_body placed = col_body_default(pose->id, col_point((col_vec){0}));
    byte_reader numbers = after_id(pose);
    take_pose(&numbers, &placed);
    byte_reader json = after_id(definition);
    self->live_size += definition->size + pose->size;

    arena_mark mark = arena_lift();
    value_node document;
    bool built = parse_json(&self->budget, json.next, json.left - 1, &document) &&
                 restore_body(root_field(&self->reader, &document), home_in(self->world), &placed);
    reader_release_shapes(&self->reader);
    arena_return(mark);
    return built;
}

/* Applies the outcome of the entries about one thing. */
static bool build_subject(decoder *self, const entry *first, const entry *last) {
    if (tag_of(last) == ENTRY_REMOVAL || tag_of(last) == ENTRY_EXIT) {
        return true;
    }
    if (tag_of(last) == ENTRY_ENTER) {
        self->live_size += last->size;
        return budget_check(&self->budget,
                            col_world_restore_occupant(self->world->core, last->id, last->inside));
    }
    const entry *definition = last;
    while (definition > first && tag_of(definition) == ENTRY_POSE) {
        definition--;
    }
    if (definition == last || tag_of(definition) != ENTRY_DEFINITION) {
        return damaged(self, "A body lacks its definition or its pose");
    }
    return build_body(self, definition, last);
}

static bool build_subjects(decoder *self) {
    entry *entries = self->entries;
    if (self->count > 0) {
        qsort(entries, self->count, sizeof *entries, compare_entries);
    }
    bool built = true;
    for (size_t first = 0, last = 0; built && last < self->count; last++) {
        if (last + 1 == self->count || compare_subjects(&entries[last], &entries[last + 1]) != 0) {
            built = build_subject(self, &entries[first], &entries[last]);
            first = last + 1;
        }
    }
    return built;
}

static bool build_world(decoder *self, const char *name) {
    host_context *host = &self->host;
    col_world_options options = self->options;
    if (!budget_check(host->budget,
                      hosted_world_create(host->service, name, &options, true, &self->world)) ||
        !budget_check(host->budget, col_world_begin_edit(self->world->core))) {
        return false;
    }
    memcpy(self->world->instance, self->instance, strlen(self->instance) + 1);
    self->reader.dimensions = self->options.dimensions;
    return finish_change(host, self->world, build_subjects(self));
}

static bool find_mesh(const field *value, const char *name, mesh_uses *uses, col_shape *shape) {
    return mesh_store_find(value->reader->context, *value, name, uses, shape);
}

bool decode_world(host_context *host, const char *name, byte_reader in, hosted_world **world,
                  size_t *snapshot_size) {
    decoder self = {.budget = budget_without_limits()};
    self.host = (host_context){.service = host->service, .budget = &self.budget};
    self.reader = (schema_reader){.budget = &self.budget,
                                  .find_mesh = find_mesh,
                                  .context = &self.host,
                                  .scratch = {.limit = SIZE_MAX}};
    bool decoded = take_settings(&self, &in);
    while (decoded && in.left > 0) {
        decoded = take_entry(&self, &in);
    }
    decoded = decoded && build_world(&self, name);
    free(self.entries);
    reader_close(&self.reader);
    if (!decoded) {
        hosted_world_release(self.world);
        host->budget->problem = self.budget.problem;
        return false;
    }
    *world = self.world;
    *snapshot_size = self.live_size;
    return true;
}
