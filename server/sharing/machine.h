/* The memory that the system gives this process. */
#ifndef SERVER_SHARING_MACHINE_H
#define SERVER_SHARING_MACHINE_H

#include <stddef.h>

/* The machine's memory, or the limit of this process's control group if that is less. */
size_t memory_of_machine(void);

/* What the process has of it now. */
size_t memory_resident(void);

#endif
