/* Writes a log line as JSON, so that no text from a client can forge a line or a member. */
#include "server/log_line.h"

#include <stdarg.h>
#include <stdbool.h>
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

/* The length of the printable, well-formed character beyond ASCII that starts here, or 0. */
static int wide_character_length(const unsigned char *bytes) {
    static const unsigned LEAST_OF_LENGTH[] = {[2] = 0xA0, [3] = 0x800, [4] = 0x10000};
    if (bytes[0] < 0xC0 || bytes[0] >= 0xF8) {
        return 0;
    }
    int length = 2 + (bytes[0] >= 0xE0) + (bytes[0] >= 0xF0);
    unsigned code = bytes[0] & (0x7FU >> length);
    for (int i = 1; i < length; i++) {
        if ((bytes[i] & 0xC0) != 0x80) {
            return 0;
        }
        code = code << 6 | (bytes[i] & 0x3F);
    }
    bool is_surrogate = code >= 0xD800 && code <= 0xDFFF;
    return code >= LEAST_OF_LENGTH[length] && code <= 0x10FFFF && !is_surrogate ? length : 0;
}

/* Returns how many bytes the character took. */
static int append_character(log_line *line, const char *text) {
    unsigned char byte = (unsigned char)*text;
    int length = wide_character_length((const unsigned char *)text);
    if (length > 0) {
        append(line, "%.*s", length, text);
        return length;
    }
    if (byte < ' ' || byte > '~') {
        append(line, "\\u%04x", byte);
    } else {
        append(line, byte == '"' || byte == '\\' ? "\\%c" : "%c", byte);
    }
    return 1;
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
