/*
 * Counts what each thread allocates and frees, and holds a request to its account. No estimate is
 * involved: an allocation past the share fails, which every caller is ready for.
 */
#ifndef SERVER_SHARING_METER_H
#define SERVER_SHARING_METER_H

#include "server/sharing/memory.h"

/* Before any thread starts. The budget must last as long as the process. */
void meter_start(memory_budget *budget);

/* Charges this thread's allocations to an account from now on; NULL for none. */
void meter_charge(memory_account *account);

/* For the allocator: whether `size` more bytes may be had, which it then counts. */
bool meter_take(size_t size);
/* Counts bytes that were freed (below 0), or that cannot be refused. */
void meter_count(ptrdiff_t bytes);

#endif
