/* A budget's limits on work and memory, and the ways in which it can fail. */
#include "api/wire/budget.h"

#include "api/wire/arena.h"

#include <stdarg.h>
#include <stdio.h>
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

bool never_refill(col_work *work) {
    (void)work;
    return false;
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
    static const api_limits none = {.json_depth = SIZE_MAX,
                                    .mesh_triangles = SIZE_MAX,
                                    .batch_items = SIZE_MAX,
                                    .hull_points = SIZE_MAX,
                                    .world_bodies = SIZE_MAX};
    return (request_budget){.limits = &none,
                            .pace = API_PATIENT,
                            .is_for_loading = true,
                            .work = {INT64_MAX, never_refill, NULL},
                            .began = steady_time()};
}

bool budget_fail(request_budget *budget, problem_code code, const char *format, ...) {
    budget->problem = (api_problem){.code = code};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(budget->problem.detail, sizeof budget->problem.detail, format, arguments);
    va_end(arguments);
    return false;
}

bool budget_decline(request_budget *budget) {
    budget->declined = true;
    budget->spoiled = true;
    return false;
}

bool budget_may_wait(request_budget *budget) {
    return budget->pace == API_PATIENT || budget_decline(budget);
}

bool budget_out_of_memory(request_budget *budget) {
    budget->spoiled = true;
    if (arena_check() == ARENA_OVER_LIMIT) {
        return budget_fail(budget, PROBLEM_TOO_LARGE,
                           "The request needs more than the %zu bytes of working memory that one "
                           "may use. Split it into smaller requests.",
                           budget->limits->request_memory);
    }
    return budget_fail(budget, PROBLEM_OVERLOADED,
                       "The server is out of memory. Send the request again shortly.");
}

bool budget_give_way(request_budget *budget) {
    budget->spoiled = true;
    budget->lacks = SHORT_OF_QUIET;
    return budget_fail(budget, PROBLEM_TOO_COMPLEX,
                       "The request needs the world to stand still for longer than its ticks and "
                       "edits can wait. Split it, narrow it with filters, or put its queries in "
                       "a tick.");
}

static bool out_of_room(request_budget *budget) {
    budget->spoiled = true;
    return budget_fail(budget, PROBLEM_TOO_COMPLEX,
                       "The reply would pass the %zu bytes of working memory that one request may "
                       "use. Ask for less at a time.",
                       budget->limits->request_memory);
}

static bool out_of_work(request_budget *budget) {
    if (budget->pace == API_QUICK) {
        return budget_decline(budget);
    }
    if (budget->lacks == SHORT_OF_ROOM) {
        return out_of_room(budget);
    }
    if (budget->lacks == SHORT_OF_QUIET) {
        return budget_give_way(budget);
    }
    budget->spoiled = true;
    return budget_fail(budget, PROBLEM_TOO_COMPLEX,
                       "The request needs more than the %g s of work that one may use. Split it, "
                       "narrow it with filters, or use simpler shapes.",
                       budget->seconds);
}

bool budget_check(request_budget *budget, col_status status) {
    switch (status) {
    case COL_OK:
        return true;
    case COL_NO_MEMORY:
        return budget_out_of_memory(budget);
    case COL_TOO_COMPLEX:
        return out_of_work(budget);
    default:
        return budget_fail(budget, PROBLEM_INVALID, "The request cannot be answered: %s.",
                           col_status_text(status));
    }
}

bool budget_check_pairs(request_budget *budget, col_status status) {
    if (status != COL_TOO_COMPLEX || budget->pace == API_QUICK ||
        budget->lacks != SHORT_OF_NOTHING) {
        return budget_check(budget, status);
    }
    budget->spoiled = true;
    return budget_fail(budget, PROBLEM_TOO_COMPLEX,
                       "More than the limit of %zu pairs of bodies meet. Narrow the query or the "
                       "triggers with layers, or spread the bodies out.",
                       budget->limits->world_pairs);
}

bool budget_check_buffer(request_budget *budget, const byte_buffer *buffer) {
    if (!buffer || buffer->state == BUFFER_OK) {
        return true;
    }
    if (buffer->state == BUFFER_NO_MEMORY) {
        return budget_out_of_memory(budget);
    }
    return budget->pace == API_QUICK ? budget_decline(budget) : out_of_room(budget);
}

bool budget_spend(request_budget *budget, size_t units) {
    budget->work.remaining -= (int64_t)units;
    if (budget->work.remaining < 0 && !budget->work.refill(&budget->work)) {
        return out_of_work(budget);
    }
    return budget_check_buffer(budget, budget->reply);
}
