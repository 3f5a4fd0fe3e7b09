/*
 * Bodies change as they did. Only the latest notes of each mover count, so they wait for the end.
 */
#include "api/storing/body_replay.h"

#include "api/schema/body.h"
#include "api/storing/change.h"
#include "api/storing/mesh_store.h"
#include "api/wire/arena.h"
#include "api/wire/parse.h"

#include <string.h>

static bool keep(body_replay *self, text_map *map, map_item item) {
    return text_map_put(map, item) || budget_out_of_memory(self->host->budget);
}

/* Whether the last failure lay in a definition, and not in memory, storage or the layers. */
static bool was_refused(const body_replay *self) {
    return self->host->budget->problem.code == PROBLEM_INVALID;
}

/* Each look for a mesh that is gone would ask shared storage again. */
static bool find_mesh(const field *value, const char *name, mesh_uses *uses, col_shape *shape) {
    body_replay *self = value->reader->context;
    self->named_mesh = name_key_from(name, strlen(name));
    if (text_map_find(&self->gone_meshes, name)) {
        return refuse(*value, "names no stored mesh.");
    }
    bool found = mesh_store_find(self->host, *value, name, uses, shape);
    if (!found && was_refused(self)) {
        keep(self, &self->gone_meshes, (map_item){.key = name});
    }
    return found;
}

void body_replay_open(body_replay *self, host_context *host, hosted_world *world, int dimensions) {
    self->host = host;
    self->world = world;
    self->reader = (schema_reader){.budget = host->budget,
                                   .dimensions = dimensions,
                                   .find_mesh = find_mesh,
                                   .context = self,
                                   .scratch = {.limit = SIZE_MAX}};
}

void body_replay_close(body_replay *self) {
    reader_close(&self->reader);
    text_map_clear(&self->gone_meshes);
    text_map_clear(&self->unbuilt);
    text_map_clear(&self->notes);
}

static bool keep_notes(body_replay *self, const char *id, const stored_pose *pose) {
    if (pose->notes_size == 0) {
        text_map_remove(&self->notes, id);
        return true;
    }
    return keep(self, &self->notes, (map_item){id, pose->notes, pose->notes_size});
}

static bool remove_body(body_replay *self, const char *id) {
    text_map_remove(&self->unbuilt, id);
    text_map_remove(&self->notes, id);
    col_status status = col_world_remove(self->world->core, id);
    return status == COL_NOT_FOUND || budget_check(self->host->budget, status);
}

static void set_pose(col_body *body, const stored_pose *pose) {
    body->position = pose->position;
    body->rotation = pose->rotation;
    body->angle = pose->angle;
    body->velocity = pose->velocity;
    body->epoch = pose->epoch;
}

/* They are put in the arena. */
static bool take_hitbox_poses(body_replay *self, const number_list *stored, col_body *body) {
    size_t width = COL_POSE_NUMBERS(self->reader.dimensions);
    if (stored->count % width != 0) {
        return budget_fail(self->host->budget, PROBLEM_INVALID, "A hitbox's pose is cut short.");
    }
    if (stored->count == 0) {
        return true;
    }
    double *numbers = arena_array(stored->count, sizeof *numbers);
    if (!numbers) {
        return budget_out_of_memory(self->host->budget);
    }
    number_list_copy(stored, numbers);
    body->hitbox_poses = numbers;
    body->hitbox_pose_count = (uint32_t)(stored->count / width);
    return true;
}

static bool build_body(body_replay *self, const world_entry *entry) {
    col_body placed = col_body_default(entry->subject, col_point((col_vec){0}));
    set_pose(&placed, &entry->pose);
    arena_mark mark = arena_lift();
    value_node document;
    bool built = take_hitbox_poses(self, &entry->pose.hitbox_poses, &placed) &&
                 parse_json(self->host->budget, entry->text, entry->text_size, &document) &&
                 restore_body(root_field(&self->reader, &document), home_in(self->world), &placed,
                              entry->pose.jumped);
    reader_release_shapes(&self->reader);
    arena_return(mark);
    return built;
}

