/*
 * The cap on the process's memory. What is in use is the resident size when it was last measured,
 * plus what requests in flight have reserved. Any thread may call these.
 */
#ifndef SERVER_MEMORY_H
#define SERVER_MEMORY_H

#include <stdbool.h>
#include <stddef.h>

typedef struct memory_budget {
    size_t cap;
    _Atomic size_t resident;
    _Atomic size_t reserved;
    _Atomic bool ran_short;
} memory_budget;

/* The machine's memory, or the limit of this process's control group if that is less. */
size_t memory_of_machine(void);

/* Has malloc give large pieces back to the system once they are freed. */
void memory_tune_allocator(void);

void memory_measure(memory_budget *budget);

bool memory_has_room(memory_budget *budget, size_t bytes);
bool memory_reserve(memory_budget *budget, size_t bytes);
void memory_release(memory_budget *budget, size_t bytes);

#endif
