/* One request while it is being answered: its part in each layer below, and its reply so far. */
#ifndef API_ROUTES_CALL_H
#define API_ROUTES_CALL_H

#include "api/hosting/change_watch.h"
#include "api/hosting/host_context.h"
#include "api/hosting/service_metrics.h"
#include "api/routes/asker.h"
#include "api/routes/table.h"
#include "api/schema/world.h"
#include "api/wire/item_stream.h"

/* It points into itself. */
struct api_call {
    const api_request *request;
    const api_route *route;
    const char *id;                               /* of the body in the path */
    const char *parameters[MAX_QUERY_PARAMETERS]; /* in the route's order; NULL if absent */
    value_node document;
    item_stream bodies; /* which a world's document, or a large tick's, is without */

    request_budget budget;
    schema_reader reader;
    host_context host;

    unsigned status;
    bool is_repeat; /* of the last tick */
    char entity_tag[ENTITY_TAG_SIZE];
    byte_buffer reply;
    value_writer out;        /* to `reply`, in the format that was asked for */
    const char *static_body; /* JSON that stands in for `reply` */
    size_t static_body_size;
    api_stream *stream;     /* follows `reply` */
    api_download *download; /* stands in for `reply` */

    change_watch watch;
    change_watch *pinned; /* `watch`, once a batch has let ticks pass and so asks the past */

    bool reporting;      /* the world had readers when the tick began */
    value_writer report; /* to the host's report */
    verdict_tally verdicts;
    result_lists lists;
};

/* Opens this thread's arena. The end frees everything, the reply's bytes too unless taken. */
void call_begin(api_call *call, api_service *service, const api_request *request, api_pace pace);
void call_end(api_call *call);

/* The request's whole body. */
static inline field request_field(api_call *call) {
    return root_field(&call->reader, &call->document);
}

static inline api_call *call_of(field value) {
    return value.reader->context;
}

static inline result_writer results_of(api_call *call) {
    return (result_writer){&call->out, call->reader.dimensions};
}

/* Reads the call's `bodies`, which stand for the items of `list`, until one is not taken. */
bool each_streamed_body(field list, body_taker *take, body_home world);

/* Fails with 412 if the request is conditional on `what` being absent. Call it when it exists. */
bool call_may_replace(api_call *call, const char *what);

#endif
