/* Records failures and what was left out, each with its place in the map. */
#include "api/import/tiled/reader.h"

#include "api/wire/arena.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>

static void add_to_place(char *text, const char *format, ...) __attribute__((format(printf, 2, 3)));

static void add_to_place(char *text, const char *format, ...) {
    size_t used = strlen(text);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text + used, TILED_PLACE_SIZE - used, format, arguments);
    va_end(arguments);
}

void tiled_describe_place(const tiled_place *place, char *text) {
    *text = '\0';
    if (place->file) {
        add_to_place(text, "\"%.100s\"", place->file);
    } else {
        add_to_place(text, "the map");
    }
    if (place->layer) {
        add_to_place(text, ", layer `%.64s`", place->layer);
    }
    if (place->object != 0) {
        add_to_place(text, ", object %" PRId64, place->object);
    }
    if (place->tileset) {
        add_to_place(text, ", tile %" PRIu32 " of `%.64s`", place->tile, place->tileset);
    }
}

static bool fail_at_place(tiled_reader *reader, problem_code code, const char *cause) {
    char place[TILED_PLACE_SIZE];
    tiled_describe_place(&reader->place, place);
    reader->has_failed = true;
    return budget_fail(reader->budget, code, "In %s: %s", place, cause);
}

bool tiled_fail(tiled_reader *reader, problem_code code, const char *format, ...) {
    if (!tiled_is_sound(reader)) {
        return false;
    }
    char cause[PROBLEM_DETAIL_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    return fail_at_place(reader, code, cause);
}

bool tiled_out_of_memory(tiled_reader *reader) {
    if (reader->has_failed) {
        return false;
    }
    reader->has_failed = true;
    budget_out_of_memory(reader->budget);
    return arena_check() == ARENA_OVER_LIMIT &&
           fail_at_place(reader, PROBLEM_TOO_LARGE,
                         "reading it takes more memory than one request may use. Split the map, or "
                         "raise --max-request-memory.");
}

bool tiled_is_sound(tiled_reader *reader) {
    return arena_check() == ARENA_OK ? !reader->has_failed : tiled_out_of_memory(reader);
}

bool tiled_check_status(tiled_reader *reader, col_status status) {
    if (status == COL_OK) {
        return tiled_is_sound(reader);
    }
    if (status == COL_NO_MEMORY) {
        return tiled_out_of_memory(reader);
    }
    if (status == COL_TOO_COMPLEX) {
        return tiled_fail(reader, PROBLEM_TOO_COMPLEX,
                          "reading it takes more work or memory than one request may use. Choose "
                          "fewer layers, split the map, or raise the server's limits.");
    }
    return tiled_fail(reader, PROBLEM_INVALID, "its shape cannot be used: %s. Move or redraw it.",
                      col_status_text(status));
}

bool tiled_spend(tiled_reader *reader, size_t units) {
    col_work *work = &reader->budget->work;
    work->remaining -= (int64_t)units;
    bool may_go_on = work->remaining >= 0 || work->refill(work);
    return tiled_check_status(reader, may_go_on ? COL_OK : COL_TOO_COMPLEX);
}

bool tiled_check_buffer(tiled_reader *reader, const byte_buffer *buffer) {
    if (buffer->state == BUFFER_OVER_LIMIT) {
        return tiled_fail(reader, PROBLEM_TOO_LARGE,
                          "it comes to more than the limit of %zu bytes. Choose fewer layers, "
                          "split the map, or raise --max-world-bytes and --max-request-memory.",
                          buffer->limit);
    }
    return tiled_check_status(reader, buffer->state == BUFFER_OK ? COL_OK : COL_NO_MEMORY);
}

byte_buffer tiled_buffer(const tiled_reader *reader) {
    return (byte_buffer){.limit = reader->budget->limits->request_memory};
}

bool tiled_leave_out(tiled_reader *reader, tiled_skip_kind kind) {
    tiled_skip *skip = &reader->skipped[kind];
    if (skip->count++ == 0) {
        skip->first = reader->place;
    }
    return true;
}

void tiled_write_skipped(const tiled_reader *reader) {
    static const struct {
        const char *what, *why;
    } wordings[SKIP_KIND_COUNT] = {
        [SKIP_TEXT] = {"text", "it has no shape"},
        [SKIP_SIZELESS] = {"objects of no size", "they have no shape"},
        [SKIP_CROSSED] = {"outlines that cross themselves", "they have no clear inside"},
        [SKIP_INHERITANCE] = {"what markers inherit",
                              "the upload lacks their template or tileset; send a ZIP with it"},
    };
    value_writer *out = reader->output.reply;
    begin_array(out, "skipped");
    for (size_t kind = 0; kind < SKIP_KIND_COUNT; kind++) {
        const tiled_skip *skip = &reader->skipped[kind];
        if (skip->count == 0) {
            continue;
        }
        char place[TILED_PLACE_SIZE];
        tiled_describe_place(&skip->first, place);
        begin_object(out, NULL);
        write_text(out, "what", wordings[kind].what);
        write_text(out, "why", wordings[kind].why);
        write_integer(out, "count", (int64_t)skip->count);
        write_text(out, "first", place);
        end_object(out);
    }
    end_array(out);
}
