/* Defaults are written out, so a document means the same whatever a later release defaults to. */
#include "api/schema/write_body.h"

#include "api/schema/body_record.h"
#include "api/schema/hitbox_poses.h"
#include "api/schema/members.h"
#include "api/schema/write_results.h"
#include "api/wire/convert.h"

#include <string.h>

void write_body_rotation(value_writer *out, const col_body *body, int dimensions) {
    if (dimensions == 2) {
        write_number(out, "angle", body->angle);
        return;
    }
    col_quat turn = body->rotation;
    write_numbers(out, "rotation", (double[]){turn.x, turn.y, turn.z, turn.w}, 4);
}

static void write_pose(value_writer *out, const col_body *body, int dimensions) {
    write_vector(out, "position", body->position, dimensions);
    write_body_rotation(out, body, dimensions);
}

static void write_recorded(member_writer to, const char *key, const col_body *body,
                           record_part part) {
    const char *json = record_text(body->data, part);
    if (*json) {
        write_encoded(to.out, key, FORMAT_JSON, json, strlen(json),
                      part == RECORD_DATA ? NUMBERS_AS_GIVEN : NUMBERS_BY_KEY);
    } else {
        write_absent(to, key);
    }
}

static void write_role(member_writer to, const col_body *body) {
    write_members(to, BODY_MEMBERS, false, body);
    if (body->trigger && body->senses.listed) {
        write_layer_names(to.out, "trigger", &body->senses);
    } else {
        write_bool(to.out, "trigger", body->trigger);
    }
    write_recorded(to, "hitboxes", body, RECORD_HITBOXES);
    if (body->mover) {
        begin_object(to.out, "mover");
        write_members(to, MOVER_MEMBERS, false, body->mover);
        end_object(to.out);
    } else {
        write_absent(to, "mover");
    }
}

static void write_whole_body(member_writer to, const col_body *body) {
    begin_object(to.out, NULL);
    write_text(to.out, "id", body->id);
    write_recorded(to, "shape", body, RECORD_SHAPE);
    write_pose(to.out, body, to.dimensions);
    write_members(to, BODY_MEMBERS, true, body);
    write_role(to, body);
    if (body->hitbox_pose_count > 0 || to.absent == ABSENT_AS_NULL) {
        write_hitbox_poses(to.out, body->hitbox_poses, body->hitbox_pose_count, to.dimensions);
    }
    write_integer(to.out, "epoch", body->epoch);
    write_recorded(to, "data", body, RECORD_DATA);
    end_object(to.out);
}

void write_body(value_writer *out, const col_body *body, int dimensions) {
    write_whole_body((member_writer){out, dimensions, ABSENT_LEFT_OUT}, body);
}

void write_body_as_patch(value_writer *out, const col_body *body, int dimensions) {
    write_whole_body((member_writer){out, dimensions, ABSENT_AS_NULL}, body);
}

void write_body_motion(value_writer *out, const col_body *body, int dimensions, bool was_posed) {
    begin_object(out, NULL);
    write_text(out, "id", body->id);
    write_pose(out, body, dimensions);
    write_members((member_writer){out, dimensions, ABSENT_LEFT_OUT}, BODY_MEMBERS, true, body);
    if (was_posed) {
        write_hitbox_poses(out, body->hitbox_poses, body->hitbox_pose_count, dimensions);
    }
    write_integer(out, "epoch", body->epoch);
    end_object(out);
}

void write_body_definition(value_writer *out, const col_body *body) {
    member_writer to = {out, body->shape.dimensions, ABSENT_LEFT_OUT};
    begin_object(out, NULL);
    write_recorded(to, "shape", body, RECORD_SHAPE);
    write_role(to, body);
    write_recorded(to, "data", body, RECORD_DATA);
    end_object(out);
}
