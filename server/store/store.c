/* The store of a replay, which keeps nothing, and the log lines that both real stores write. */
#include "server/store/store.h"

#include "server/log.h"

static void close_nothing(store *closed) {
    (void)closed;
}

store *store_of_nothing(void) {
    static store nothing = {.place = "nowhere", .close = close_nothing};
    return &nothing;
}

void store_report(const char *cause) {
    static _Atomic bool failing;
    static log_gate gate;
    if (cause && log_gate_opens(&gate)) {
        failing = true;
        log_write(LOG_ERROR, "storage failed", (log_field[]){{"detail", .text = cause}, {0}});
    } else if (!cause && failing) {
        failing = false;
        log_write(LOG_INFO, "storage recovered", NULL);
    }
}
