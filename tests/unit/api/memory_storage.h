/* Storage for the one world `w`, in memory that is never allocated, for the tests of api/storing.
 */
#ifndef TESTS_UNIT_API_MEMORY_STORAGE_H
#define TESTS_UNIT_API_MEMORY_STORAGE_H

#include "api/storage.h"

typedef struct memory_storage {
    api_storage calls;
    size_t first, end;
    double idle_seconds;
    size_t largest_append, trims;

    size_t read_size; /* these two are for a test to set */
    bool refuses_writes;
} memory_storage;

extern memory_storage stored;

/* Empties the storage, and gives a service that uses it. */
api_service *create_stored_service(void);
/* Another service on the same storage, or NULL with the reason in `why`. */
api_service *load_stored_service(char *why, size_t why_size);
/* Destroys a service, and loads its successor or fails the test. */
api_service *restart_service(api_service *ended);

#endif
