/* The writer knows nothing of spacing, so each line's start and its comma are put here. */
#include "server/tuning/report.h"

#include "api/wire/json_members.h"
#include "api/wire/json_output.h"
#include "api/wire/writer.h"

#include <math.h>
#include <stdlib.h>

enum { MOST_LISTED_MOMENTS = 100 };

static const double SECONDS_BETWEEN_MOMENTS = 1;

static void put_literal(byte_buffer *text, const char *literal) {
    buffer_append(text, literal, strlen(literal));
}

/* Empties `line` onto a new line of `text`. */
static void put_line(byte_buffer *text, int depth, byte_buffer *line) {
    const char *last = text->size > 0 ? &text->bytes[text->size - 1] : "{";
    put_literal(text, *last == '{' || *last == '[' ? "\n" : ",\n");
    for (int i = 0; i < depth; i++) {
        put_literal(text, "  ");
    }
    buffer_append(text, line->bytes, line->size);
    text->state = line->state != BUFFER_OK ? line->state : text->state;
    line->size = 0;
}

static bool is_tuned(const json_member *member) {
    for (knob which = 0; which < KNOB_COUNT; which++) {
        if (json_member_is(member, knob_name(which))) {
            return true;
        }
    }
    return json_member_is(member, "enforce");
}

/* Both objects have the same members in the same order. */
static void write_own_members(value_writer *out, const sample_layer *layer) {
    json_members recorded = json_members_of(layer->recorded.bytes, layer->recorded.size);
    json_members defaults = json_members_of(layer->defaults.bytes, layer->defaults.size);
    json_member own;
    json_member usual;
    while (json_members_next(&recorded, &own) && json_members_next(&defaults, &usual)) {
        bool is_usual = own.value_size == usual.value_size &&
                        memcmp(own.value, usual.value, own.value_size) == 0;
        if (!is_usual && !is_tuned(&own)) {
            json_put_raw(out->buffer, own.key, (size_t)(own.value + own.value_size - own.key));
        }
    }
}

static void write_mover(value_writer *out, const sample_layer *layer, const settings *chosen) {
    begin_object(out, "mover");
    for (knob which = 0; which < KNOB_COUNT; which++) {
        int rung = chosen->rungs[which];
        if (rung > 0 || which < KNOB_MIN_LEDGE) {
            write_number(out, knob_name(which), knob_value(which, rung, layer->units_per_metre));
        }
    }
    write_own_members(out, layer);
    end_object(out);
}

static void write_moment(value_writer *out, const sample *played, const refused_claim *found) {
    const sample_move *move = sample_move_at(played, found->move);
    const sample_step *step = sample_step_at(played, move->step);
    write_text(out, "body", move->body);
    write_number(out, "time", step->time);
    write_text(out, "reason", found->reason);
    write_numbers(out, "position", found->position, found->dimensions);
    write_text(out, "file", step->file->path);
}

static void put_needs(byte_buffer *text, value_writer *line, const sample *played,
                      const tuning *found) {
    begin_object(line, "needed_by");
    put_line(text, 2, line->buffer);
    for (knob which = 0; which < KNOB_COUNT; which++) {
        if (found->needs[which].reason) {
            begin_object(line, knob_name(which));
            write_moment(line, played, &found->needs[which]);
            end_object(line);
            put_line(text, 3, line->buffer);
        }
    }
    put_literal(text, "}");
}

/* Whether the same body was refused just before, so that this is more of the same. */
static bool goes_on(const trials *tried, size_t index) {
    const sample *played = tried->played;
    size_t move = refusal_at(tried, index)->move;
    while (index-- > 0) {
        size_t earlier = refusal_at(tried, index)->move;
        double apart = fabs(sample_time_of(played, move) - sample_time_of(played, earlier));
        if (apart > SECONDS_BETWEEN_MOMENTS) {
            return false;
        }
        if (sample_move_at(played, earlier)->body == sample_move_at(played, move)->body) {
            return true;
        }
    }
    return false;
}

static void put_unexplained(byte_buffer *text, value_writer *line, const trials *tried) {
    begin_array(line, "unexplained");
    put_line(text, 2, line->buffer);
    size_t listed = 0;
    for (size_t i = 0; i < refusal_count(tried) && listed < MOST_LISTED_MOMENTS; i++) {
        if (!goes_on(tried, i)) {
            begin_object(line, NULL);
            write_moment(line, tried->played, refusal_at(tried, i));
            end_object(line);
            put_line(text, 3, line->buffer);
            listed++;
        }
    }
    put_literal(text, "]");
}

void write_layer_report(byte_buffer *text, const trials *tried, const tuning *found) {
    const sample_layer *layer = sample_layer_at(tried->played, tried->layer);
    byte_buffer pending = {.limit = SIZE_MAX};
    value_writer line = json_writer_to(&pending);
    write_key(&line, layer->name);
    begin_object(&line, NULL);
    put_line(text, 1, &pending);
    write_mover(&line, layer, &found->chosen);
    put_line(text, 2, &pending);
    write_integer(&line, "claims", (int64_t)layer->claims);
    write_integer(&line, "refused", (int64_t)refusal_count(tried));
    put_line(text, 2, &pending);
    put_needs(text, &line, tried->played, found);
    put_unexplained(text, &line, tried);
    put_literal(text, "}");
    free(pending.bytes);
}
