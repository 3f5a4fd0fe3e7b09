/* Words what storage reports. */
#include "api/storing/storage_problems.h"

bool refuse_existing(request_budget *budget, const char *what) {
    return budget_fail(budget, PROBLEM_EXISTS,
                       "This %s exists already. Choose another name, or leave out If-None-Match to "
                       "replace it.",
                       what);
}

bool check_storage(request_budget *budget, storage_status status) {
    budget->spoiled = budget->spoiled || status != STORAGE_OK;
    switch (status) {
    case STORAGE_OK:
        return true;
    case STORAGE_EXISTS:
        return refuse_existing(budget, "world");
    case STORAGE_NOT_OWNER:
    case STORAGE_STALE:
        return budget_fail(budget, PROBLEM_NOT_OWNER,
                           "Another node holds this world, or has just changed what the request "
                           "uses. Send it again: a world is free %d s after its last use.",
                           LEASE_MILLISECONDS / 1000);
    case STORAGE_ELSEWHERE:
        return budget_fail(budget, PROBLEM_NOT_OWNER,
                           "This world is not durable, and lives on another node. Send the request "
                           "there, or PUT the world anew.");
    case STORAGE_DAMAGED:
        return budget_fail(budget, PROBLEM_STORAGE_FAILED,
                           "What is stored for it is damaged. Restore a backup.");
    default:
        return budget_fail(budget, PROBLEM_STORAGE_FAILED,
                           "The server's storage is full, failing or out of reach; its log says "
                           "which. Send the request again shortly.");
    }
}
