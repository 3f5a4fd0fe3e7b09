/* Starts a budget, and holds it to its time. All that needs a clock is here. */
#include "api/wire/arena.h"
#include "api/wire/budget.h"

#include <time.h>

/* About 1 ms: all that a quick request gets, and a patient one's stride. */
enum { WORK_SLICE = 50000 };

/* Twice what a `query` token gets by default, and less than a frame at 30 Hz. */
static const double LONGEST_WRITER_DELAY = 0.02;

static double read_clock(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

double steady_time(void) {
    return read_clock(CLOCK_MONOTONIC);
}

double boot_clock(void) {
    return read_clock(CLOCK_BOOTTIME);
}

/* Waiting is not work, whether for a lock, a disk or a busy host's CPU. */
static double cpu_time(void) {
    return read_clock(CLOCK_THREAD_CPUTIME_ID);
}

double budget_writer_delay(request_budget *budget) {
    if (!budget->waiting_writers || *budget->waiting_writers == 0) {
        return -1;
    }
    double now = cpu_time();
    if (budget->holding_up_since == 0) {
        budget->holding_up_since = now;
    }
    return now - budget->holding_up_since;
}

static void tell_of_loading(const request_budget *budget, bool is_loading) {
    if (budget->load_watcher.tell) {
        budget->load_watcher.tell(budget->load_watcher.context, is_loading);
    }
}

double budget_begin_loading(request_budget *budget) {
    tell_of_loading(budget, true);
    return cpu_time();
}

void budget_end_loading(request_budget *budget, double began) {
    budget->deadline += cpu_time() - began;
    tell_of_loading(budget, false);
}

static shortage find_shortage(request_budget *budget) {
    if (cpu_time() >= budget->deadline) {
        return SHORT_OF_TIME;
    }
    if (budget_writer_delay(budget) >= LONGEST_WRITER_DELAY) {
        return SHORT_OF_QUIET;
    }
    size_t bytes = budget->limits->request_memory - arena_allowance() +
                   budget->gauge.measure(budget->gauge.context);
    return bytes > budget->limits->request_memory ? SHORT_OF_ROOM : SHORT_OF_NOTHING;
}

static bool refill_within_limits(col_work *work) {
    request_budget *budget = work->context;
    budget->lacks = find_shortage(budget);
    if (budget->lacks != SHORT_OF_NOTHING) {
        return false;
    }
    work->remaining = WORK_SLICE;
    return true;
}

void budget_start(request_budget *budget) {
    budget->work = (col_work){WORK_SLICE, never_refill, budget};
    if (budget->pace == API_PATIENT) {
        budget->work.refill = refill_within_limits;
        budget->began = steady_time();
        budget->deadline = cpu_time() + budget->seconds;
    }
}

request_budget budget_without_limits(void) {
    return (request_budget){.limits = &NO_LIMITS,
                            .pace = API_PATIENT,
                            .is_for_loading = true,
                            .work = {INT64_MAX, never_refill, NULL},
                            .began = steady_time()};
}
