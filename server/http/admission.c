/* Checks, in order, a request's framing, its access, the server's load and the body's size. */
#include "server/http/admission.h"

#include "api/routes/table.h"
#include "server/http/connection_limit.h"
#include "server/http/head_reader.h"
#include "server/log.h"

static const refusal AMBIGUOUS_HEAD = {
    400, "malformed_request",
    "The request can be read in two ways. Send Host, Origin, Authorization and Content-Length at "
    "most once each, and give the body either a Content-Length or 'Transfer-Encoding: chunked'."};

static const refusal MALFORMED_HEAD = {
    400, "malformed_request",
    "The request's head is not sound HTTP. Send each header on one line, with no space before its "
    "colon, and no user name in the URL."};
static const refusal LONG_HEAD = {
    431, "too_large",
    "The request's URL, headers and trailers are too long or too many. Keep them within 24 KiB "
    "in all, and less if they hold cookies or more than 30 fields."};
static const refusal PARTIAL_PUT = {
    400, "malformed_request",
    "A PUT cannot be sent in parts. Send the whole body, with no Content-Range."};
static const refusal CODED_BODY = {
    415, "unsupported_encoding",
    "The server does not unpack bodies. Send this one uncompressed, with no Content-Encoding."};

static const refusal TOO_MUCH_MEMORY = {
    413, "too_large",
    "The request needs more memory than --max-memory leaves for it. Split it into smaller ones, "
    "delete worlds or meshes, or raise the limit."};

static const struct {
    const char *flag; /* the limit that was reached, if any */
    const char *detail;
} OVERLOADS[] = {
    [OVERLOAD_CONNECTIONS] = {"--max-connections",
                              "The server has all the connections that --max-connections allows. "
                              "Send the request again shortly, and reuse connections."},
    [OVERLOAD_QUEUE] = {"--max-queue",
                        "As many requests like this are waiting as --max-queue allows. Send "
                        "this one again shortly, and fewer at a time."},
    [OVERLOAD_MEMORY] = {"--max-memory",
                         "This request does not fit in its share of --max-memory. Send it again "
                         "shortly; if that fails, delete worlds or meshes, or raise the limit."},
    [OVERLOAD_STOPPING] = {NULL, "The server is stopping. Send the request again, to another "
                                 "server or to this one when it is back."},
};

static void refuse(exchange *current, const refusal *reason) {
    body_release(&current->body);
    api_reply_problem(&current->reply, reason->status, reason->code, reason->detail);
}

bool admission_check_size(exchange *current, size_t size) {
    api_request request = exchange_request(current);
    request.body_size = size;
    if (api_admits(current->context->service, &request, &current->reply)) {
        return true;
    }
    body_release(&current->body);
    return false;
}

void refuse_as_overloaded(exchange *current, overload cause) {
    static log_gate gates[sizeof OVERLOADS / sizeof *OVERLOADS];
    if (OVERLOADS[cause].flag && log_gate_opens(&gates[cause])) {
        log_write(LOG_WARNING, "overloaded",
                  (log_field[]){{"limit", .text = OVERLOADS[cause].flag}, {0}});
    }
    refuse(current, &(refusal){503, "overloaded", OVERLOADS[cause].detail});
}

/* A request that needs over half of the cap can never succeed, so it gets 413 and not 503. */
void refuse_for_memory(exchange *current) {
    if (current->memory.refused_at > current->context->memory->cap / 2) {
        refuse(current, &TOO_MUCH_MEMORY);
    } else {
        refuse_as_overloaded(current, OVERLOAD_MEMORY);
    }
}

static bool passes(exchange *current, const refusal *reason) {
    if (reason) {
        refuse(current, reason);
    }
    return !reason;
}

bool admission_check_room(exchange *current) {
    return passes(current,
                  head_leaves_room(&current->head, current->peer->handle) ? NULL : &LONG_HEAD);
}

/* A proxy in front might read such a request differently, and take its body for another. */
static const refusal *check_framing(const request_head *head) {
    if (head->is_malformed) {
        return &MALFORMED_HEAD;
    }
    return head->is_ambiguous ? &AMBIGUOUS_HEAD : NULL;
}

/* Either would have the body taken for something that it is not. */
static const refusal *check_content(const request_head *head) {
    if (!head_takes_body(head)) {
        return NULL;
    }
    if (head->content_range && head_has_method(head, "PUT")) {
        return &PARTIAL_PUT;
    }
    return head_has_coding(head) ? &CODED_BODY : NULL;
}

static bool check_head(exchange *current) {
    const request_head *head = &current->head;
    if (head->lacks_memory) {
        refuse_as_overloaded(current, OVERLOAD_MEMORY);
        return false;
    }
    return passes(current, check_framing(head)) && admission_check_room(current) &&
           passes(current, access_check(&current->context->access, head, &current->peer->who)) &&
           passes(current, check_content(head));
}

/* Probes always get their own answer: a busy server must not be taken for a dead one. */
bool admission_check_load(exchange *current) {
    bool is_closing = server_is_closing(current->context);
    if ((!is_closing && current->peer->slot == SLOT_OWN) || head_gets(&current->head, "/healthz") ||
        head_gets(&current->head, "/readyz")) {
        return true;
    }
    refuse_as_overloaded(current, is_closing ? OVERLOAD_STOPPING : OVERLOAD_CONNECTIONS);
    return false;
}

static void find_party(exchange *current) {
    const scoped_token *token = current->peer->who.token;
    current->memory.who = party_of(current->head.route, current->head.target,
                                   token ? &token->grant : NULL, token ? token->text : NULL);
    connection_limit_assign(current->peer, current->memory.who);
}

static bool check_body(exchange *current) {
    const request_head *head = &current->head;
    size_t declared = head_body_size(head);
    if (declared == 0 && !head->transfer_encoding) {
        return true;
    }
    if (!admission_check_size(current, declared)) {
        return false;
    }
    bool needs_room = head_takes_body(head) && declared > SMALL_BODY_BYTES;
    if (needs_room && !memory_allows(&current->memory, declared)) {
        refuse_for_memory(current);
        return false;
    }
    api_request request = exchange_request(current);
    current->body.limit =
        head->transfer_encoding ? api_body_limit(current->context->service, &request) : declared;
    return true;
}

bool admission_check(exchange *current) {
    if (!check_head(current)) {
        return false;
    }
    find_party(current);
    return admission_check_load(current) && check_body(current);
}
