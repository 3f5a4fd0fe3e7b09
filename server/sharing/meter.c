/* Each thread reports only now and then, so a small allocation touches nothing that is shared. */
#include "server/sharing/meter.h"

#include <stdint.h>

enum { MOST_UNREPORTED_BYTES = 64 * 1024 };

static memory_budget *metered;
static _Thread_local memory_account *charged;
static _Thread_local ptrdiff_t unreported;

void meter_start(memory_budget *budget) {
    metered = budget;
}

/* A request may free more than it took, as one that deletes does. */
static void report(void) {
    if (charged) {
        ptrdiff_t held = (ptrdiff_t)charged->held + unreported;
        memory_hold(charged, held > 0 ? (size_t)held : 0);
    }
    if (metered) {
        metered->allocated += unreported;
        unreported = 0;
    }
}

void meter_charge(memory_account *account) {
    report();
    charged = account;
}

void meter_count(ptrdiff_t bytes) {
    unreported += bytes;
    if (unreported > MOST_UNREPORTED_BYTES || unreported < -MOST_UNREPORTED_BYTES) {
        report();
    }
}

bool meter_take(size_t size) {
    if (size > PTRDIFF_MAX / 2) {
        return false;
    }
    ptrdiff_t more = unreported + (ptrdiff_t)size;
    if (charged && more > MOST_UNREPORTED_BYTES && !memory_allows(charged, (size_t)more)) {
        return false;
    }
    meter_count((ptrdiff_t)size);
    return true;
}
