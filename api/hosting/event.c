/* An event that cannot be written costs the readers their streams, never the world its change. */
#include "api/hosting/event.h"

#include "api/hosting/service.h"
#include "api/schema/write_body.h"

#include <stdlib.h>
#include <string.h>

static void write_literal(json_writer *out, const char *text) {
    write_bytes(out, text, strlen(text));
}

void begin_event(json_writer *out, const char *name) {
    write_literal(out, "event: ");
    write_literal(out, name);
    write_literal(out, "\ndata: {");
}

void end_event(json_writer *out) {
    write_literal(out, "}\n\n");
}

static void write_upserts(json_writer *out, const col_world *core, int dimensions) {
    begin_array(out, "upsert");
    for (size_t i = 0; i < col_world_change_count(core); i++) {
        col_change change = col_world_change(core, i);
        col_body body;
        if (!change.exists || col_world_get(core, change.id, &body) != COL_OK) {
            continue;
        }
        if (change.existed && !change.redefined) {
            write_body_motion(out, &body, dimensions);
        } else {
            write_body_as_patch(out, &body, dimensions);
        }
    }
    end_array(out);
}

static void write_removals(json_writer *out, const col_world *core) {
    begin_array(out, "remove");
    for (size_t i = 0; i < col_world_change_count(core); i++) {
        col_change change = col_world_change(core, i);
        if (change.existed && change.removed) {
            write_text(out, NULL, change.id);
        }
    }
    end_array(out);
}

static void write_report(json_writer *out, const json_writer *report) {
    static const char NOTHING[] = "\"moves\":[],\"shots\":[],\"events\":[]";
    if (report->state != WRITER_OK) {
        out->state = report->state;
    } else if (report->size > 0) {
        write_json(out, NULL, report->bytes, report->size);
    } else {
        write_json(out, NULL, NOTHING, strlen(NOTHING));
    }
}

json_writer describe_change(api_call *call, hosted_world *world) {
    json_writer event = {.limit = call->limits->request_memory};
    if (!feed_has_readers(&world->feed)) {
        return event;
    }
    col_world_options now = col_world_describe(world->core);
    begin_event(&event, "tick");
    write_integer(&event, "tick", now.tick);
    write_number(&event, "time", now.time);
    write_upserts(&event, world->core, now.dimensions);
    write_removals(&event, world->core);
    write_report(&event, &call->report);
    end_event(&event);
    return event;
}

/* A backlog is counted by the events' sizes, so an event must hold no more than that. */
static char *take_text(json_writer *event) {
    char *text = event->state == WRITER_OK ? realloc(event->bytes, event->size) : NULL;
    if (!text) {
        free(event->bytes);
    }
    return text;
}

void announce_change(api_call *call, hosted_world *world, json_writer *event) {
    if (event->size > 0 || event->state != WRITER_OK) {
        size_t dropped =
            feed_publish(&world->feed, take_text(event), event->size, call->limits->stream_backlog);
        counter_add(&call->service->metrics.dropped_readers, dropped);
    }
}
