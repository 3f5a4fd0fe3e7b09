/* A buffered body keeps its bytes, and takes from the memory budget only while it has them. */
#include "server/http/body.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

static const char PIECE[10000] = "piece";
static memory_budget full, ample = {.cap = 1 << 30};

static void pieces_are_joined_up_to_the_limit(void **state) {
    (void)state;
    memory_account none = {.budget = &full};
    request_body body = {.account = &none, .limit = 5};
    assert_int_equal(body_append(&body, "ab", 2), BODY_KEPT);
    assert_int_equal(body_append(&body, "cde", 3), BODY_KEPT);
    assert_int_equal(body_append(&body, "f", 1), BODY_TOO_LARGE);
    assert_string_equal(body.bytes, "abcde");
    body_release(&body);
}

static void the_charge_follows_what_has_come(void **state) {
    (void)state;
    memory_account account = {.budget = &ample};
    request_body body = {.account = &account, .limit = 1 << 30};
    for (int i = 0; i < 100; i++) {
        assert_int_equal(body_append(&body, PIECE, sizeof PIECE), BODY_KEPT);
    }
    assert_in_range(memory_held(&ample), body.size, 2 * body.size);
    assert_string_equal(body.bytes + 99 * sizeof PIECE, "piece");
    body_release(&body);
    assert_int_equal(memory_held(&ample), 0);
}

static void a_body_stops_at_its_share(void **state) {
    (void)state;
    memory_account account = {.budget = &full};
    request_body body = {.account = &account, .limit = 1 << 30};
    body_status status = BODY_KEPT;
    while (status == BODY_KEPT) {
        status = body_append(&body, PIECE, sizeof PIECE);
    }
    assert_int_equal(status, BODY_NO_MEMORY);
    assert_in_range(body.size, 1, 1 << 20);
    body_release(&body);
    assert_int_equal(memory_held(&full), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pieces_are_joined_up_to_the_limit),
        cmocka_unit_test(the_charge_follows_what_has_come),
        cmocka_unit_test(a_body_stops_at_its_share),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
