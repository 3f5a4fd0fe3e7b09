/* A call's lifetime, its limits on work and memory, and the ways in which it can fail. */
#include "api/routes/call.h"

#include "api/wire/arena.h"
#include "api/access/rights.h"
#include "api/hosting/service.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum {
    WORK_SLICE = 50000, /* about 1 ms: all that a quick call gets, and a patient one's stride */
    QUICK_REPLY_BYTES = 128 * 1024
};

typedef struct owned_shape {
    col_shape shape;
    struct owned_shape *next;
} owned_shape;

double steady_time(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

/* A small request can have a huge answer, so its size at the start tells little. */
static size_t working_memory(const api_call *call) {
    const result_lists *lists = &call->lists;
    return call->limits->request_memory - arena_allowance() + call->out.size + call->report.size +
           lists->pairs.count * sizeof(col_pair) + lists->hits.count * sizeof(col_ray_hit) +
           lists->contacts.count * sizeof(col_contact_result);
}

static shortage find_shortage(const api_call *call) {
    if (steady_time() >= call->deadline) {
        return SHORT_OF_TIME;
    }
    size_t bytes = working_memory(call);
    if (bytes > call->limits->request_memory) {
        return SHORT_OF_ROOM;
    }
    api_lender lender = call->request->lender;
    return !lender.covers || lender.covers(lender.context, bytes) ? SHORT_OF_NOTHING
                                                                  : SHORT_OF_MEMORY;
}

static bool refill_within_limits(col_work *work) {
    api_call *call = work->context;
    call->lacks = find_shortage(call);
    if (call->lacks != SHORT_OF_NOTHING) {
        return false;
    }
    work->remaining = WORK_SLICE;
    return true;
}

bool never_refill(col_work *work) {
    (void)work;
    return false;
}

static double seconds_allowed(const api_call *call) {
    const api_limits *limits = call->limits;
    return is_from_player(call->request) ? fmin(limits->query_seconds, limits->work_seconds)
                                         : limits->work_seconds;
}

void call_begin(api_call *call, api_service *service, const api_request *request, api_pace pace) {
    const api_limits *limits = &service->limits;
    *call = (api_call){.service = service, .limits = limits, .request = request, .pace = pace};
    call->status = 200;
    call->work = (col_work){WORK_SLICE, never_refill, call};
    call->out.limit = limits->request_memory;
    if (pace == API_PATIENT) {
        call->work.refill = refill_within_limits;
        call->began = steady_time();
        call->deadline = call->began + seconds_allowed(call);
    } else if (call->out.limit > QUICK_REPLY_BYTES) {
        call->out.limit = QUICK_REPLY_BYTES;
    }
    call->scratch.limit = call->out.limit;
    call->report.limit = limits->request_memory;
    arena_open(limits->request_memory);
}

void call_end(api_call *call) {
    call_release_shapes(call);
    col_free(call->lists.hits.items);
    col_free(call->lists.contacts.items);
    col_free(call->lists.ids.items);
    col_free(call->lists.pairs.items);
    col_free(call->lists.touches.items);
    col_free(call->lists.events.items);
    col_free(call->lists.region.points.items);
    free(call->scratch.bytes);
    free(call->report.bytes);
    free(call->out.bytes);
    arena_close();
}

/* What was accepted once must load again, even if the limits have been lowered since. */
api_call call_without_limits(api_service *service) {
    static const api_limits none = {.json_depth = SIZE_MAX,
                                    .mesh_triangles = SIZE_MAX,
                                    .batch_items = SIZE_MAX,
                                    .hull_points = SIZE_MAX,
                                    .world_bodies = SIZE_MAX};
    static const api_request from_admin = {0};
    return (api_call){.service = service,
                      .request = &from_admin,
                      .limits = &none,
                      .pace = API_PATIENT,
                      .work = {INT64_MAX, never_refill, NULL},
                      .began = steady_time(),
                      .scratch = {.limit = SIZE_MAX}};
}

bool call_fail(api_call *call, problem_code code, const char *format, ...) {
    call->problem = (api_problem){.code = code};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(call->problem.detail, sizeof call->problem.detail, format, arguments);
    va_end(arguments);
    return false;
}

bool call_decline(api_call *call) {
    call->declined = true;
    call->spoiled = true;
    return false;
}

bool call_may_wait(api_call *call) {
    return call->pace == API_PATIENT || call_decline(call);
}

bool call_out_of_memory(api_call *call) {
    call->spoiled = true;
    if (arena_check() == ARENA_OVER_LIMIT) {
        return call_fail(call, PROBLEM_TOO_LARGE,
                         "The request needs more than the %zu bytes of working memory that one "
                         "may use. Split it into smaller requests.",
                         call->limits->request_memory);
    }
    return call_fail(call, PROBLEM_OVERLOADED,
                     "The server is out of memory. Send the request again shortly.");
}

static bool out_of_room(api_call *call) {
    call->spoiled = true;
    return call_fail(call, PROBLEM_TOO_COMPLEX,
                     "The reply would pass the %zu bytes of working memory that one request may "
                     "use. Ask for less at a time.",
                     call->limits->request_memory);
}

static bool out_of_work(api_call *call) {
    if (call->pace == API_QUICK) {
        return call_decline(call);
    }
    if (call->lacks == SHORT_OF_ROOM) {
        return out_of_room(call);
    }
    if (call->lacks == SHORT_OF_MEMORY) {
        return call_out_of_memory(call);
    }
    call->spoiled = true;
    return call_fail(call, PROBLEM_TOO_COMPLEX,
                     "The request needs more than the %g s of work that one may use. Split it, "
                     "narrow it with filters, or use simpler shapes.",
                     seconds_allowed(call));
}

bool call_check(api_call *call, col_status status) {
    switch (status) {
    case COL_OK:
        return true;
    case COL_NO_MEMORY:
        return call_out_of_memory(call);
    case COL_TOO_COMPLEX:
        return out_of_work(call);
    default:
        return call_fail(call, PROBLEM_INVALID, "The request cannot be answered: %s.",
                         col_status_text(status));
    }
}

bool call_check_pairs(api_call *call, col_status status) {
    if (status != COL_TOO_COMPLEX || call->pace == API_QUICK || call->lacks != SHORT_OF_NOTHING) {
        return call_check(call, status);
    }
    call->spoiled = true;
    return call_fail(call, PROBLEM_TOO_COMPLEX,
                     "More than the limit of %zu pairs of bodies meet. Narrow the query or the "
                     "triggers with layers, or spread the bodies out.",
                     call->limits->world_pairs);
}

bool call_check_storage(api_call *call, storage_status status) {
    call->spoiled = call->spoiled || status != STORAGE_OK;
    switch (status) {
    case STORAGE_OK:
        return true;
    case STORAGE_EXISTS:
        return call_may_replace(call, "world");
    case STORAGE_NOT_OWNER:
    case STORAGE_STALE:
        return call_fail(call, PROBLEM_NOT_OWNER,
                         "Another node holds this world, or has just changed what the request "
                         "uses. Send it again: a world is free %d s after its last use.",
                         LEASE_MILLISECONDS / 1000);
    case STORAGE_ELSEWHERE:
        return call_fail(call, PROBLEM_NOT_OWNER,
                         "This world is not durable, and lives on another node. Send the request "
                         "there, or PUT the world anew.");
    case STORAGE_DAMAGED:
        return call_fail(call, PROBLEM_STORAGE_FAILED,
                         "What is stored for it is damaged. Restore a backup.");
    default:
        return call_fail(call, PROBLEM_STORAGE_FAILED,
                         "The server's storage is full, failing or out of reach; its log says "
                         "which. Send the request again shortly.");
    }
}

bool call_check_writer(api_call *call, const json_writer *writer) {
    if (writer->state == WRITER_OK) {
        return true;
    }
    if (writer->state == WRITER_NO_MEMORY) {
        return call_out_of_memory(call);
    }
    return call->pace == API_QUICK ? call_decline(call) : out_of_room(call);
}

bool call_spend(api_call *call, size_t units) {
    call->work.remaining -= (int64_t)units;
    if (call->work.remaining < 0 && !call->work.refill(&call->work)) {
        return out_of_work(call);
    }
    return call_check_writer(call, &call->out);
}

bool call_own_shape(api_call *call, const col_shape *shape) {
    owned_shape *owned = arena_allocate(sizeof *owned);
    if (!owned) {
        col_shape_release(shape);
        return call_out_of_memory(call);
    }
    *owned = (owned_shape){*shape, call->shapes};
    call->shapes = owned;
    return true;
}

void call_release_shapes(api_call *call) {
    for (; call->shapes; call->shapes = call->shapes->next) {
        col_shape_release(&call->shapes->shape);
    }
}

bool call_only_creates(const api_call *call) {
    const char *condition = call->request->if_none_match;
    return condition && condition[strspn(condition, " \t")] == '*';
}

bool call_may_replace(api_call *call, const char *what) {
    if (!call_only_creates(call)) {
        return true;
    }
    return call_fail(call, PROBLEM_EXISTS,
                     "This %s exists already. Choose another name, or leave out If-None-Match to "
                     "replace it.",
                     what);
}
