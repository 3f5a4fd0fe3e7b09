/* The check of a data folder tells damage from a check that could not run. */
#include "server/store/sqlite/folder.h"
#include "tests/unit/api/api_support.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static int deny_integrity_check(void *context, int action, const char *name, const char *argument,
                                const char *schema, const char *trigger) {
    (void)context;
    (void)argument;
    (void)schema;
    (void)trigger;
    return action == SQLITE_PRAGMA && strcmp(name, "integrity_check") == 0 ? SQLITE_DENY
                                                                           : SQLITE_OK;
}

static int hinder_connection(sqlite3 *connection, char **error, const sqlite3_api_routines *api) {
    (void)error;
    (void)api;
    return sqlite3_set_authorizer(connection, deny_integrity_check, NULL);
}

static bool passes(const data_folder *folder, failure *why) {
    sqlite3 *connection = NULL;
    bool passed = folder_connect_to_read(folder, &connection, why);
    sqlite3_close(connection);
    return passed;
}

static void a_failed_query_is_not_called_damage(void **state) {
    (void)state;
    char path[] = "/tmp/collided-XXXXXX";
    data_folder folder;
    failure why;
    assert_non_null(mkdtemp(path));
    assert_true(folder_open(&folder, path, &why));
    assert_true(passes(&folder, &why));

    sqlite3_auto_extension((void (*)(void))hinder_connection);
    assert_false(passes(&folder, &why));
    sqlite3_reset_auto_extension();
    assert_non_null(strstr(why.text, "not authorized"));
    assert_null(strstr(why.text, "damaged"));

    folder_close(&folder);
    assert_int_equal(unlink(folder.database), 0);
    assert_int_equal(rmdir(path), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_failed_query_is_not_called_damage)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
