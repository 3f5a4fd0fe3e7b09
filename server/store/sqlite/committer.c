/* Queues writes, commits them in groups, and tidies the database in between. */
#include "server/store/sqlite/committer.h"

#include "server/store/pieces.h"
#include "server/store/sqlite/folder.h"
#include "server/store/sqlite/tables.h"
#include "server/store/store.h"

#include <errno.h>
#include <pthread.h>
#include <semaphore.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/queue.h>
#include <time.h>

typedef struct submission {
    write_part part;
    bool committed;
    sem_t finished;
    STAILQ_ENTRY(submission) link;
} submission;

typedef STAILQ_HEAD(group, submission) group;

struct committer {
    tables tables;
    pthread_t thread;
    _Atomic int64_t last_version;
    atomic_size_t staging; /* writes whose pieces belong to no item yet */

    pthread_mutex_t lock; /* guards the three members below */
    pthread_cond_t changed;
    group waiting;
    bool stopping;

    bool unsealed; /* the rest are about chores, and only the thread sees them */
    bool has_strays;
    bool has_litter;
    bool litter_is_stuck;               /* the last try to delete some failed */
    size_t bytes_written, rows_written; /* since the last chores */
    bool may_shrink;
};

static void report_failure(sqlite3 *connection) {
    char cause[256];
    int code = sqlite3_errcode(connection);
    int error = code == SQLITE_IOERR ? sqlite3_system_errno(connection) : 0;
    const char *message = code == SQLITE_OK ? "the disk is full" : sqlite3_errmsg(connection);
    snprintf(cause, sizeof cause, "%s%s%s", message, error ? ": " : "",
             error ? strerror(error) : "");
    store_report(cause);
}

static void delete_litter(committer *self, size_t steps) {
    bool found = true;
    bool deleted = tables_begin(&self->tables);
    for (size_t i = 0; deleted && found && i < steps; i++) {
        deleted = tables_delete_litter(&self->tables, &found);
    }
    self->litter_is_stuck = !deleted || !tables_commit(&self->tables);
    if (self->litter_is_stuck) {
        execute(self->tables.connection, "ROLLBACK");
    }
    self->has_litter = found || self->litter_is_stuck;
    self->may_shrink = true;
}

/* Litter must go faster than it can come, however busy the worlds are. */
static size_t count_litter_steps(const committer *self) {
    return 2 + 2 * (self->bytes_written / PIECE_BYTES + self->rows_written / LITTER_ROWS);
}

/* A chore that fails is tried again a little later. */
static void do_chores(committer *self) {
    if (self->unsealed) {
        self->unsealed = !tables_seal(&self->tables);
    }
    if (self->has_strays && self->staging == 0) {
        self->has_strays = !tables_note_strays(&self->tables);
        self->has_litter = true;
    }
    if (self->has_litter) {
        delete_litter(self, count_litter_steps(self));
    }
    self->bytes_written = 0;
    self->rows_written = 0;
    if (self->may_shrink) {
        self->may_shrink = tables_shrink(&self->tables);
    }
}

static bool commit_group(committer *self, const group *taken) {
    bool applied = tables_begin(&self->tables);
    for (submission *each = STAILQ_FIRST(taken); each && applied; each = STAILQ_NEXT(each, link)) {
        applied = tables_apply(&self->tables, &each->part);
        self->has_litter = self->has_litter || each->part.write->action != STORAGE_APPEND;
        self->bytes_written += each->part.to - each->part.from;
        self->rows_written++;
    }
    if (applied && tables_claim_room(&self->tables) && tables_commit(&self->tables)) {
        store_report(NULL);
        self->unsealed = false;
        return true;
    }
    report_failure(self->tables.connection);
    execute(self->tables.connection, "ROLLBACK");
    self->unsealed = !tables_seal(&self->tables);
    self->has_strays = true;
    return false;
}

/* Deleting is how a full disk is relieved, so it must not fail with the writes that need room. */
static bool retry_if_deletion(committer *self, submission *failed) {
    group alone = STAILQ_HEAD_INITIALIZER(alone);
    STAILQ_INSERT_TAIL(&alone, failed, link);
    storage_action action = failed->part.write->action;
    return (action == STORAGE_DELETE || action == STORAGE_TRIM) && commit_group(self, &alone);
}

/* What has been deleted must make room at once for a write that needs it. */
static bool retry_without_litter(committer *self, const group *taken) {
    while (self->has_litter && !self->litter_is_stuck) {
        delete_litter(self, 1);
    }
    return !self->has_litter && commit_group(self, taken);
}

