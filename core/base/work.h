/* Counting work against the caller's allowance. */
#ifndef CORE_BASE_WORK_H
#define CORE_BASE_WORK_H

#include "collide.h"

/* False once the allowance is spent and the caller declines to refill it. */
static inline bool work_spend(col_work *work, int64_t units) {
    if (!work) {
        return true;
    }
    work->remaining -= units;
    return work->remaining >= 0 || (work->refill && work->refill(work));
}

#endif
