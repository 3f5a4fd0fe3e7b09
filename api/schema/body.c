/*
 * A body is read as a patch over a draft, which starts as the former body or as the defaults.
 * Each member that the request names is reset first, so null gives the default, where a patch
 * may have it.
 */
#include "api/schema/body.h"

#include "api/schema/body_record.h"
#include "api/schema/geometry.h"
#include "api/schema/hitbox_poses.h"
#include "api/schema/members.h"
#include "api/schema/mover.h"
#include "api/schema/scalar.h"
#include "api/schema/shape.h"

#include <string.h>

/* The core does not count the work of placing or storing a body. */
enum { WORK_PER_PLACING = 20, WORK_PER_BODY = 150 };

typedef struct body_draft {
    body_home world;
    const col_body *former; /* NULL for a new body */
    bool patching;          /* the draft began as `former` */
    col_body body;
    col_shape hitboxes; /* what `body` points to, where the request gives these two */
    col_mover mover;
} body_draft;

static const col_vec zero;

static bool check_body_members(field value, body_mode mode) {
    enum { ONLY_IN_UPSERTS = 2 };
    static const char *const others[] = {"teleport", "push",    "id",           "position",
                                         "shape",    "trigger", "hitboxes",     "mover",
                                         "epoch",    "data",    "hitbox_poses", NULL};
    const char *names[MAX_MEMBERS + 1];
    bool is_upsert = mode == BODY_UPSERT || mode == BODY_TELEPORT;
    list_members(BODY_MEMBERS, is_upsert ? others : others + ONLY_IN_UPSERTS, names);
    return check_members(value, names, turn_members(value));
}

/* Generated clients send null for "unchanged", and to reset these would do a player harm. */
static bool check_not_null(field value) {
    return !node_is(value.node, NODE_NULL) ||
           refuse(value, "cannot be null in a patch. Leave it out to keep it, or give a value.");
}

static bool check_patch(field value) {
    return check_not_null(optional(&value, "position")) &&
           check_not_null(optional(&value, "epoch"));
}

static bool patch_pose(field value, col_body *body) {
    bool flat = value.reader->dimensions == 2;
    field turn = optional(&value, flat ? "angle" : "rotation");
    if (is_named(turn)) {
        body->angle = 0;
        body->rotation = (col_quat){0, 0, 0, 1};
    }
    return read_vector(optional(&value, "position"), &body->position) &&
           (flat ? read_coordinate(turn, &body->angle) : read_rotation(turn, &body->rotation));
}

static bool patch_trigger(field value, col_body *body) {
    if (!is_named(value)) {
        return true;
    }
    body->senses = (col_layer_names){0};
    body->trigger = node_is(value.node, NODE_TRUE) || node_is(value.node, NODE_ARRAY);
    if (node_is(value.node, NODE_ARRAY)) {
        return read_layer_names(value, &body->senses);
    }
    return (node_is(value.node, NODE_TRUE) || node_is(value.node, NODE_FALSE)) ||
           allow_absence(value, "true, false or an array of the layers that it senses");
}

/* Blames the member that the request gave, or else its `trigger`. */
static bool check_zone(field value, const col_body *body) {
    if (body->trigger || !(body->has_climb || body->launch)) {
        return true;
    }
    const char *name = body->has_climb ? "climb" : "launch";
    field given = optional(&value, name);
    if (is_given(given)) {
        return refuse(given, "is only for a trigger. Set `trigger` too.");
    }
    return refuse(optional(&value, "trigger"),
                  "is needed by this body's `%s`. Set that to null too.", name);
}

/* Unless the request sets the epoch, the world keeps count. */
static bool patch_epoch(field value, body_draft *draft) {
    draft->body.epoch = -1;
    return read_whole_number(value, MAX_SAFE_INTEGER, &draft->body.epoch);
}

static bool patch_shape(field value, body_draft *draft) {
    shape_rules rules = {.uses = draft->world.meshes};
    return (draft->patching && !is_named(value)) || read_shape(value, rules, &draft->body.shape);
}

static bool patch_hitboxes(field value, body_draft *draft) {
    if (is_named(value)) {
        draft->body.hitboxes = is_given(value) ? &draft->hitboxes : NULL;
    }
    if (!is_given(value)) {
        return true;
    }
    if (!read_shape(value, (shape_rules){.uses = draft->world.meshes}, &draft->hitboxes)) {
        return false;
    }
    return draft->hitboxes.type == COL_COMPOUND ||
           refuse(
               needed(&value, "type"),
               "must be `compound` for hitboxes. List the parts, each with a `name`, in `shapes`.");
}

static bool patch_mover(field value, body_draft *draft) {
    const col_mover *former = draft->body.mover;
    if (is_named(value)) {
        draft->body.mover = is_given(value) ? &draft->mover : NULL;
    }
    return !is_given(value) || read_mover(value, draft->world.core, former, &draft->mover);
}

static bool same_text(const col_body *a, const col_body *b, record_part part) {
    return strcmp(record_text(a->data, part), record_text(b->data, part)) == 0;
}

/* A shape that is sent again unchanged is no change of shape, and does not break interpolation. */
static void keep_unchanged_shapes(body_draft *draft) {
    if (draft->former && same_text(&draft->body, draft->former, RECORD_SHAPE)) {
        draft->body.shape = draft->former->shape;
    }
    if (draft->former && same_text(&draft->body, draft->former, RECORD_HITBOXES)) {
        draft->body.hitboxes = draft->former->hitboxes;
    }
}

