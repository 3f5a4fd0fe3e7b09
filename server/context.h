/* What all the event loops share. Only the atomic members change once they have started. */
#ifndef SERVER_CONTEXT_H
#define SERVER_CONTEXT_H

#include "api/api.h"
#include "server/access/access.h"
#include "server/listener.h"
#include "server/options/options.h"
#include "server/sharing/memory.h"
#include "server/sharing/slots.h"
#include "server/sharing/workers.h"
#include "server/tls.h"

typedef struct server_context {
    const server_options *options;
    listener listener;
    tls_identity tls;
    access_policy access;
    api_service *service;
    struct store *store;
    workers *workers;
    struct route_metrics *requests;
    memory_budget *memory;
    connection_slots connections;
    size_t spares_per_loop; /* connections beyond the limit, kept until their first request */
    _Atomic bool stopping;
    _Atomic size_t open_loops; /* those that are not yet ready to close */
} server_context;

/* The last stage of a stop, in which nothing more is begun. */
static inline bool server_is_closing(const server_context *context) {
    return context->open_loops == 0;
}

#endif
