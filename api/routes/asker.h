/*
 * All that a world query needs of whoever asks it. call.c gives this for a request, and api/local
 * for the WebAssembly module, so that both answer with the same handlers.
 */
#ifndef API_ROUTES_ASKER_H
#define API_ROUTES_ASKER_H

#include "api/schema/field.h"
#include "api/schema/write_results.h"

/* Lists for the core's results, reused from one query of a request to the next. */
typedef struct result_lists {
    col_ray_hits hits;
    col_contacts contacts;
    col_ids ids;
    col_pairs pairs;
    col_touches touches;
    col_sights sights;
    col_region region;
    col_bounces bounces;
    col_shot_evidence evidence;
} result_lists;

typedef struct asker {
    const col_world *world;
    request_budget *budget;
    result_lists *lists;
    result_writer reply;
} asker;

asker asker_of(field value);

/* Sets the filter's time, from an `at` that may be absent. */
bool read_filter_time(field at, col_filter *filter);
/* The layers that the asker may see, as bits. */
uint64_t layers_shown(field value);
/* `id` itself, or if the asker may not see that body, an id that no body has. */
const char *id_shown(field value, const char *id);

#endif
