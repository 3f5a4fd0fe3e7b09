/* Logs that SQLite itself wrote, with bits flipped, writes torn and transactions failed. */
#include "server/store/sqlite/folder.h"
#include "server/store/sqlite/write_ahead_log.h"
#include "tests/unit/api/api_support.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

enum { HEADER = 32, FRAME_HEADER = 24, FRAME = FRAME_HEADER + 512, SECTOR = 512 };
enum { MOST_BYTES = 256 * 1024 };

static bool syncs_fail;

/* SQLite finds these two before the C library's. */
int fsync(int fd) {
    (void)fd;
    errno = EIO;
    return syncs_fail ? -1 : 0;
}

int fdatasync(int fildes) {
    return fsync(fildes);
}

typedef struct log_copy {
    unsigned char bytes[MOST_BYTES];
    size_t size;
} log_copy;

static char folder[32];
static sqlite3 *database;

static int create_database(void **state) {
    (void)state;
    char path[64];
    strcpy(folder, "/tmp/collided-XXXXXX");
    assert_non_null(mkdtemp(folder));
    snprintf(path, sizeof path, "%s/test.db", folder);
    assert_int_equal(sqlite3_open(path, &database), SQLITE_OK);
    assert_true(execute(database, "PRAGMA page_size = 512; PRAGMA journal_mode = WAL;"
                                  "PRAGMA synchronous = FULL; PRAGMA cache_size = 10;"
                                  "CREATE TABLE rows (number INTEGER UNIQUE, bytes BLOB)"));
    return 0;
}

static int remove_database(void **state) {
    (void)state;
    char path[64];
    snprintf(path, sizeof path, "%s/test.db", folder);
    return sqlite3_close(database) != SQLITE_OK || unlink(path) != 0 || rmdir(folder) != 0;
}

static bool commit_row(int size) {
    char sql[128];
    snprintf(sql, sizeof sql,
             "INSERT INTO rows SELECT count(*), printf('%%.*c', %d, char(65 + count(*))) FROM rows",
             size);
    return execute(database, sql);
}

static void copy_log(log_copy *copy) {
    char path[64];
    snprintf(path, sizeof path, "%s/test.db-wal", folder);
    FILE *file = fopen(path, "rb");
    assert_non_null(file);
    memset(copy->bytes, 0, MOST_BYTES);
    copy->size = fread(copy->bytes, 1, MOST_BYTES, file);
    assert_true(feof(file));
    fclose(file);
}

static wal_condition check(log_copy *copy, uint64_t *sound_bytes) {
    FILE *file = fmemopen(copy->bytes, copy->size, "rb");
    assert_non_null(file);
    wal_condition condition = write_ahead_log_check(file, sound_bytes);
    fclose(file);
    return condition;
}

/* Returns where SQLite's part of it ends. */
static size_t assert_sound(log_copy *copy) {
    uint64_t sound_bytes = 0;
    assert_int_equal(check(copy, &sound_bytes), WAL_SOUND);
    return sound_bytes;
}

static void assert_flip_is_found(log_copy *copy, size_t place, size_t bit) {
    uint64_t sound_bytes = 0;
    copy->bytes[place] ^= 1U << bit;
    if (check(copy, &sound_bytes) != WAL_DAMAGED) {
        fail_msg("bit %zu of byte %zu of %zu went unnoticed", bit, place, copy->size);
    }
    assert_int_equal(sound_bytes, place < HEADER ? 0 : place - (place - HEADER) % FRAME);
    copy->bytes[place] ^= 1U << bit;
}

/* Every bit of the headers, and a bit in every few bytes of the pages. */
static void assert_flips_are_found(log_copy *copy, size_t from, size_t to) {
    for (size_t place = from; place < to; place++) {
        bool in_header = place < HEADER || (place - HEADER) % FRAME < FRAME_HEADER;
        for (size_t bit = 0; bit < 8; bit++) {
            if (in_header || (place * 8 + bit) % 61 == 0) {
                assert_flip_is_found(copy, place, bit);
            }
        }
    }
}

/* Each transaction is tried while only one commit follows it, which is the hardest case. */
static void commit_and_flip(int commits) {
    static log_copy copy;
    size_t tried = 0;
    for (int i = 0; i < commits; i++) {
        assert_true(commit_row(i % 3 * 300));
        copy_log(&copy);
        size_t end = assert_sound(&copy);
        assert_true(commit_row(10));
        copy_log(&copy);
        assert_flips_are_found(&copy, tried, end);
        tried = end;
    }
    assert_flips_are_found(&copy, 0, HEADER + 3 * FRAME);
}

static void restart_log_after(int commits) {
    for (int i = 0; i < commits; i++) {
        assert_true(commit_row(i % 4 * 100));
    }
    assert_true(execute(database, "PRAGMA wal_checkpoint(RESTART)"));
}

static void a_flipped_bit_before_the_last_commit_is_found(void **state) {
    (void)state;
    commit_and_flip(14);
}

static void so_it_is_among_frames_from_before_a_restart(void **state) {
    (void)state;
    restart_log_after(40);
    commit_and_flip(5);
}

