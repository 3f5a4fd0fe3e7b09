/* What the embedded store no longer needs goes in bounded steps, and nothing else goes with it. */
#include "server/store/pieces.h"
#include "server/store/sqlite/folder.h"
#include "server/store/sqlite/tables.h"
#include "tests/unit/api/api_support.h"

#include <stdlib.h>
#include <unistd.h>

typedef struct database {
    char path[32];
    data_folder folder;
    sqlite3 *connection;
    tables tables;
} database;

/* All of a test is one transaction, which is never committed. */
static int open_database(void **state) {
    static database self;
    self = (database){.path = "/tmp/collided-XXXXXX"};
    failure why;
    int64_t last_version = 0;
    *state = &self;
    return !(mkdtemp(self.path) && folder_open(&self.folder, self.path, &why) &&
             folder_connect_to_write(&self.folder, &self.connection, &why) &&
             folder_migrate(&self.folder, self.connection, &why) &&
             tables_prepare(&self.tables, self.connection, &last_version) &&
             tables_begin(&self.tables));
}

static int remove_database(void **state) {
    database *self = *state;
    tables_release(&self->tables);
    sqlite3_close(self->connection);
    unlink(self->folder.database);
    folder_close(&self->folder);
    return rmdir(self->path);
}

static void apply(database *self, storage_write write) {
    static const char zeros[4 * PIECE_BYTES];
    write.bytes = zeros;
    assert_true(tables_apply(&self->tables, &(write_part){&write, 0, write.size}));
}

static sqlite3_int64 count_pieces(database *self) {
    sqlite3_int64 count = 0;
    assert_true(query_integer(self->connection, "SELECT count(*) FROM pieces", &count));
    return count;
}

static void delete_all_litter(database *self, sqlite3_int64 most_in_a_step) {
    for (bool found = true; found;) {
        sqlite3_int64 before = count_pieces(self);
        assert_true(tables_delete_litter(&self->tables, &found));
        assert_in_range(before - count_pieces(self), 0, most_in_a_step);
    }
}

static void a_deleted_item_goes_a_large_piece_at_a_time(void **state) {
    apply(*state, (storage_write){STORAGE_PUT, .name = "a", .version = 1, .size = 4 * PIECE_BYTES});
    apply(*state, (storage_write){STORAGE_PUT, .name = "b", .version = 2, .size = 1});
    apply(*state, (storage_write){STORAGE_DELETE, .name = "a", .version = 1});
    assert_int_equal(count_pieces(*state), 5);
    delete_all_litter(*state, 1);
    assert_int_equal(count_pieces(*state), 1);
}

static void a_head_goes_so_many_rows_at_a_time(void **state) {
    const size_t rows = 3 * LITTER_ROWS;
    for (size_t i = 0; i < rows; i++) {
        storage_action action = i == 0 ? STORAGE_PUT : STORAGE_APPEND;
        apply(*state, (storage_write){action, .name = "a", .version = 1, .start = i, .size = 1});
    }
    apply(*state, (storage_write){STORAGE_TRIM, .name = "a", .version = 1, .start = rows - 10});
    assert_int_equal(count_pieces(*state), rows);
    delete_all_litter(*state, LITTER_ROWS);
    assert_int_equal(count_pieces(*state), 10);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(a_deleted_item_goes_a_large_piece_at_a_time, open_database,
                                        remove_database),
        cmocka_unit_test_setup_teardown(a_head_goes_so_many_rows_at_a_time, open_database,
                                        remove_database),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
