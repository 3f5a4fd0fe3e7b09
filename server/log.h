/* The process's log: JSON lines on standard error. Any thread may write, and none waits. */
#ifndef SERVER_LOG_H
#define SERVER_LOG_H

#include "server/log_line.h"

#include <stdbool.h>

/* Until this is called, lines are discarded. */
bool log_start(log_level least);

/* Writes out what is waiting, unless standard error stays blocked. */
void log_stop(void);

bool log_enabled(log_level level);

/* See log_line_format for `fields`. */
void log_write(log_level level, const char *message, const log_field *fields);

/* Guards a line that clients can cause at will: true at most once a second for each gate. */
typedef struct log_gate {
    _Atomic time_t last_opened;
} log_gate;

bool log_gate_opens(log_gate *gate);

#endif
