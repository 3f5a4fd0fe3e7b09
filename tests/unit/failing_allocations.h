/* Makes allocations fail, in a test program whose name ends in allocation_test. */
#ifndef TESTS_UNIT_FAILING_ALLOCATIONS_H
#define TESTS_UNIT_FAILING_ALLOCATIONS_H

#include <stdbool.h>
#include <stddef.h>

/* Lets `count` more allocations through, and refuses all later ones. */
void fail_allocations_after(size_t count);
/* Returns whether any was refused. */
bool stop_failing_allocations(void);

#endif
