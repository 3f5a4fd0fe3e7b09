/* The line is kept short, since one that wrapped could not be drawn over. */
#include "server/tuning/progress.h"

#include "api/wire/budget.h"
#include "api/wire/text.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#define CLEAR_LINE "\r\033[K"

static const double SECONDS_BETWEEN = 0.1;

progress progress_begin(void) {
    return (progress){.is_seen = isatty(STDERR_FILENO)};
}

void progress_show(progress *self, const char *format, ...) {
    if (!self->is_seen || steady_time() < self->shown_at + SECONDS_BETWEEN) {
        return;
    }
    self->shown_at = steady_time();
    char line[80];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    fprintf(stderr, CLEAR_LINE "%.*s", (int)utf8_valid_size(line, strlen(line)), line);
}

void progress_clear(progress *self) {
    if (self->shown_at > 0) {
        fputs(CLEAR_LINE, stderr);
        self->shown_at = 0;
    }
}