static bool define_body(body_replay *self, const world_entry *entry) {
    const char *id = entry->subject;
    self->named_mesh = (name_key){""};
    if (build_body(self, entry)) {
        text_map_remove(&self->unbuilt, id);
        return keep_notes(self, id, &entry->pose);
    }
    const char *mesh = self->named_mesh.text;
    return *mesh && was_refused(self) && remove_body(self, id) &&
           keep(self, &self->unbuilt, (map_item){id, mesh, strlen(mesh) + 1});
}

static bool same_bits(const void *first, const void *second, size_t size) {
    return memcmp(first, second, size) == 0;
}

static bool has_pose(const col_body *body, const stored_pose *pose) {
    bool same_turn = body->shape.dimensions == 2
                         ? same_bits(&body->angle, &pose->angle, sizeof(double))
                         : same_bits(&body->rotation, &pose->rotation, sizeof(col_quat));
    return same_turn && body->epoch == pose->epoch &&
           same_bits(&body->position, &pose->position, sizeof(col_vec)) &&
           same_bits(&body->velocity, &pose->velocity, sizeof(col_vec));
}

/* The quick way sets neither a velocity nor an epoch, and takes -0 for no move from 0. */
static col_status set_body_pose(col_world *core, const char *id, const stored_pose *pose) {
    col_body body;
    col_status status =
        col_world_place(core, id, &pose->position, &pose->rotation, pose->angle, pose->jumped);
    status = status == COL_OK ? col_world_get(core, id, &body) : status;
    if (status != COL_OK || has_pose(&body, pose)) {
        return status;
    }
    set_pose(&body, pose);
    return col_world_put(core, &body, false);
}

static bool pose_hitboxes(body_replay *self, const char *id, const number_list *stored) {
    col_body body = {0};
    arena_mark mark = arena_lift();
    bool posed = take_hitbox_poses(self, stored, &body) &&
                 budget_check(self->host->budget,
                              col_world_pose_hitboxes(self->world->core, id, body.hitbox_poses,
                                                      body.hitbox_pose_count));
    arena_return(mark);
    return posed;
}

static bool move_body(body_replay *self, const char *id, const stored_pose *pose) {
    col_status status = set_body_pose(self->world->core, id, pose);
    if (status != COL_NOT_FOUND) {
        return budget_check(self->host->budget, status) && keep_notes(self, id, pose) &&
               (!pose->was_posed || pose_hitboxes(self, id, &pose->hitbox_poses));
    }
    return self->is_partial || text_map_find(&self->unbuilt, id) ||
           budget_fail(self->host->budget, PROBLEM_INVALID, "A body lacks its definition.");
}

static bool exists(const body_replay *self, const char *id) {
    col_body unused;
    return col_world_get(self->world->core, id, &unused) == COL_OK;
}

bool replay_body_entry(body_replay *self, const world_entry *entry, bool is_restated) {
    switch (entry->tag) {
    case ENTRY_DEFINITION:
        return (is_restated && exists(self, entry->subject)) || define_body(self, entry);
    case ENTRY_POSE:
        return move_body(self, entry->subject, &entry->pose);
    default:
        return remove_body(self, entry->subject);
    }
}

static bool refuse_unbuilt(void *context, const map_item *body) {
    const body_replay *self = context;
    return budget_fail(self->host->budget, PROBLEM_INVALID,
                       "The body `%.64s` needs the mesh `%.64s`, which is missing or has changed.",
                       body->key, body->bytes);
}

static bool restore_notes(void *context, const map_item *notes) {
    const body_replay *self = context;
    return budget_check(self->host->budget, col_world_restore_mover(self->world->core, notes->key,
                                                                    notes->bytes, notes->size));
}

bool body_replay_finish(body_replay *self) {
    return text_map_visit(&self->unbuilt, refuse_unbuilt, self) &&
           text_map_visit(&self->notes, restore_notes, self);
}
