/* An event that cannot be written costs the readers their streams, never the world its change. */
#include "api/hosting/event.h"

#include "api/hosting/service.h"
#include "api/schema/write_body.h"
#include "api/wire/json_output.h"

#include <stdlib.h>
#include <string.h>

static void write_literal(value_writer *out, const char *text) {
    buffer_append(out->buffer, text, strlen(text));
}

void begin_event(value_writer *out, const char *name) {
    write_literal(out, "event: ");
    write_literal(out, name);
    write_literal(out, "\ndata: {");
}

void end_event(value_writer *out) {
    write_literal(out, "}\n\n");
}

static void write_upserts(value_writer *out, const col_world *core, int dimensions) {
    begin_array(out, "upsert");
    for (size_t i = 0; i < col_world_change_count(core); i++) {
        col_change change = col_world_change(core, i);
        col_body body;
        if (!change.exists || col_world_get(core, change.id, &body) != COL_OK) {
            continue;
        }
        if (change.only_moved) {
            write_body_motion(out, &body, dimensions, change.posed);
        } else {
            write_body_as_patch(out, &body, dimensions);
        }
    }
    end_array(out);
}

static void write_removals(value_writer *out, const col_world *core) {
    begin_array(out, "remove");
    for (size_t i = 0; i < col_world_change_count(core); i++) {
        col_change change = col_world_change(core, i);
        if (change.existed && change.removed) {
            write_text(out, NULL, change.id);
        }
    }
    end_array(out);
}

static void write_report(value_writer *out, const byte_buffer *report) {
    static const char NOTHING[] = "\"moves\":[],\"shots\":[],\"events\":[]";
    if (report->state != BUFFER_OK) {
        out->buffer->state = report->state;
    } else if (report->size > 0) {
        json_put_raw(out->buffer, report->bytes, report->size);
    } else {
        json_put_raw(out->buffer, NOTHING, strlen(NOTHING));
    }
}

byte_buffer describe_change(host_context *host, hosted_world *world) {
    byte_buffer event = {.limit = host->budget->limits->request_memory};
    if (!feed_has_readers(&world->feed)) {
        return event;
    }
    col_world_options now = col_world_describe(world->core);
    value_writer out = json_writer_to(&event);
    begin_event(&out, "tick");
    write_integer(&out, "tick", now.tick);
    write_number(&out, "time", now.time);
    write_upserts(&out, world->core, now.dimensions);
    write_removals(&out, world->core);
    write_report(&out, &host->report);
    end_event(&out);
    return event;
}

/* A backlog is counted by the events' sizes, so an event must hold no more than that. */
static char *take_text(byte_buffer *event) {
    char *text = event->state == BUFFER_OK ? realloc(event->bytes, event->size) : NULL;
    if (!text) {
        free(event->bytes);
    }
    return text;
}

void announce_change(host_context *host, hosted_world *world, byte_buffer *event) {
    if (event->size > 0 || event->state != BUFFER_OK) {
        size_t dropped = feed_publish(&world->feed, take_text(event), event->size,
                                      host->budget->limits->stream_backlog);
        counter_add(&host->service->metrics.dropped_readers, dropped);
    }
}
