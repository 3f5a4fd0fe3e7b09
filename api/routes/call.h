/*
 * One request while it is being answered: its reply so far, its limits, and what it must give
 * back. Throughout api/, a function that returns false has recorded why in the call.
 */
#ifndef API_ROUTES_CALL_H
#define API_ROUTES_CALL_H

#include "api/api.h"
#include "api/wire/writer.h"
#include "api/hosting/service_metrics.h"
#include "api/wire/problem.h"
#include "api/storage.h"
#include "collide.h"

#include <jansson.h>

enum { MAX_QUERY_PARAMETERS = 4, WORK_PER_STORAGE_QUERY = 10000 };

/* Lists for the core's results, reused from one query of a request to the next. */
typedef struct result_lists {
    col_ray_hits hits;
    col_contacts contacts;
    col_ids ids;
    col_pairs pairs;
    col_touches touches;
    col_events events;
    col_region region;
} result_lists;

/* Why a patient call was given no more work. */
typedef enum shortage { SHORT_OF_NOTHING, SHORT_OF_TIME, SHORT_OF_ROOM, SHORT_OF_MEMORY } shortage;

typedef struct api_call {
    api_service *service;
    const api_limits *limits;
    const api_request *request;
    api_pace pace;

    const struct api_route *route;
    const char *name;                             /* of the world or mesh in the path */
    const char *id;                               /* of the body in the path */
    const char *parameters[MAX_QUERY_PARAMETERS]; /* in the route's order; NULL if absent */
    json_t *document;
    struct hosted_world *world; /* locked as the route asks */
    int dimensions;             /* of the world, or of the pair query in hand */

    unsigned status;
    json_writer out;
    const char *static_body; /* stands in for `out` */
    size_t static_body_size;
    api_stream *stream; /* follows `out` */
    api_problem problem;
    bool spoiled;  /* the problem is the whole request's, not one item's */
    bool declined; /* a quick call needs more time or a lock */

    col_work work;
    double began; /* by steady_time, if it is patient */
    double deadline;
    shortage lacks;
    json_writer scratch;
    json_writer report; /* a tick's `moves`, `shots` and `events`, as a stream tells them */
    bool reporting;     /* the world had readers when the tick began */
    verdict_tally verdicts;
    result_lists lists;
    struct owned_shape *shapes;
} api_call;

/* Opens this thread's arena. The end frees everything, `out.bytes` too unless it is taken. */
void call_begin(api_call *call, api_service *service, const api_request *request, api_pace pace);
void call_end(api_call *call);
/* A patient call for reading what is stored. It opens no arena, and needs no end. */
api_call call_without_limits(api_service *service);

/* These three return false. */
bool call_fail(api_call *call, problem_code code, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
bool call_decline(api_call *call);
bool call_out_of_memory(api_call *call);

/* Records a core status that no one value of the request is to blame for. */
bool call_check(api_call *call, col_status status);
/* Records a status of storage's. */
bool call_check_storage(api_call *call, storage_status status);
/* Declines a quick call. */
bool call_may_wait(api_call *call);
/* The same, for the status of a search for pairs, which has a limit of its own. */
bool call_check_pairs(api_call *call, col_status status);
/* Fails if the writer has. */
bool call_check_writer(api_call *call, const json_writer *writer);
/* Counts work done outside the core. Fails when the work limit or the reply's limit is passed. */
bool call_spend(api_call *call, size_t units);
/* The `refill` of an allowance that is all there is. */
bool never_refill(col_work *work);
/* Seconds on a steady clock, as `deadline` counts them. */
double steady_time(void);

/* Takes over one hold on a shape, even on failure, and gives it up at the next release. */
bool call_own_shape(api_call *call, const col_shape *shape);
void call_release_shapes(api_call *call);

bool call_only_creates(const api_call *call);
/* Fails with 412 if the request is conditional on `what` being absent. Call it when it exists. */
bool call_may_replace(api_call *call, const char *what);

#endif
