/* What the server itself reads of a request, and the form in which it turns one away. */
#ifndef SERVER_REQUEST_HEAD_H
#define SERVER_REQUEST_HEAD_H

#include <stdbool.h>
#include <stddef.h>

/* A header that was not sent is NULL. */
typedef struct request_head {
    const char *method;            /* HEAD is given as GET */
    const char *target;            /* as sent */
    size_t path_length;            /* of the target without its query */
    const struct api_route *route; /* or NULL */
    const char *host;
    const char *origin;
    const char *authorization;
    const char *if_none_match;
    const char *accept;
    const char *content_length;
    const char *transfer_encoding;
    const char *expect;
    const char *preflight_method;
    const char *preflight_headers;
    bool is_ambiguous; /* it repeats, with another value, a header that decides something */
} request_head;

/* The parts of a problem document. */
typedef struct refusal {
    unsigned status;
    const char *code;
    const char *detail;
} refusal;

/* Keeps a header if it is one of those above. */
void head_add_header(request_head *head, const char *name, const char *value);

bool head_has_method(const request_head *head, const char *method);
bool head_has_path(const request_head *head, const char *path);
bool head_gets(const request_head *head, const char *path);
bool head_is_preflight(const request_head *head);
/* Whether it has a route, and one that reads a body. */
bool head_takes_body(const request_head *head);

/* The Content-Length, or 0 without one. */
size_t head_body_size(const request_head *head);

#endif
