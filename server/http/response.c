/* Gives a reply its headers, those for CORS among them, and queues it. */
#include "server/http/response.h"

#include "server/http/download.h"
#include "server/http/stream.h"
#include "server/viewer/viewer.h"

/* A header without a value is left out. */
static bool add(struct MHD_Response *response, const char *name, const char *value) {
    return !value || value[0] == '\0' || MHD_add_response_header(response, name, value) == MHD_YES;
}

/* The second tells nginx to pass each event on at once. */
static bool add_stream_headers(struct MHD_Response *response) {
    return add(response, "Cache-Control", "no-store") && add(response, "X-Accel-Buffering", "no");
}

/* A world's tag outlasts its ticks, so a cache must not take it to mean that nothing changed. */
static bool add_entity_tag(struct MHD_Response *response, const char *tag) {
    return tag[0] == '\0' ||
           (add(response, "ETag", tag) && add(response, "Cache-Control", "no-store"));
}

static bool add_reply_headers(struct MHD_Response *response, const api_reply *reply) {
    char retry_after[16] = "";
    if (reply->retry_after > 0) {
        snprintf(retry_after, sizeof retry_after, "%u", reply->retry_after);
    }
    return add(response, "Content-Type", reply->content_type) &&
           (!(reply->stream || reply->download) || add_stream_headers(response)) &&
           add_entity_tag(response, reply->entity_tag) &&
           add(response, "Accept-Encoding", reply->status == 415 ? "identity" : NULL) &&
           add(response, "Allow", reply->allow) && add(response, "Retry-After", retry_after) &&
           add(response, "WWW-Authenticate",
               reply->status == 401 ? "Bearer realm=\"collided\"" : NULL);
}

static bool add_viewer_headers(struct MHD_Response *response, const request_head *head) {
    return !viewer_serves(head) || (add(response, "Content-Security-Policy", VIEWER_POLICY) &&
                                    add(response, "X-Content-Type-Options", "nosniff") &&
                                    add(response, "Cache-Control", "no-cache"));
}

/* Any header is allowed, since engines and tracing libraries add their own. */
static bool add_preflight_headers(struct MHD_Response *response, const request_head *head) {
    return add(response, "Access-Control-Allow-Methods", "GET, POST, PUT, PATCH, DELETE") &&
           add(response, "Access-Control-Allow-Headers", head->preflight_headers) &&
           add(response, "Access-Control-Max-Age", "7200");
}

static bool add_cors_headers(struct MHD_Response *response, const exchange *current) {
    const request_head *head = &current->head;
    if (current->context->options->cors_origins.count > 0 && !add(response, "Vary", "Origin")) {
        return false;
    }
    if (!access_shares_with(&current->context->access, head->origin)) {
        return true;
    }
    if (!add(response, "Access-Control-Allow-Origin", head->origin)) {
        return false;
    }
    return head_is_preflight(head) ? add_preflight_headers(response, head)
                                   : add(response, "Access-Control-Expose-Headers",
                                         "Allow, ETag, Retry-After, WWW-Authenticate");
}

static struct MHD_Response *whole_response(const api_reply *reply) {
    const char *body = reply->static_body ? reply->static_body : reply->body;
    return MHD_create_response_from_buffer(reply->body_size, (void *)body, MHD_RESPMEM_PERSISTENT);
}

static struct MHD_Response *response_for(exchange *current) {
    if (current->reply.download) {
        return download_response(current);
    }
    return current->reply.stream ? stream_response(current) : whole_response(&current->reply);
}

bool response_send(exchange *current) {
    const api_reply *reply = &current->reply;
    struct MHD_Response *response = response_for(current);
    if (!response) {
        return false;
    }
    /* The daemon ends a stream with an empty chunk even for HEAD, where no reply may follow it. */
    bool is_last = reply->stream || reply->download || current->peer->has_unread_body ||
                   current->peer->slot != SLOT_OWN || current->context->stopping;
    bool is_queued = add_reply_headers(response, reply) && add_cors_headers(response, current) &&
                     add_viewer_headers(response, &current->head) &&
                     add(response, "Connection", is_last ? "close" : NULL) &&
                     MHD_queue_response(current->peer->handle, reply->status, response) == MHD_YES;
    MHD_destroy_response(response);
    return is_queued;
}
