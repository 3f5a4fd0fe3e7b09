/*
 * Takes a request through its steps: admission by its head, its body, an answer on the loop or on
 * a worker, and the reply.
 */
#include "server/http/exchange.h"

#include "api/routes/table.h"
#include "server/http/admission.h"
#include "server/http/dispatch.h"
#include "server/http/head_reader.h"
#include "server/http/response.h"
#include "server/log.h"
#include "server/metrics.h"

#include <stdlib.h>
#include <string.h>

exchange *exchange_begin(connection *peer, const char *target) {
    size_t size = strlen(target) + 1;
    exchange *current = malloc(sizeof *current + size);
    if (!current) {
        return NULL;
    }
    server_context *context = peer->loop->context;
    *current = (exchange){.peer = peer,
                          .context = context,
                          .body = {.account = &current->memory},
                          .memory = {.budget = context->memory},
                          .started = uv_hrtime()};
    memcpy(current->target, target, size);
    head_set_target(&current->head, current->target);
    peer->is_late = context->stopping;
    peer->sender_scope = SCOPE_NONE;
    connection_enter(peer, PHASE_RECEIVING);
    return current;
}

api_request exchange_request(const exchange *current) {
    const scoped_token *token = current->peer->who.token;
    return (api_request){.method = current->head.method,
                         .target = current->head.target,
                         .if_match = current->head.if_match,
                         .if_none_match = current->head.if_none_match,
                         .accept = current->head.accept,
                         .body = current->body.bytes ? current->body.bytes : "",
                         .body_size = current->body.size,
                         .grant = token ? &token->grant : NULL};
}

/* Leaves out the query, where a mistaken client might have put a token. */
static void log_request(const exchange *current, double seconds) {
    char path[512];
    char address[64];
    snprintf(path, sizeof path, "%.*s", (int)current->head.path_length, current->head.target);
    connection_address(current->peer, address, sizeof address);
    log_field fields[] = {{"method", .text = current->head.method},
                          {"path", .text = path},
                          {"status", .number = current->reply.status},
                          {"seconds", .number = seconds},
                          {"client", .text = address},
                          {0}};
    log_write(LOG_DEBUG, "request", fields);
}

void exchange_keep_only_reply(exchange *current) {
    const api_reply *reply = &current->reply;
    body_release(&current->body);
    bool is_large = reply->body && reply->body_size > SMALL_BODY_BYTES;
    memory_hold(&current->memory, is_large ? reply->body_size : 0);
}

static bool send_reply(exchange *current) {
    double seconds = (double)(uv_hrtime() - current->started) / 1e9;
    metrics_count_request(current->context, &current->head, current->reply.status, seconds);
    if (log_enabled(LOG_DEBUG)) {
        log_request(current, seconds);
    }
    exchange_keep_only_reply(current);
    connection_enter(current->peer, PHASE_SENDING);
    return response_send(current);
}

/* Replying before the body has come costs the connection, so a small one is waited for. */
static bool body_is_worth_skipping(const request_head *head) {
    return head->is_ambiguous || head->is_malformed || head->lacks_memory || head->expect ||
           head->transfer_encoding || head_body_size(head) > SMALL_BODY_BYTES;
}

/* A route that needs no token tells nothing of its sender. */
static api_scope scope_of_sender(const exchange *current) {
    const api_route *route = current->head.route;
    const scoped_token *token = current->peer->who.token;
    if (!route || route->needs == SCOPE_NONE) {
        return SCOPE_NONE;
    }
    return token ? token->grant.scope : SCOPE_ADMIN;
}

static bool receive_head(exchange *current, const char *method) {
    request_head *head = &current->head;
    head->method = strcmp(method, "HEAD") == 0 ? "GET" : method;
    head->route = find_route(method, head->target);
    head_read(head, current->peer->handle);
    head_take_target_host(head, current->target);
    if (admission_check(current)) {
        current->peer->sender_scope = scope_of_sender(current);
        return true;
    }
    if (!body_is_worth_skipping(head)) {
        return true;
    }
    current->peer->has_unread_body = true;
    return send_reply(current);
}

/*
 * No reply can be sent in the middle of a body, so after a refusal the rest is thrown away. So is a
 * body that nothing reads: anyone could otherwise fill memory by a route that needs no token.
 */
static void receive_piece(exchange *current, const char *data, size_t size) {
    if (current->reply.status != 0 || !head_takes_body(&current->head)) {
        return;
    }
    body_status status = body_append(&current->body, data, size);
    if (status == BODY_TOO_LARGE) {
        admission_check_size(current, current->body.size + size);
    } else if (status == BODY_NO_MEMORY) {
        refuse_for_memory(current);
    }
}

static bool is_still_admitted(exchange *current) {
    return admission_check_load(current) &&
           (!current->head.transfer_encoding || admission_check_room(current));
}

bool exchange_advance(exchange *current, const char *method, const char *data, size_t size) {
    if (!current->head.method) {
        return receive_head(current, method);
    }
    if (size > 0) {
        receive_piece(current, data, size);
        return true;
    }
    if (current->reply.status == 0 && is_still_admitted(current) && !dispatch(current)) {
        return true;
    }
    return send_reply(current);
}

void exchange_end(exchange *current) {
    connection_enter(current->peer, PHASE_IDLE);
    body_release(&current->body);
    memory_hold(&current->memory, 0);
    current->peer->streamer = NULL;
    api_stream_close(current->reply.stream);
    api_download_close(current->reply.download);
    free(current->reply.body);
    head_release(&current->head);
    free(current);
}
