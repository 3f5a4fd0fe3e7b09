/* What the service counts about its worlds. */
#ifndef API_HOSTING_SERVICE_METRICS_H
#define API_HOSTING_SERVICE_METRICS_H

#include "api/api.h"
#include "api/wire/prometheus.h"
#include "collide.h"

/* The core's reasons, and then one for an item that could not be judged. */
enum { REASON_INVALID = COL_UNEXPOSED + 1, REASON_COUNT };

extern const char *const REASON_NAMES[REASON_COUNT];

/* One tick's verdicts, which count only if it is committed. */
typedef struct verdict_tally {
    uint32_t moves[REASON_COUNT];
    uint32_t shots[REASON_COUNT];
} verdict_tally;

/* Start it zeroed. */
typedef struct service_metrics {
    histogram tick_time;
    histogram commit_time;
    counter moves[REASON_COUNT];
    counter shots[REASON_COUNT];
    counter dropped_readers;
} service_metrics;

void metrics_count_tick(service_metrics *metrics, const verdict_tally *verdicts, double seconds);

/* It never waits for a busy world. */
void print_service_metrics(FILE *out, api_service *service);

#endif
