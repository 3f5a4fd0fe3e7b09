/* What the server itself reads of a request, and the form in which it turns one away. */
#ifndef SERVER_REQUEST_HEAD_H
#define SERVER_REQUEST_HEAD_H

#include <stdbool.h>
#include <stddef.h>

/* A header that was not sent is NULL. Values have no space round them, and lists are joined. */
typedef struct request_head {
    const char *method;            /* HEAD is given as GET */
    const char *target;            /* the path and query as sent */
    size_t path_length;            /* of the target without its query */
    const struct api_route *route; /* or NULL */
    const char *host;              /* from the target, if that is a whole URL */
    const char *origin;
    const char *authorization;
    const char *if_match;
    const char *if_none_match;
    const char *accept;
    const char *content_length;
    const char *content_encoding;
    const char *content_range;
    const char *transfer_encoding;
    const char *expect;
    const char *preflight_method;
    const char *preflight_headers;
    bool is_ambiguous;       /* a proxy might take another host, sender or body from it */
    bool is_malformed;       /* a header, or the target's host, breaks HTTP's grammar */
    bool lacks_memory;       /* so that some header is missing here */
    struct head_text *texts; /* the values that had to be copied */
} request_head;

/* The parts of a problem document. */
typedef struct refusal {
    unsigned status;
    const char *code;
    const char *detail;
} refusal;

/* Takes a target in either of its forms, as a path or as a whole URL. The text must outlive it. */
void head_set_target(request_head *head, const char *target);

/* Keeps a header if it is one of those above. The value must outlive the head. */
void head_add_header(request_head *head, const char *name, const char *value);

/* Called after the last header, with the same target: its host overrules the header's. */
void head_take_target_host(request_head *head, const char *target);

void head_release(request_head *head);

bool head_has_method(const request_head *head, const char *method);
bool head_has_path(const request_head *head, const char *path);
bool head_gets(const request_head *head, const char *path);
bool head_is_preflight(const request_head *head);
/* Whether it has a route, and one that reads a body. */
bool head_takes_body(const request_head *head);

/* Whether Content-Encoding names anything but `identity`. */
bool head_has_coding(const request_head *head);

/* The Content-Length, or 0 without one. */
size_t head_body_size(const request_head *head);

#endif
