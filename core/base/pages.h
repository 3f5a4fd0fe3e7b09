/* Memory for large structures that are read at random. */
#ifndef CORE_BASE_PAGES_H
#define CORE_BASE_PAGES_H

#include <stddef.h>

enum { HUGE_PAGE = 2 << 20 };

/* As aligned_alloc, but it asks for huge pages where they fit, to spare address translations. */
void *pages_allocate(size_t alignment, size_t size);

#endif
