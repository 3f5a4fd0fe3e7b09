/* A budget's limits on work and memory, and the ways in which it can fail. */
#include "api/wire/budget.h"

#include "api/wire/arena.h"

#include <stdarg.h>
#include <stdio.h>

const api_limits NO_LIMITS = {.json_depth = SIZE_MAX,
                              .mesh_triangles = SIZE_MAX,
                              .batch_items = SIZE_MAX,
                              .hull_points = SIZE_MAX,
                              .world_bodies = SIZE_MAX};

bool never_refill(col_work *work) {
    (void)work;
    return false;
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
