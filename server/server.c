/* Starts the server's parts, waits on the main thread for a signal, and stops them in order. */
#include "server/server.h"

#include "server/context.h"
#include "server/http/loop.h"
#include "server/log.h"
#include "server/metrics.h"
#include "server/periodic_task.h"
#include "server/replay/broadcast.h"
#include "server/replay/limits.h"
#include "server/sharing/meter.h"
#include "server/store/store.h"

#include "collide.h"

#include <limits.h>
#include <stdlib.h>
#include <sys/resource.h>

enum { SPARE_CONNECTIONS = 256, MAINTENANCE_MILLISECONDS = 200 };

typedef struct server {
    server_context context;
    periodic_task maintenance;
    broadcast *replay; /* or NULL */
    event_loop **loops;
    size_t loop_count;
} server;

static size_t clamp(size_t value, size_t least, size_t most) {
    value = value < most ? value : most;
    return value > least ? value : least;
}

static size_t raise_descriptor_limit(void) {
    struct rlimit limit = {0};
    getrlimit(RLIMIT_NOFILE, &limit);
    struct rlimit raised = {limit.rlim_max, limit.rlim_max};
    return setrlimit(RLIMIT_NOFILE, &raised) == 0 ? raised.rlim_cur : limit.rlim_cur;
}

/* Out of descriptors, the server could not even accept a connection in order to refuse it. */
static void set_connection_limits(server_context *context) {
    const server_options *options = context->options;
    size_t descriptors = raise_descriptor_limit();
    size_t for_other_uses = 64 + 24 * options->loops;
    size_t available = descriptors > for_other_uses ? descriptors - for_other_uses : 0;
    size_t spare = clamp(available / 8, 0, SPARE_CONNECTIONS);
    context->spares_per_loop = clamp(spare / options->loops, 1, SIZE_MAX);
    context->connections.limit = clamp(available - spare, 1, options->connections);
    if (context->connections.limit < options->connections) {
        log_field fields[] = {{"max_connections", .number = (double)context->connections.limit},
                              {"open_files", .number = (double)descriptors},
                              {0}};
        log_write(LOG_WARNING, "the limit on open files (ulimit -n) allows fewer connections",
                  fields);
    }
}

/* One group can keep every core busy, yet leaves at least half of the threads. */
static workers_size size_of_workers(const server_options *options) {
    size_t enough_for_cores = clamp(uv_available_parallelism(), 2, SIZE_MAX);
    return (workers_size){.threads = options->workers,
                          .queue = options->queue,
                          .group_threads = clamp(enough_for_cores, 1, options->workers / 2)};
}

static bool load_settings(server *running, failure *why) {
    server_context *context = &running->context;
    const server_options *options = context->options;
    return access_load(&context->access, options, why) && tls_load(&context->tls, options, why) &&
           listener_open(&context->listener, &options->listen,
                         !access_needs_tokens(&context->access) && !options->insecure, why);
}

static bool start_service(server_context *context, failure *why) {
    static memory_budget memory; /* threads count what they free until the process ends */
    memory.cap = context->options->memory;
    context->memory = &memory;
    party_seed((uint32_t)uv_hrtime());
    memory_tune_allocator();
    meter_start(&memory);
    memory_measure(&memory);
    api_limits limits = context->options->limits;
    if (context->options->command == COMMAND_REPLAY) {
        limits = with_unbounded_worlds(limits);
    }
    context->service = api_service_create(&limits);
    if (!context->service) {
        return fail_with(why, "out of memory");
    }
    context->workers = workers_start(size_of_workers(context->options));
    return context->workers ||
           fail_with(why, "cannot start %zu threads; lower --workers", context->options->workers);
}

static bool open_store(server_context *context, failure *why) {
    char folder[PATH_MAX];
    if (context->options->command == COMMAND_REPLAY) {
        context->store = store_of_nothing();
    } else if (context->options->store) {
        context->store = postgres_store_open(context->options->store, context->service, why);
    } else if (options_data_folder(context->options, folder, sizeof folder, why)) {
        context->store = sqlite_store_open(folder, context->service, why);
    }
    return context->store != NULL;
}

static bool start_replay(server *running, const sigset_t *stop_signals, failure *why) {
    const server_context *context = &running->context;
    if (context->options->command != COMMAND_REPLAY) {
        return true;
    }
    running->replay = broadcast_open(context->options, context->service, stop_signals, why);
    return running->replay &&
           (broadcast_start(running->replay) || fail_with(why, "cannot start a thread"));
}

