/* Writes a claim, the evidence for refusing it, and the evidence of a shot. */
#include "api/schema/write_verdicts.h"

#include "api/schema/hitbox_poses.h"
#include "api/schema/write_body.h"

void write_claim(result_writer to, const col_claim *claim) {
    value_writer *out = to.out;
    write_vector(out, "to", claim->to, to.dimensions);
    if (claim->via_count > 0) {
        begin_array(out, "via");
        for (size_t i = 0; i < claim->via_count; i++) {
            write_vector(out, NULL, claim->via[i], to.dimensions);
        }
        end_array(out);
    }
    if (claim->has_at) {
        write_number(out, "at", claim->at);
    } else {
        write_null(out, "at");
    }
    if (claim->has_epoch) {
        write_integer(out, "claimed_epoch", claim->epoch);
    } else {
        write_null(out, "claimed_epoch");
    }
}

static void write_shortfall(value_writer *out, const col_evidence *evidence) {
    static const char *const names[] = {
        [COL_DISTANCE] = "distance", [COL_RISING] = "rising", [COL_FALLING] = "falling"};
    write_text(out, "allowance", names[evidence->allowance]);
    write_number(out, "had", evidence->had);
    write_number(out, "needed", evidence->needed);
}

static void write_obstacle(result_writer to, const col_evidence *evidence) {
    if (evidence->struck) {
        write_touch_members(to, &evidence->touch);
    } else {
        write_null(to.out, "point");
        write_null(to.out, "normal");
    }
}

static void write_height_limit(result_writer to, const col_evidence *evidence) {
    write_vector(to.out, "footing", evidence->footing, to.dimensions);
    write_number(to.out, "time", evidence->time);
    write_number(to.out, "limit", evidence->limit);
}

void write_evidence(result_writer to, const col_verdict *verdict, const col_evidence *evidence) {
    write_bool(to.out, "late", verdict->late);
    begin_object(to.out, "evidence");
    if (verdict->reason == COL_TOO_FAST) {
        write_shortfall(to.out, evidence);
    } else if (verdict->reason == COL_BLOCKED) {
        write_obstacle(to, evidence);
    } else {
        write_height_limit(to, evidence);
    }
    end_object(to.out);
}

void write_shot_evidence(result_writer to, const col_shot_evidence *evidence) {
    if (!evidence->body) {
        write_null(to.out, "evidence");
        return;
    }
    const col_numbers *poses = &evidence->hitbox_poses;
    col_body turned = {.rotation = evidence->rotation, .angle = evidence->angle};
    begin_object(to.out, "evidence");
    write_text(to.out, "body", evidence->body);
    write_vector(to.out, "position", evidence->position, to.dimensions);
    write_body_rotation(to.out, &turned, to.dimensions);
    write_hitbox_poses(to.out, poses->items, poses->count / COL_POSE_NUMBERS(to.dimensions),
                       to.dimensions);
    end_object(to.out);
}
