/* The helpers of api_support.h. */
#include "tests/unit/api/api_support.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* strdup does not go through a wrapped malloc, so this works while allocations are failing. */
static char *with_double_quotes(const char *text) {
    char *copy = strdup(text);
    if (!copy) {
        abort();
    }
    for (char *quote = strchr(copy, '\''); quote; quote = strchr(quote, '\'')) {
        *quote = '"';
    }
    return copy;
}

answer ask_at(api_pace pace, api_service *service, const char *line, const char *body) {
    char method[16];
    size_t method_size = strcspn(line, " ");
    snprintf(method, sizeof method, "%.*s", (int)method_size, line);
    char *json = with_double_quotes(body ? body : "");
    api_request request = {.method = method,
                           .target = line + method_size + 1,
                           .body = json,
                           .body_size = strlen(json)};
    api_reply reply = {0};
    answer got = {.status = DECLINED};
    if (api_handle(service, &request, pace, &reply)) {
        const char *text = reply.static_body ? reply.static_body : reply.body;
        got.status = reply.status;
        snprintf(got.body, sizeof got.body, "%.*s", (int)reply.body_size, text ? text : "");
        free(reply.body);
        api_stream_close(reply.stream);
        api_download_close(reply.download);
    }
    free(json);
    return got;
}

answer ask(api_service *service, const char *line, const char *body) {
    return ask_at(API_PATIENT, service, line, body);
}

void expect_answer(answer got, unsigned status, const char *fragment) {
    char *wanted = with_double_quotes(fragment);
    bool found = strstr(got.body, wanted) != NULL;
    free(wanted);
    if (got.status != status || !found) {
        fail_msg("wanted %u with %s, got %u %s", status, fragment, got.status, got.body);
    }
}

char *repeated(const char *head, const char *item, size_t count, const char *tail) {
    char *text = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&text, &size);
    assert_non_null(stream);
    fputs(head, stream);
    for (size_t i = 0; i < count; i++) {
        fputs(i > 0 ? "," : "", stream);
        fprintf(stream, item, i);
    }
    fputs(tail, stream);
    fclose(stream);
    return text;
}

int create_service(void **state) {
    api_limits limits = api_limits_default();
    *state = api_service_create(&limits);
    return *state ? 0 : -1;
}

int destroy_service(void **state) {
    api_service_destroy(*state);
    return 0;
}
