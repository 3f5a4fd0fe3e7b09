/* Writes a log line as JSON, so that no text from a client can forge a line or a member. */
#include "server/log_line.h"

#include "api/wire/text.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum {
    LONGEST_TEXT = 512, /* as written, escapes included */
    ROOM_FOR_A_FIELD = 2 * LONGEST_TEXT + 64
};

const char *const LOG_LEVEL_NAMES[LOG_LEVEL_COUNT] = {"debug", "info", "warning", "error"};

__attribute__((format(printf, 2, 3))) static void append(log_line *line, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *end = line->text + line->length;
    vsnprintf(end, sizeof line->text - line->length, format, arguments);
    line->length += strlen(end);
    va_end(arguments);
}

/* Returns how many bytes the character took. A byte that is not UTF-8 is shown as Latin-1. */
static size_t append_character(log_line *line, const char *text) {
    unsigned char byte = (unsigned char)*text;
    size_t size = utf8_character_size(text, strnlen(text, 4));
    if (size == 0 || iscntrl(byte)) {
        append(line, "\\u%04x", byte);
        return 1;
    }
    append(line, byte == '"' || byte == '\\' ? "\\%.*s" : "%.*s", (int)size, text);
    return size;
}

static void append_text(log_line *line, const char *text) {
    size_t limit = line->length + LONGEST_TEXT;
    append(line, "\"");
    while (*text && line->length < limit) {
        text += append_character(line, text);
    }
    append(line, *text ? "...\"" : "\"");
}

static void append_field(log_line *line, log_field field) {
    append(line, ",");
    append_text(line, field.name);
    append(line, ":");
    if (field.text) {
        append_text(line, field.text);
    } else {
        append(line, "%.15g", field.number);
    }
}

static void append_time(log_line *line, struct timespec time) {
    struct tm parts;
    char seconds[32];
    gmtime_r(&time.tv_sec, &parts);
    strftime(seconds, sizeof seconds, "%Y-%m-%dT%H:%M:%S", &parts);
    append(line, "\"time\":\"%s.%03ldZ\"", seconds, time.tv_nsec / 1000000);
}

void log_line_format(log_line *line, struct timespec time, log_level level, const char *message,
                     const log_field *fields) {
    line->length = 0;
    append(line, "{");
    append_time(line, time);
    append_field(line, (log_field){.name = "level", .text = LOG_LEVEL_NAMES[level]});
    append_field(line, (log_field){.name = "message", .text = message});
    while (fields && fields->name && line->length + ROOM_FOR_A_FIELD < sizeof line->text) {
        append_field(line, *fields++);
    }
    append(line, "}\n");
}