static void maintain(void *service) {
    api_service_maintain(service);
}

/* The first round is for the worlds that expired while no server ran. */
static bool start_maintenance(server *running, failure *why) {
    api_service *service = running->context.service;
    api_service_maintain(service);
    running->maintenance =
        (periodic_task){maintain, service, .pause_milliseconds = MAINTENANCE_MILLISECONDS};
    return periodic_task_start(&running->maintenance) || fail_with(why, "cannot start a thread");
}

static bool start_loops(server *running, failure *why) {
    size_t wanted = running->context.options->loops;
    set_connection_limits(&running->context);
    running->context.requests = request_metrics_create();
    running->loops = running->context.requests ? calloc(wanted, sizeof(event_loop *)) : NULL;
    while (running->loop_count < wanted) {
        event_loop *loop = running->loops ? loop_start(&running->context) : NULL;
        if (!loop) {
            return fail_with(why, "cannot start %zu event loops; lower --loops, or raise ulimit -n",
                             wanted);
        }
        running->loops[running->loop_count++] = loop;
    }
    return true;
}

static void announce(const server *running) {
    const server_context *context = &running->context;
    if (!access_needs_tokens(&context->access) && !context->listener.is_loopback) {
        log_write(LOG_WARNING, "no token: anyone who can reach this port may do anything", NULL);
    }
    if (!access_needs_tokens(&context->access) && access_shares_with(&context->access, "*")) {
        log_write(LOG_WARNING, "no token and any origin: every web page may do anything", NULL);
    }
    char url[sizeof context->listener.address + 16];
    snprintf(url, sizeof url, "%s://%s", context->tls.key ? "https" : "http",
             context->listener.address);
    log_field fields[] = {{"url", .text = url},
                          {"version", .text = COL_VERSION},
                          {"data", .text = context->store->place},
                          {0}};
    log_write(LOG_INFO, "listening", fields);
}

static void wait_for_signal(server_context *context, const sigset_t *stop_signals) {
    const struct timespec between_measurements = {.tv_nsec = 100 * 1000 * 1000};
    while (sigtimedwait(stop_signals, NULL, &between_measurements) < 0) {
        api_service_tidy(context->service);
        memory_measure(context->memory);
    }
}

/* From here on, Ctrl-C ends the process at once. */
static void allow_interruption(void) {
    sigset_t interrupt;
    sigemptyset(&interrupt);
    sigaddset(&interrupt, SIGINT);
    signal(SIGINT, SIG_DFL); /* a shell starts its background jobs with it ignored */
    pthread_sigmask(SIG_UNBLOCK, &interrupt, NULL);
}

/*
 * None is destroyed until all have ended: ThreadSanitizer cannot see libuv close a descriptor, and
 * would take another loop's reuse of its number for a race.
 */
static void stop_loops(server *running) {
    size_t count = running->loops ? running->loop_count : 0;
    for (size_t i = 0; i < count; i++) {
        loop_request_stop(running->loops[i]);
    }
    for (size_t i = 0; i < count; i++) {
        loop_join(running->loops[i]);
    }
    for (size_t i = 0; i < count; i++) {
        loop_destroy(running->loops[i]);
    }
    free(running->loops);
    free(running->context.requests);
}

/* The loops go first, since they wait for the workers, which use the service. */
static void stop(server *running) {
    server_context *context = &running->context;
    broadcast_close(running->replay);
    stop_loops(running);
    listener_close(&context->listener);
    workers_stop(context->workers);
    periodic_task_stop(&running->maintenance);
    if (context->store) {
        context->store->close(context->store);
    }
    if (context->service) {
        api_service_destroy(context->service);
    }
    tls_release(&context->tls);
    access_release(&context->access);
}

bool server_run(const server_options *options, const sigset_t *stop_signals, failure *why) {
    server running = {.context = {.options = options, .listener = {.socket = -1}}};
    if (!load_settings(&running, why) || !start_service(&running.context, why) ||
        !open_store(&running.context, why) || !start_maintenance(&running, why) ||
        !start_replay(&running, stop_signals, why) || !start_loops(&running, why)) {
        stop(&running);
        return false;
    }
    announce(&running);
    wait_for_signal(&running.context, stop_signals);
    running.context.stopping = true;
    allow_interruption();
    log_write(LOG_INFO, "stopping", NULL);
    stop(&running);
    log_write(LOG_INFO, "stopped", NULL);
    return true;
}
