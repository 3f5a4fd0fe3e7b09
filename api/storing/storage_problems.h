/* Turns storage's statuses into a request's problems. */
#ifndef API_STORING_STORAGE_PROBLEMS_H
#define API_STORING_STORAGE_PROBLEMS_H

#include "api/storage.h"
#include "api/wire/budget.h"

enum { WORK_PER_STORAGE_QUERY = 10000 };

bool check_storage(request_budget *budget, storage_status status);

/* The 412 of a request that is conditional on `what` being absent. Returns false. */
bool refuse_existing(request_budget *budget, const char *what);

#endif
