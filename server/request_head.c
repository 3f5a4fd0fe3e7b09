/* Gathers a request's headers in one pass, and answers simple questions about them. */
#include "server/request_head.h"

#include "api/routes/table.h"
#include "server/authority.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define BLANKS " \t"
#define TOKEN_CHARACTERS                                                                           \
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789!#$%&'*+-.^_`|~"

typedef struct head_text {
    struct head_text *next;
    char text[];
} head_text;

static const struct {
    const char *name;
    size_t offset;
    bool is_list; /* so that it may be repeated */
} HEADERS[] = {
    {"Host", offsetof(request_head, host), false},
    {"Content-Length", offsetof(request_head, content_length), false},
    {"Authorization", offsetof(request_head, authorization), false},
    {"Origin", offsetof(request_head, origin), false},
    {"Transfer-Encoding", offsetof(request_head, transfer_encoding), true},
    {"Content-Encoding", offsetof(request_head, content_encoding), true},
    {"Content-Range", offsetof(request_head, content_range), false},
    {"Expect", offsetof(request_head, expect), true},
    {"Accept", offsetof(request_head, accept), true},
    {"If-Match", offsetof(request_head, if_match), true},
    {"If-None-Match", offsetof(request_head, if_none_match), true},
    {"Access-Control-Request-Method", offsetof(request_head, preflight_method), true},
    {"Access-Control-Request-Headers", offsetof(request_head, preflight_headers), true},
};

/* A copy of `start`, `joint` and the first `length` bytes of `end`. */
static const char *keep_text(request_head *head, const char *start, const char *joint,
                             const char *end, size_t length) {
    size_t size = strlen(start) + strlen(joint) + length + 1;
    head_text *kept = malloc(sizeof *kept + size);
    if (!kept) {
        head->lacks_memory = true;
        return "";
    }
    snprintf(kept->text, size, "%s%s%.*s", start, joint, (int)length, end);
    kept->next = head->texts;
    head->texts = kept;
    return kept->text;
}

/* Frees a copy that a longer one has replaced, or a repeated header would take quadratic memory. */
static void drop_text(request_head *head, const char *text) {
    for (head_text **link = &head->texts; *link; link = &(*link)->next) {
        head_text *found = *link;
        if (found->text == text) {
            *link = found->next;
            free(found);
            return;
        }
    }
}

void head_release(request_head *head) {
    while (head->texts) {
        drop_text(head, head->texts->text);
    }
}

/* NULL unless the target is a whole URL. */
static const char *authority_of_target(const char *target) {
    bool is_url = strncasecmp(target, "http://", strlen("http://")) == 0 ||
                  strncasecmp(target, "https://", strlen("https://")) == 0;
    return is_url ? authority_of_origin(target) : NULL;
}

void head_set_target(request_head *head, const char *target) {
    const char *host = authority_of_target(target);
    const char *path = host ? host + strcspn(host, "/?") : target;
    head->target = host && path[0] != '/' ? keep_text(head, "/", "", path, strlen(path)) : path;
    head->path_length = strcspn(head->target, "?");
}

void head_take_target_host(request_head *head, const char *target) {
    const char *host = authority_of_target(target);
    if (host) {
        authority parsed;
        head->host = keep_text(head, "", "", host, strcspn(host, "/?"));
        head->is_malformed |= !head->lacks_memory && !authority_parse(head->host, &parsed);
    }
}

static size_t trimmed_length(const char *value) {
    size_t length = strlen(value);
    while (length > 0 && strchr(BLANKS, value[length - 1])) {
        length--;
    }
    return length;
}

static void keep_value(request_head *head, const char **kept, bool is_list, const char *value) {
    const char *earlier = *kept;
    size_t length = trimmed_length(value);
    if (!earlier) {
        *kept = value[length] == '\0' ? value : keep_text(head, "", "", value, length);
    } else if (is_list) {
        *kept = keep_text(head, earlier, ", ", value, length);
        drop_text(head, earlier);
    } else if (strlen(earlier) != length || memcmp(earlier, value, length) != 0) {
        head->is_ambiguous = true;
    }
}

static bool is_well_formed(const char *name, const char *value) {
    return name[0] != '\0' && name[strspn(name, TOKEN_CHARACTERS)] == '\0' && !strchr(value, '\r');
}

void head_add_header(request_head *head, const char *name, const char *value) {
    head->is_malformed |= !is_well_formed(name, value);
    for (size_t i = 0; i < sizeof HEADERS / sizeof *HEADERS; i++) {
        if (strcasecmp(name, HEADERS[i].name) == 0) {
            const char **kept = (const char **)((char *)head + HEADERS[i].offset);
            keep_value(head, kept, HEADERS[i].is_list, value);
            return;
        }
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

bool head_has_coding(const request_head *head) {
    const char *rest = head->content_encoding ? head->content_encoding : "";
    while (*(rest += strspn(rest, "," BLANKS)) != '\0') {
        size_t length = strcspn(rest, "," BLANKS);
        if (length != strlen("identity") || strncasecmp(rest, "identity", length) != 0) {
            return true;
        }
        rest += length;
    }
    return false;
}

/* libmicrohttpd has already refused a value that is not a number. */
size_t head_body_size(const request_head *head) {
    return head->content_length ? strtoul(head->content_length, NULL, 10) : 0;
}
