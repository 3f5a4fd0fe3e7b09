/* What all the event loops share. Only the atomic members change once they have started. */
#ifndef SERVER_CONTEXT_H
#define SERVER_CONTEXT_H

#include "api/api.h"
#include "server/access/access.h"
#include "server/listener.h"
#include "server/memory.h"
#include "server/options/options.h"
#include "server/tls.h"
#include "server/workers.h"

/* Connections beyond the limit that are kept just long enough to be told so. */
enum { SPARE_CONNECTIONS = 256 };

/* A count of places, which connections take and give back. */
typedef struct quota {
    size_t limit;
    _Atomic size_t taken;
} quota;

typedef struct server_context {
    const server_options *options;
    listener listener;
    tls_identity tls;
    access_policy access;
    api_service *service;
    workers *workers;
    struct route_metrics *requests;
    memory_budget memory;
    quota connections;
    quota spare_connections;
    _Atomic bool stopping;
    _Atomic size_t open_loops; /* those that are not yet ready to close */
} server_context;

/* The last stage of a stop, in which nothing more is begun. */
static inline bool server_is_closing(const server_context *context) {
    return context->open_loops == 0;
}

#endif
