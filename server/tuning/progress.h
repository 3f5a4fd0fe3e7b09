/* One line on standard error that says how a long command is getting on, if that is a terminal. */
#ifndef SERVER_TUNING_PROGRESS_H
#define SERVER_TUNING_PROGRESS_H

#include <stdbool.h>

typedef struct progress {
    bool is_seen;
    double shown_at; /* by steady_time, or 0 */
} progress;

progress progress_begin(void);
/* It draws at most ten times a second, so call it freely. */
__attribute__((format(printf, 2, 3))) void progress_show(progress *self, const char *format, ...);
void progress_clear(progress *self);

#endif