static void a_lost_sector_before_two_commits_is_found(void **state) {
    (void)state;
    static log_copy copy;
    for (int i = 0; i < 10; i++) {
        assert_true(commit_row(300));
    }
    copy_log(&copy);
    size_t end = copy.size;
    assert_true(commit_row(10) && commit_row(10));
    for (size_t place = 0; place + SECTOR <= end; place += SECTOR) {
        uint64_t sound_bytes = 0;
        copy_log(&copy);
        memset(copy.bytes + place, 0xFF, SECTOR);
        assert_int_equal(check(&copy, &sound_bytes), WAL_DAMAGED);
    }
}

static void a_log_cut_short_anywhere_is_sound(void **state) {
    (void)state;
    static log_copy copy;
    assert_true(commit_row(900) && commit_row(10) && commit_row(10));
    for (copy_log(&copy); copy.size > 0; copy.size--) {
        assert_sound(&copy);
    }
    memset(copy.bytes, 0, HEADER);
    copy.size = HEADER;
    assert_sound(&copy);
}

/* The disk kept all of the write but for a run of its sectors. */
static void assert_tears_are_sound(const log_copy *before, const log_copy *after, size_t from,
                                   size_t to) {
    static log_copy torn;
    for (size_t first = from - from % SECTOR; first < to; first += SECTOR) {
        torn = *after;
        for (size_t lost = first; lost < to; lost += SECTOR) {
            memcpy(torn.bytes + lost, before->bytes + lost, SECTOR);
            assert_sound(&torn);
        }
    }
}

/* Every old frame is a commit, so that a torn label keeps a mark. */
static void a_torn_last_write_is_sound(void **state) {
    (void)state;
    static log_copy before;
    static log_copy after;
    for (int i = 0; i < 150; i++) {
        assert_true(execute(database, "PRAGMA user_version = 1"));
    }
    restart_log_after(0);
    assert_true(commit_row(10));
    for (int i = 0; i < 30; i++) {
        copy_log(&before);
        assert_true(commit_row(1500));
        copy_log(&after);
        assert_tears_are_sound(&before, &after, assert_sound(&before), assert_sound(&after));
    }
}

static void assert_sound_while_written_over(void) {
    static log_copy copy;
    copy_log(&copy);
    assert_sound(&copy);
    assert_true(execute(database, "PRAGMA user_version = 1"));
    for (int i = 0; i < 6; i++) {
        copy_log(&copy);
        assert_sound(&copy);
        assert_true(commit_row(10));
    }
}

static void what_failed_syncs_leave_is_sound(void **state) {
    (void)state;
    syncs_fail = true;
    for (int size = 9000; size > 0; size -= 1500) {
        assert_false(commit_row(size));
    }
    syncs_fail = false;
    assert_sound_while_written_over();
}

static void what_a_full_disk_leaves_is_sound(void **state) {
    (void)state;
    static log_copy copy;
    struct rlimit usual;
    assert_int_equal(getrlimit(RLIMIT_FSIZE, &usual), 0);
    signal(SIGXFSZ, SIG_IGN);
    for (size_t room = 100; room < 12000; room += 1700) {
        copy_log(&copy);
        setrlimit(RLIMIT_FSIZE, &(struct rlimit){copy.size + room, usual.rlim_max});
        bool committed = commit_row(30000);
        setrlimit(RLIMIT_FSIZE, &usual);
        assert_false(committed);
        assert_sound_while_written_over();
    }
}

/* With so small a cache, pages go to the log before the commit, and are then changed there. */
static void what_a_large_open_transaction_leaves_is_sound(void **state) {
    (void)state;
    static log_copy copy;
    assert_true(execute(database, "BEGIN"));
    for (int i = 0; i < 40; i++) {
        assert_true(commit_row(600) && execute(database, "UPDATE rows SET bytes = bytes || 'x'"));
        copy_log(&copy);
        assert_sound(&copy);
    }
    assert_true(execute(database, "ROLLBACK"));
    assert_sound_while_written_over();
}

static void a_file_that_cannot_be_read_is_not_called_damaged(void **state) {
    (void)state;
    uint64_t sound_bytes = 0;
    FILE *directory = fopen(folder, "rb");
    assert_non_null(directory);
    assert_int_equal(write_ahead_log_check(directory, &sound_bytes), WAL_UNREADABLE);
    assert_int_equal(errno, EISDIR);
    fclose(directory);
}

#define WITH_DATABASE(test) cmocka_unit_test_setup_teardown(test, create_database, remove_database)

int main(void) {
    const struct CMUnitTest tests[] = {
        WITH_DATABASE(a_flipped_bit_before_the_last_commit_is_found),
        WITH_DATABASE(so_it_is_among_frames_from_before_a_restart),
        WITH_DATABASE(a_lost_sector_before_two_commits_is_found),
        WITH_DATABASE(a_log_cut_short_anywhere_is_sound),
        WITH_DATABASE(a_torn_last_write_is_sound),
        WITH_DATABASE(what_failed_syncs_leave_is_sound),
        WITH_DATABASE(what_a_full_disk_leaves_is_sound),
        WITH_DATABASE(what_a_large_open_transaction_leaves_is_sound),
        WITH_DATABASE(a_file_that_cannot_be_read_is_not_called_damaged),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
