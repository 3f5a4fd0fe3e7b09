/*
 * What one request may spend, in work, time and memory, and the place for its problem. Throughout
 * api/, a function that returns false has recorded why in a budget.
 */
#ifndef API_WIRE_BUDGET_H
#define API_WIRE_BUDGET_H

#include "api/api.h"
#include "api/wire/problem.h"
#include "collide.h"

#include <stdatomic.h>

/* Why a patient request was given no more work. */
typedef enum shortage {
    SHORT_OF_NOTHING,
    SHORT_OF_TIME,
    SHORT_OF_ROOM,
    SHORT_OF_QUIET /* it reads a world that a writer needs */
} shortage;

/* The working memory that a request holds outside the arena. */
typedef struct memory_gauge {
    size_t (*measure)(const void *context);
    const void *context;
} memory_gauge;

typedef struct request_budget {
    const api_limits *limits;
    api_pace pace;
    bool is_for_loading; /* of what is stored, and so for no request */
    col_work work;
    double seconds;  /* of CPU time that it may use, if it is patient */
    double began;    /* by steady_time */
    double deadline; /* by its thread's CPU time */
    shortage lacks;

    const atomic_uint *waiting_writers; /* for the world that it reads; or NULL */
    double holding_up_since;            /* by CPU time; 0 until it has seen one wait */

    api_load_watcher load_watcher;
    memory_gauge gauge;
    const byte_buffer *reply; /* work stops once this has failed; or NULL */

    api_problem problem;
    bool spoiled;  /* the problem is the whole request's, not one item's */
    bool declined; /* a quick request needs more time or a lock */
} request_budget;

/* For the readers of shapes and bodies. */
extern const api_limits NO_LIMITS;

/* Starts the clock of a budget whose limits, pace, seconds and gauge are set. */
void budget_start(request_budget *budget);
/* For reading what is stored, which must load again even if the limits have been lowered since. */
request_budget budget_without_limits(void);

/* These three return false. */
bool budget_fail(request_budget *budget, problem_code code, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
bool budget_decline(request_budget *budget);
bool budget_out_of_memory(request_budget *budget);

/* Gives up a read for a writer's sake, and returns false. It may be tried again. */
bool budget_give_way(request_budget *budget);
/* The CPU time that a reader has used since it saw a writer wait; negative if none does. */
double budget_writer_delay(request_budget *budget);

/* Loading from storage is not the request's own work or memory. The second takes what the first
 * gave. */
double budget_begin_loading(request_budget *budget);
void budget_end_loading(request_budget *budget, double began);

/* Declines a quick request. */
bool budget_may_wait(request_budget *budget);
/* Records a core status that no one value of the request is to blame for. */
bool budget_check(request_budget *budget, col_status status);
/* The same, for the status of a search for pairs, which has a limit of its own. */
bool budget_check_pairs(request_budget *budget, col_status status);
/* Fails if the buffer has. It may be NULL. */
bool budget_check_buffer(request_budget *budget, const byte_buffer *buffer);
/* Counts work done outside the core. Fails when the work limit or the reply's limit is passed. */
bool budget_spend(request_budget *budget, size_t units);

/* The `refill` of an allowance that is all there is. */
bool never_refill(col_work *work);
/* Seconds on a steady clock. */
double steady_time(void);
/* The same, but it goes on while the machine is suspended. */
double boot_clock(void);

#endif
