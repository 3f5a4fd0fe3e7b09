/* Gathers a request's headers in one pass, and answers simple questions about them. */
#include "server/request_head.h"

#include "api/routes/table.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

static const struct {
    const char *name;
    size_t offset;
    bool is_list; /* so that it may be repeated */
} HEADERS[] = {
    {"Host", offsetof(request_head, host), false},
    {"Content-Length", offsetof(request_head, content_length), false},
    {"Authorization", offsetof(request_head, authorization), false},
    {"Origin", offsetof(request_head, origin), false},
    {"Transfer-Encoding", offsetof(request_head, transfer_encoding), false},
    {"Expect", offsetof(request_head, expect), true},
    {"Accept", offsetof(request_head, accept), true},
    {"If-None-Match", offsetof(request_head, if_none_match), true},
    {"Access-Control-Request-Method", offsetof(request_head, preflight_method), true},
    {"Access-Control-Request-Headers", offsetof(request_head, preflight_headers), true},
};

void head_add_header(request_head *head, const char *name, const char *value) {
    for (size_t i = 0; i < sizeof HEADERS / sizeof *HEADERS; i++) {
        if (strcasecmp(name, HEADERS[i].name) != 0) {
            continue;
        }
        const char **kept = (const char **)((char *)head + HEADERS[i].offset);
        if (!*kept) {
            *kept = value;
        } else if (!HEADERS[i].is_list && strcmp(*kept, value) != 0) {
            head->is_ambiguous = true;
        }
        return;
    }
}

bool head_has_method(const request_head *head, const char *method) {
    return strcmp(head->method, method) == 0;
}

bool head_has_path(const request_head *head, const char *path) {
    return head->path_length == strlen(path) && memcmp(head->target, path, head->path_length) == 0;
}

bool head_gets(const request_head *head, const char *path) {
    return head_has_path(head, path) && head_has_method(head, "GET");
}

bool head_is_preflight(const request_head *head) {
    return head->origin && head->preflight_method && head_has_method(head, "OPTIONS");
}

bool head_takes_body(const request_head *head) {
    return head->route && head->route->body != TAKES_NOTHING;
}

/* libmicrohttpd has already refused a value that is not a number. */
size_t head_body_size(const request_head *head) {
    return head->content_length ? strtoul(head->content_length, NULL, 10) : 0;
}
