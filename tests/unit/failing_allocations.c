/* The linker sends the allocations of the code under test here. */
#include "tests/unit/failing_allocations.h"

#include <errno.h>
#include <stdint.h>

/* NOLINTBEGIN(bugprone-reserved-identifier): the linker's --wrap sets these names. */
void *__real_malloc(size_t size);
void *__real_calloc(size_t count, size_t size);
void *__real_realloc(void *memory, size_t size);
void *__real_aligned_alloc(size_t alignment, size_t size);
int __real_posix_memalign(void **memory, size_t alignment, size_t size);
void *__wrap_malloc(size_t size);
void *__wrap_calloc(size_t count, size_t size);
void *__wrap_realloc(void *memory, size_t size);
void *__wrap_aligned_alloc(size_t alignment, size_t size);
int __wrap_posix_memalign(void **memory, size_t alignment, size_t size);

static size_t allocations_left = SIZE_MAX;
static bool refused;

static bool may_allocate(void) {
    if (allocations_left == 0) {
        refused = true;
        errno = ENOMEM;
        return false;
    }
    allocations_left--;
    return true;
}

void *__wrap_malloc(size_t size) {
    return may_allocate() ? __real_malloc(size) : NULL;
}

void *__wrap_calloc(size_t count, size_t size) {
    return may_allocate() ? __real_calloc(count, size) : NULL;
}

void *__wrap_realloc(void *memory, size_t size) {
    return may_allocate() ? __real_realloc(memory, size) : NULL;
}

void *__wrap_aligned_alloc(size_t alignment, size_t size) {
    return may_allocate() ? __real_aligned_alloc(alignment, size) : NULL;
}

int __wrap_posix_memalign(void **memory, size_t alignment, size_t size) {
    return may_allocate() ? __real_posix_memalign(memory, alignment, size) : ENOMEM;
}
/* NOLINTEND(bugprone-reserved-identifier) */

void fail_allocations_after(size_t count) {
    allocations_left = count;
    refused = false;
}

bool stop_failing_allocations(void) {
    allocations_left = SIZE_MAX;
    return refused;
}
