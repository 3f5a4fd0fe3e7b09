/* Queries. Each is answered by one function, whether it comes alone, in a batch or in a tick. */
#ifndef API_ROUTES_HANDLERS_QUERY_H
#define API_ROUTES_HANDLERS_QUERY_H

#include "api/routes/asker.h"

enum { MAX_QUERY_MEMBERS = 16 };

typedef struct api_query {
    const char *op;              /* in a batch or a tick; the last segment of its own route */
    bool (*answer)(field query); /* adds members to the reply, an object that is open */
    const char *members[MAX_QUERY_MEMBERS + 1];
} api_query;

extern const api_query pair_contact, pair_collide, pair_sweep, pair_raycast, pair_intersect;
extern const api_query world_raycast, world_sweep, world_collide, world_contact, world_pairs,
    world_intersect, world_slide, world_trajectory, world_visible;

/* Writes `results`: of world queries if the call has a world open, and of pair queries if not. */
bool answer_queries(field list);
/* One item of such a list. */
bool answer_listed_query(field item);

/* The part of `intersect` that pairs and worlds share. `query` has `a` and `b`. */
bool answer_intersection(field query, const col_shape *a, const col_shape *b,
                         const col_approach *approach);
/* All of `slide` but its reply. The contacts go in the asker's `touches`. */
bool run_slide(field query, col_slide_result *slide);

#endif
