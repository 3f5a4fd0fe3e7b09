/* A line's `send` is left as text, for the service to judge as it would any request. */
#include "server/replay/reader.h"

#include "api/routes/target.h"
#include "api/wire/arena.h"
#include "api/wire/json_members.h"
#include "api/wire/json_parser.h"
#include "api/wire/json_text.h"
#include "api/wire/request_json.h"
#include "api/wire/text.h"

#include <ctype.h>
#include <errno.h>
#include <stdarg.h>
#include <stdlib.h>

#define LINE_FORM "{\"call\": \"METHOD /path\", \"send\": {...}}"

static void close_file(FILE *file) {
    if (file != stdin) {
        fclose(file);
    }
}

recording_reader *recording_reader_over(FILE *file, const char *path, size_t longest_line) {
    recording_reader *reader = calloc(1, sizeof *reader);
    if (!reader) {
        close_file(file);
        return NULL;
    }
    arena_install();
    reader->path = path;
    reader->file = file;
    reader->send.limit = SIZE_MAX;
    line_reader_open(&reader->lines, file, longest_line);
    return reader;
}

recording_reader *recording_reader_open(const char *path, size_t longest_line, failure *why) {
    FILE *file = strcmp(path, "-") == 0 ? stdin : fopen(path, "rbe");
    recording_reader *reader = file ? recording_reader_over(file, path, longest_line) : NULL;
    if (!reader) {
        fail_with(why, "cannot read %s: %s", path, strerror(errno));
    }
    return reader;
}

void recording_reader_close(recording_reader *reader) {
    if (reader) {
        line_reader_close(&reader->lines);
        close_file(reader->file);
        free(reader->send.bytes);
        free(reader);
    }
}

void replace_control_characters(char *text) {
    size_t size = strlen(text);
    size_t kept = 0;
    for (size_t at = 0; at < size;) {
        size_t length = utf8_character_size(text + at, size - at);
        if (length == 0 || is_control_character(text + at)) {
            text[kept++] = '?';
        } else {
            memmove(text + kept, text + at, length);
            kept += length;
        }
        at += length > 0 ? length : 1;
    }
    text[kept] = '\0';
}

bool recording_reader_fail(recording_reader *reader, const char *format, ...) {
    char cause[sizeof reader->why.text / 2];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    replace_control_characters(cause);
    reader->has_failed = true;
    return fail_with(&reader->why, "%s ends at line %zu: %s", reader->path, reader->lines.number,
                     cause);
}

static bool is_blank(const byte_buffer *line) {
    size_t at = json_byte_order_mark_size(line->bytes, line->size);
    while (at < line->size && isblank((unsigned char)line->bytes[at])) {
        at++;
    }
    return at == line->size;
}

static bool read_call_text(recording_reader *self, const json_member *member) {
    arena_mark mark = arena_lift();
    value_node text;
    json_error_t error;
    bool is_text = member->value_size < sizeof self->call &&
                   json_read_value(member->value, member->value_size, &text, &error) &&
                   text.kind == NODE_TEXT && strlen(text.text) == text.size;
    snprintf(self->call, sizeof self->call, "%s", is_text ? text.text : "");
    arena_return(mark);
    return is_text;
}

/* Any other member is a note of whoever wrote the file. */
static bool split_line(recording_reader *self, recorded_call *call) {
    const byte_buffer *line = &self->lines.line;
    if (memchr(line->bytes, '\0', line->size)) {
        return recording_reader_fail(self, "it holds a NUL byte; a recording is UTF-8, or gzip");
    }
    json_members members = json_members_of(line->bytes, line->size);
    json_member member;
    bool has_call = false;
    *call = (recorded_call){.send = ""};
    while (json_members_next(&members, &member)) {
        if (json_member_is(&member, "call")) {
            has_call = read_call_text(self, &member);
        } else if (json_member_is(&member, "send")) {
            call->send = member.value;
            call->send_size = member.value_size;
        }
    }
    if (!members.has_ended) {
        return recording_reader_fail(self, "it is cut off, or is not one JSON object: " LINE_FORM);
    }
    return has_call || recording_reader_fail(self, "it has no `call`; a line is " LINE_FORM);
}

static const api_route *find_call(recording_reader *self, recorded_call *call) {
    char *space = strchr(self->call, ' ');
    const api_route *route = NULL;
    if (space) {
        *space = '\0';
        call->target = space + 1;
        route = find_route(self->call, call->target);
        *space = ' ';
    }
    if (!route) {
        recording_reader_fail(self, "the server has no route `%.200s`", self->call);
    }
    return route;
}

static bool changes_something(const api_route *route) {
    return route->needs >= SCOPE_WRITE && strcmp(route->method, "GET") != 0;
}

static call_kind kind_of(const api_route *route) {
    if (route_names_mesh(route)) {
        return CALL_MESH;
    }
    if (route->body != TAKES_DOCUMENT) {
        return route->body == TAKES_WORLD ? CALL_WORLD : CALL_DELETE;
    }
    return strcmp(route->method, "POST") == 0 ? CALL_TICK : CALL_BODY;
}

/* A replay's world is another instance, and must not expire while it is being looked at. */
static bool drop_what_binds(recording_reader *self, recorded_call *call) {
    static const char *const of_worlds[] = {"expires_after", NULL};
    static const char *const of_ticks[] = {"instance", NULL};
    if (call->kind != CALL_WORLD && call->kind != CALL_TICK) {
        return true;
    }
    self->send.size = 0;
    if (call->send[0] != '{' ||
        !write_request_as_json(&self->send, call->send, call->send_size,
                               call->kind == CALL_WORLD ? of_worlds : of_ticks)) {
        return recording_reader_fail(self, "its `send` is not a sound JSON object");
    }
    call->send = self->send.bytes;
    call->send_size = self->send.size;
    return self->send.state == BUFFER_OK || recording_reader_fail(self, "out of memory");
}

/* False also for a line that is only passed over. */
static bool read_call(recording_reader *self, recorded_call *call) {
    if (is_blank(&self->lines.line) || !split_line(self, call)) {
        return false;
    }
    const api_route *route = find_call(self, call);
    if (!route || !changes_something(route)) {
        return false;
    }
    call->kind = kind_of(route);
    call->method = route->method;
    call->name = target_name(route, call->target);
    return drop_what_binds(self, call);
}

bool recording_reader_next(recording_reader *reader, recorded_call *call) {
    while (!reader->has_failed && line_reader_next(&reader->lines)) {
        if (read_call(reader, call)) {
            reader->has_world |= call->kind == CALL_WORLD;
            return true;
        }
    }
    if (!reader->has_failed && reader->lines.fault) {
        recording_reader_fail(reader, "%s", reader->lines.fault);
    } else if (!reader->has_failed && !reader->has_world) {
        recording_reader_fail(reader, "it holds no world");
    }
    return false;
}
