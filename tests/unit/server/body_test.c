/* A buffered body keeps its bytes, and takes from the memory budget only while it has them. */
#include "server/http/body.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

static const char PIECE[10000] = "piece";

static void pieces_are_joined_up_to_the_limit(void **state) {
    (void)state;
    memory_budget full = {0};
    request_body body = {.budget = &full, .limit = 5};
    assert_int_equal(body_append(&body, "ab", 2), BODY_KEPT);
    assert_int_equal(body_append(&body, "cde", 3), BODY_KEPT);
    assert_int_equal(body_append(&body, "f", 1), BODY_TOO_LARGE);
    assert_string_equal(body.bytes, "abcde");
    body_release(&body);
}

static void the_charge_follows_what_has_come(void **state) {
    (void)state;
    memory_budget budget = {.cap = 1 << 30};
    request_body body = {.budget = &budget, .limit = 1 << 30};
    for (int i = 0; i < 100; i++) {
        assert_int_equal(body_append(&body, PIECE, sizeof PIECE), BODY_KEPT);
    }
    assert_in_range(budget.reserved, body.size, 2 * body.size);
    assert_string_equal(body.bytes + 99 * sizeof PIECE, "piece");
    body_release(&body);
    assert_int_equal(budget.reserved, 0);
}

static body_status fill(request_body *body) {
    body_status status = BODY_KEPT;
    while (status == BODY_KEPT && body->size < body->limit) {
        status = body_append(body, PIECE, sizeof PIECE);
    }
    return status;
}

static void bodies_share_what_the_process_leaves(void **state) {
    (void)state;
    memory_budget budget = {.cap = 250000, .resident = 100000};
    request_body first = {.budget = &budget, .limit = 100000};
    request_body second = first;
    assert_int_equal(fill(&first), BODY_KEPT);
    assert_int_equal(fill(&second), BODY_NO_MEMORY);
    body_release(&first);
    assert_int_equal(fill(&second), BODY_KEPT);
    body_release(&second);
    assert_int_equal(budget.reserved, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pieces_are_joined_up_to_the_limit),
        cmocka_unit_test(the_charge_follows_what_has_come),
        cmocka_unit_test(bodies_share_what_the_process_leaves),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