static void settle_group(committer *self, group *taken) {
    bool is_shared = STAILQ_NEXT(STAILQ_FIRST(taken), link) != NULL;
    bool had_litter = self->has_litter;
    bool committed = commit_group(self, taken) || (had_litter && retry_without_litter(self, taken));
    while (!STAILQ_EMPTY(taken)) {
        submission *each = STAILQ_FIRST(taken);
        STAILQ_REMOVE_HEAD(taken, link);
        each->committed = committed || (is_shared && retry_if_deletion(self, each));
        sem_post(&each->finished);
    }
}

/* The group is empty when it is time for chores. Returns false when it is time to stop. */
static bool take_group(committer *self, group *taken) {
    struct timespec until;
    clock_gettime(CLOCK_MONOTONIC, &until);
    until.tv_sec++;
    bool has_chores = self->may_shrink || (self->has_litter && !self->litter_is_stuck);
    pthread_mutex_lock(&self->lock);
    if (STAILQ_EMPTY(&self->waiting) && !self->stopping && !has_chores) {
        if (self->unsealed || self->has_strays || self->has_litter) {
            pthread_cond_timedwait(&self->changed, &self->lock, &until);
        } else {
            pthread_cond_wait(&self->changed, &self->lock);
        }
    }
    STAILQ_CONCAT(taken, &self->waiting);
    bool stopping = self->stopping;
    pthread_mutex_unlock(&self->lock);
    return !stopping;
}

static void *run(void *context) {
    committer *self = context;
    group taken = STAILQ_HEAD_INITIALIZER(taken);
    while (take_group(self, &taken)) {
        if (!STAILQ_EMPTY(&taken)) {
            settle_group(self, &taken);
        }
        do_chores(self);
    }
    return NULL;
}

static bool submit(committer *self, write_part part) {
    submission mine = {.part = part};
    sem_init(&mine.finished, 0, 0);
    pthread_mutex_lock(&self->lock);
    STAILQ_INSERT_TAIL(&self->waiting, &mine, link);
    pthread_mutex_unlock(&self->lock);
    pthread_cond_signal(&self->changed);
    while (sem_wait(&mine.finished) != 0 && errno == EINTR) {
    }
    sem_destroy(&mine.finished);
    return mine.committed;
}

/*
 * A large item goes a piece to a transaction, so that it never holds up other worlds' ticks. The
 * pieces mean nothing until the last transaction gives their version a name.
 */
static bool write_in_stages(committer *self, const storage_write *write) {
    self->staging++;
    bool written = true;
    size_t from = 0;
    for (; written && write->size - from > PIECE_BYTES; from += PIECE_BYTES) {
        written = submit(self, (write_part){write, from, from + PIECE_BYTES});
    }
    written = written && submit(self, (write_part){write, from, write->size});
    self->staging--;
    return written;
}

bool committer_write(committer *self, storage_write *write) {
    if (write->action == STORAGE_APPEND || write->action == STORAGE_TRIM ||
        write->action == STORAGE_DELETE) {
        return submit(self, (write_part){write, 0, write->size});
    }
    write->version = ++self->last_version;
    return write_in_stages(self, write);
}

static void destroy(committer *self) {
    tables_release(&self->tables);
    pthread_cond_destroy(&self->changed);
    pthread_mutex_destroy(&self->lock);
    free(self);
}

committer *committer_start(sqlite3 *connection) {
    committer *self = malloc(sizeof *self);
    if (!self) {
        return NULL;
    }
    *self = (committer){.lock = PTHREAD_MUTEX_INITIALIZER, .has_strays = true};
    pthread_condattr_t steady;
    pthread_condattr_init(&steady);
    pthread_condattr_setclock(&steady, CLOCK_MONOTONIC);
    pthread_cond_init(&self->changed, &steady);
    pthread_condattr_destroy(&steady);
    STAILQ_INIT(&self->waiting);
    int64_t last_version = 0;
    bool prepared = tables_prepare(&self->tables, connection, &last_version);
    self->last_version = last_version;
    if (!prepared || pthread_create(&self->thread, NULL, run, self) != 0) {
        destroy(self);
        return NULL;
    }
    return self;
}

void committer_stop(committer *self) {
    if (!self) {
        return;
    }
    pthread_mutex_lock(&self->lock);
    self->stopping = true;
    pthread_cond_signal(&self->changed);
    pthread_mutex_unlock(&self->lock);
    pthread_join(self->thread, NULL);
    if (self->unsealed) {
        tables_seal(&self->tables);
    }
    destroy(self);
}