static bool patch_definition(field value, body_draft *draft) {
    col_body *body = &draft->body;
    col_body defaults = col_body_default(body->id, col_point(zero));
    if (!patch_shape(optional(&value, "shape"), draft) ||
        !read_members(value, BODY_MEMBERS, &defaults, !draft->patching, body) ||
        !patch_trigger(optional(&value, "trigger"), body) || !check_zone(value, body) ||
        !patch_hitboxes(optional(&value, "hitboxes"), draft) ||
        !patch_mover(optional(&value, "mover"), draft) ||
        !patch_epoch(optional(&value, "epoch"), draft) || !build_record(value, body->data)) {
        return false;
    }
    body->data = value.reader->scratch.bytes;
    body->data_size = value.reader->scratch.size;
    keep_unchanged_shapes(draft);
    return true;
}

static bool has_other_hitboxes(const body_draft *draft) {
    return draft->former && draft->body.hitboxes != draft->former->hitboxes;
}

static bool patch_hitbox_poses(field value, body_draft *draft) {
    if (is_given(value)) {
        return read_hitbox_poses(value, &draft->body);
    }
    if (is_named(value) || has_other_hitboxes(draft)) {
        draft->body.hitbox_poses = NULL;
        draft->body.hitbox_pose_count = 0;
    }
    return true;
}

static bool check_room(field value, const body_draft *draft) {
    size_t limit = budget_of(value)->limits->world_bodies;
    if (draft->former || col_world_body_count(draft->world.core) < limit) {
        return true;
    }
    refuse(value,
           "would take the world past its limit of %zu bodies. Remove some, or merge fixed "
           "ones into a mesh.",
           limit);
    return recode(budget_of(value), PROBLEM_TOO_COMPLEX);
}

/* Blames the member that is the likeliest cause. */
static bool check_put(field value, col_status status) {
    if (status == COL_CONCAVE) {
        field shape = optional(&value, "shape");
        return refuse(is_given(shape) ? shape : optional(&value, "mover"),
                      "does not suit this body: a mover's shape must be convex and bounded. Use a "
                      "capsule, a box or a hull.");
    }
    field layer = optional(&value, "layer");
    return check_status(status == COL_TOO_MANY_LAYERS && is_given(layer) ? layer : value, status);
}

static bool put_draft(field value, body_draft *draft, bool teleport) {
    if (!budget_spend(budget_of(value), WORK_PER_BODY) || !patch_definition(value, draft) ||
        !patch_hitbox_poses(optional(&value, "hitbox_poses"), draft) || !check_room(value, draft)) {
        return false;
    }
    col_status status =
        col_world_put_within(draft->world.core, &draft->body, teleport, &budget_of(value)->work);
    reader_release_shapes(value.reader);
    return check_put(value, status);
}

static bool pose_draft_hitboxes(field value, body_draft *draft) {
    const col_body *body = &draft->body;
    return patch_hitbox_poses(value, draft) &&
           check_status(value,
                        col_world_pose_hitboxes(draft->world.core, body->id, body->hitbox_poses,
                                                body->hitbox_pose_count));
}

static bool place_draft(field value, body_draft *draft, bool teleport) {
    const col_body *body = &draft->body;
    field poses = optional(&value, "hitbox_poses");
    return budget_spend(budget_of(value), WORK_PER_PLACING) &&
           check_status(value, col_world_place(draft->world.core, body->id, &body->position,
                                               &body->rotation, body->angle, teleport)) &&
           (!is_named(poses) || pose_draft_hitboxes(poses, draft));
}

static bool names_only_pose(field value) {
    static const char *const pose[] = {"id",       "position", "rotation",     "angle",
                                       "teleport", "push",     "hitbox_poses", NULL};
    for (size_t i = 0; i < node_member_count(value.node); i++) {
        if (!is_listed(pose, node_key_at(value.node, i))) {
            return false;
        }
    }
    return true;
}

/* In an edit, the core makes a teleport of any change of pose. */
static bool apply_draft(field value, body_draft *draft, bool teleport) {
    if (!patch_pose(value, &draft->body) || !read_bool(optional(&value, "teleport"), &teleport)) {
        return false;
    }
    if (draft->patching && names_only_pose(value)) {
        return place_draft(value, draft, teleport);
    }
    return put_draft(value, draft, teleport);
}

bool apply_body(field value, body_home world, const char *id, body_mode mode) {
    if (!check_body_members(value, mode) || (mode != BODY_REPLACE && !check_patch(value))) {
        return false;
    }
    col_body former;
    body_draft draft = {.world = world};
    if (col_world_get(world.core, id, &former) == COL_OK) {
        draft.former = &former;
        draft.patching = mode != BODY_REPLACE;
    }
    draft.body = draft.patching ? former : col_body_default(id, col_point(zero));
    draft.body.id = id;
    return apply_draft(value, &draft, mode == BODY_TELEPORT) &&
           apply_push(optional(&value, "push"), world.core, id);
}

bool restore_body(field definition, body_home world, const col_body *placed, bool teleport) {
    col_body former;
    bool exists = col_world_get(world.core, placed->id, &former) == COL_OK;
    body_draft draft = {.world = world, .former = exists ? &former : NULL, .body = *placed};
    if (!check_body_members(definition, BODY_REPLACE) || !patch_definition(definition, &draft)) {
        return false;
    }
    draft.body.epoch = placed->epoch;
    return check_put(definition, col_world_put(world.core, &draft.body, teleport));
}
