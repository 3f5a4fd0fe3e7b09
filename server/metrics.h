/* Counts requests, and answers GET /metrics. */
#ifndef SERVER_METRICS_H
#define SERVER_METRICS_H

#include "server/context.h"
#include "server/request_head.h"

/* For the context's `requests`. NULL without memory; free it. */
struct route_metrics *request_metrics_create(void);

void metrics_count_request(server_context *context, const request_head *head, unsigned status,
                           double seconds);

/* False without memory. It never waits for a worker or a world. */
bool metrics_answer(server_context *context, api_reply *reply);

#endif
