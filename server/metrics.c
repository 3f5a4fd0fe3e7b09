/* Labels come from the route table and the server's own statuses, so no client can add a series. */
#include "server/metrics.h"

#include "api/hosting/service_metrics.h"
#include "api/routes/table.h"
#include "server/sharing/meter.h"

#include <malloc.h>
#include <stdlib.h>
#include <time.h>

enum { STATUS_LIMIT = 600 };

static const char REQUESTS[] = "collided_http_requests_total";
static const char DURATION[] = "collided_http_request_duration_seconds";

/* One for each row of the route table. The row that ends it stands for requests with no route. */
typedef struct route_metrics {
    histogram duration;
    counter by_status[STATUS_LIMIT];
} route_metrics;

route_metrics *request_metrics_create(void) {
    return calloc(api_route_count + 1, sizeof(route_metrics));
}

void metrics_count_request(server_context *context, const request_head *head, unsigned status,
                           double seconds) {
    size_t row = head->route ? (size_t)(head->route - api_routes) : api_route_count;
    histogram_observe(&context->requests[row].duration, seconds);
    counter_add(&context->requests[row].by_status[status % STATUS_LIMIT], 1);
}

typedef struct route_labels {
    char text[128];
} route_labels;

static route_labels labels_of(const api_route *route) {
    route_labels labels;
    snprintf(labels.text, sizeof labels.text, "method=\"%s\",route=\"%s\"",
             route->method ? route->method : "other", route->method ? route->path : "other");
    return labels;
}

static void print_statuses(FILE *out, const api_route *route, const counter *by_status) {
    for (unsigned status = 0; status < STATUS_LIMIT; status++) {
        uint64_t count = by_status[status];
        if (count > 0) {
            char labels[160];
            snprintf(labels, sizeof labels, "%s,status=\"%u\"", labels_of(route).text, status);
            print_sample(out, REQUESTS, labels, (double)count);
        }
    }
}

static void print_requests(FILE *out, const route_metrics *requests) {
    print_heading(out, REQUESTS, "counter", "Requests answered.");
    for (size_t row = 0; row <= api_route_count; row++) {
        print_statuses(out, &api_routes[row], requests[row].by_status);
    }
    print_heading(out, DURATION, "histogram", "Time from a request's first line to its reply.");
    for (size_t row = 0; row <= api_route_count; row++) {
        if (histogram_count(&requests[row].duration) > 0) {
            route_labels labels = labels_of(&api_routes[row]);
            print_histogram(out, DURATION, labels.text, &requests[row].duration);
        }
    }
}

static void print_load(FILE *out, server_context *context) {
    workers_load load = workers_measure(context->workers);
    print_metric(out, "collided_queue_depth", "Requests waiting for a worker.",
                 (double)load.queued);
    print_metric(out, "collided_busy_workers", "Workers that have a request.",
                 (double)load.running);
    print_metric(out, "collided_connections", "Open connections.",
                 (double)context->connections.taken);
    print_metric(out, "collided_reserved_memory_bytes", "Memory that requests in flight hold.",
                 (double)memory_held(context->memory));
    print_metric(out, "collided_max_memory_bytes", "The value of --max-memory.",
                 (double)context->memory->cap);
}

static void print_process(FILE *out, const server_context *context) {
    static const char BUILD[] = "collided_build_info";
    print_metric(out, "process_resident_memory_bytes", "Resident memory.",
                 (double)context->memory->resident);
    print_metric(out, "process_cpu_seconds_total", "User and system CPU time.",
                 (double)clock() / CLOCKS_PER_SEC);
    print_heading(out, BUILD, "gauge", "Always 1, with the version as a label.");
    print_sample(out, BUILD, "version=\"" COL_VERSION "\"", 1);
}

bool metrics_answer(server_context *context, api_reply *reply) {
    char *text = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&text, &size);
    if (!out) {
        return false;
    }
    print_requests(out, context->requests);
    print_load(out, context);
    print_service_metrics(out, context->service);
    print_process(out, context);
    bool is_whole = !ferror(out);
    is_whole = fclose(out) == 0 && is_whole && text;
    meter_count((ptrdiff_t)malloc_usable_size(text)); /* the C library allocated it */
    if (!is_whole) {
        free(text);
        return false;
    }
    *reply = (api_reply){.status = 200,
                         .content_type = "text/plain; version=0.0.4; charset=utf-8",
                         .body = text,
                         .body_size = size};
    return true;
}
