/*
 * Hands log lines to a thread of their own. If whatever reads standard error stalls, lines are
 * dropped and counted, and requests go on.
 */
#include "server/log.h"

#include <errno.h>
#include <poll.h>
#include <pthread.h>
#include <stdatomic.h>
#include <string.h>
#include <unistd.h>

enum { BACKLOG_BYTES = 256 * 1024, SECONDS_TO_FLUSH = 2 };

typedef struct backlog {
    char text[BACKLOG_BYTES];
    size_t length;
    size_t dropped_lines;
} backlog;

static log_level least_level = LOG_LEVEL_COUNT;
static pthread_t writer;

/* Callers fill one backlog while the writer empties the other. */
static backlog backlogs[2];
static backlog *filling = &backlogs[0];
static bool stopping;
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t changed = PTHREAD_COND_INITIALIZER;

static struct timespec now(void) {
    struct timespec time;
    clock_gettime(CLOCK_REALTIME, &time);
    return time;
}

static void write_all(const char *text, size_t length) {
    while (length > 0) {
        ssize_t written = write(STDERR_FILENO, text, length);
        if (written >= 0) {
            text += written;
            length -= (size_t)written;
        } else if (errno == EAGAIN) {
            poll(&(struct pollfd){.fd = STDERR_FILENO, .events = POLLOUT}, 1, -1);
        } else if (errno != EINTR) {
            return;
        }
    }
}

static void write_backlog(backlog *full) {
    write_all(full->text, full->length);
    if (full->dropped_lines > 0) {
        log_line line;
        log_field fields[] = {{"lines", .number = (double)full->dropped_lines}, {0}};
        log_line_format(&line, now(), LOG_WARNING, "log lines dropped", fields);
        write_all(line.text, line.length);
    }
    full->length = 0;
    full->dropped_lines = 0;
}

/* Waits for lines. Returns NULL once the log has stopped and none are left. */
static backlog *take_backlog(void) {
    pthread_mutex_lock(&lock);
    while (filling->length == 0 && !stopping) {
        pthread_cond_wait(&changed, &lock);
    }
    backlog *full = filling->length > 0 ? filling : NULL;
    filling = filling == &backlogs[0] ? &backlogs[1] : &backlogs[0];
    pthread_mutex_unlock(&lock);
    return full;
}

static void *run_writer(void *unused) {
    for (backlog *full = take_backlog(); full; full = take_backlog()) {
        write_backlog(full);
    }
    return unused;
}

bool log_start(log_level least) {
    least_level = least;
    return pthread_create(&writer, NULL, run_writer, NULL) == 0;
}

void log_stop(void) {
    pthread_mutex_lock(&lock);
    stopping = true;
    pthread_cond_signal(&changed);
    pthread_mutex_unlock(&lock);

    struct timespec deadline = now();
    deadline.tv_sec += SECONDS_TO_FLUSH;
    if (pthread_timedjoin_np(writer, NULL, &deadline) != 0) {
        pthread_detach(writer);
    }
}

bool log_enabled(log_level level) {
    return level >= least_level;
}

void log_write(log_level level, const char *message, const log_field *fields) {
    if (!log_enabled(level)) {
        return;
    }
    log_line line;
    log_line_format(&line, now(), level, message, fields);
    pthread_mutex_lock(&lock);
    if (line.length <= BACKLOG_BYTES - filling->length) {
        memcpy(filling->text + filling->length, line.text, line.length);
        filling->length += line.length;
    } else {
        filling->dropped_lines++;
    }
    pthread_cond_signal(&changed);
    pthread_mutex_unlock(&lock);
}

bool log_gate_opens(log_gate *gate) {
    time_t second = time(NULL);
    return atomic_exchange(&gate->last_opened, second) != second;
}
