/* The meter counts little more than was asked for, and nothing once that is freed. */
#include "server/sharing/meter.h"

#include <stdlib.h>

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

enum { HUGE_PAGE = 2 << 20, PIECES = 16 };

/* As the blocks of a crowd's history are. */
static void huge_pages_are_counted_without_their_padding(void **state) {
    (void)state;
    static memory_budget budget;
    memory_tune_allocator();
    meter_start(&budget);
    void *pieces[PIECES];
    for (int i = 0; i < PIECES; i++) {
        assert_int_equal(posix_memalign(&pieces[i], HUGE_PAGE, HUGE_PAGE), 0);
        assert_int_equal((uintptr_t)pieces[i] % HUGE_PAGE, 0);
    }
    meter_charge(NULL);
    assert_in_range(budget.allocated, PIECES * HUGE_PAGE, (PIECES + 1) * HUGE_PAGE);
    for (int i = 0; i < PIECES; i++) {
        free(pieces[i]);
    }
    meter_charge(NULL);
    assert_int_equal(budget.allocated, 0);
    meter_start(NULL);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(huge_pages_are_counted_without_their_padding)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
