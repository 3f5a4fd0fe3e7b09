/* The form of a log line: one JSON object that opens with `time`, `level` and `message`. */
#ifndef SERVER_LOG_LINE_H
#define SERVER_LOG_LINE_H

#include <stddef.h>
#include <time.h>

typedef enum log_level { LOG_DEBUG, LOG_INFO, LOG_WARNING, LOG_ERROR, LOG_LEVEL_COUNT } log_level;

extern const char *const LOG_LEVEL_NAMES[LOG_LEVEL_COUNT];

/* A member of a line: its `text` if it has one, or else its `number`. */
typedef struct log_field {
    const char *name;
    const char *text;
    double number;
} log_field;

typedef struct log_line {
    char text[4096];
    size_t length;
} log_line;

/*
 * `fields` is NULL, or ends with one that has no name. Any bytes at all give a line of valid JSON:
 * long text is cut short, and fields that do not fit are left out.
 */
void log_line_format(log_line *line, struct timespec time, log_level level, const char *message,
                     const log_field *fields);

#endif
