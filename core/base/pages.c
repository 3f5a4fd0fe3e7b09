/* Asks Linux for huge pages. */
#include "core/base/pages.h"

#include <stdlib.h>

#if defined(__linux__)
#include <sys/mman.h>

void *pages_allocate(size_t alignment, size_t size) {
    if (size < HUGE_PAGE) {
        return aligned_alloc(alignment, size);
    }
    void *memory = NULL;
    if (posix_memalign(&memory, HUGE_PAGE, size) != 0) {
        return NULL;
    }
    /* Only the whole pages, so that it takes no more memory. A refusal costs only speed. */
    size_t whole = size / HUGE_PAGE * HUGE_PAGE;
    if (madvise(memory, whole, MADV_HUGEPAGE) == 0) {
        (void)madvise(memory, whole, MADV_DONTNEED); /* small pages that were in use would stay */
    }
    return memory;
}
#else
void *pages_allocate(size_t alignment, size_t size) {
    return aligned_alloc(alignment, size);
}
#endif
