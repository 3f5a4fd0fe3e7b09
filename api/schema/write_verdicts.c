/* Writes a claim, and the evidence for refusing it. */
#include "api/schema/write_verdicts.h"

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
