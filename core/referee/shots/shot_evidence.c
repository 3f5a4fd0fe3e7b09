/* Describes a body as a shot met it. */
#include "core/referee/shots/shot_evidence.h"

#include "core/base/array.h"

static void list_hitbox_poses(view *through, const sighting *found, col_numbers *list) {
    col_shape room;
    const col_shape *shape = sighting_shape(found, true, &room);
    if (shape->type != COL_COMPOUND || !composite_is_posed(shape)) {
        return;
    }
    size_t count =
        col_compound_part_count(shape->as.compound) * COL_POSE_NUMBERS(shape->dimensions);
    view_spend(through, (int64_t)count);
    if (!array_reserve(&list->items, &list->capacity, count, sizeof *list->items)) {
        view_fail(through, COL_NO_MEMORY);
        return;
    }
    posed_write_numbers(shape, list->items);
    list->count = count;
}

void shot_evidence_find(view *through, const beam *cast, const char *id,
                        col_shot_evidence *evidence) {
    col_numbers *list = &evidence->hitbox_poses;
    *evidence = (col_shot_evidence){.hitbox_poses = {list->items, 0, list->capacity}};
    sighting found;
    if (!beam_find(through, cast, id, &found)) {
        return;
    }
    evidence->body = found.seen->id;
    evidence->position = found.pose.position;
    evidence->rotation = found.pose.rotation;
    if (through->world->options.dimensions == 2) {
        evidence->angle = angle_near(found.pose.rotation, found.angle);
    }
    list_hitbox_poses(through, &found, list);
}
