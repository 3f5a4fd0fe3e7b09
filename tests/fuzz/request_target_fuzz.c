/*
 * Fuzzes routes, paths and query strings, with each scope of token. The input is "METHOD TARGET",
 * then any If-Match and If-None-Match, each after a bar, and the body after a line break.
 */
#include "tests/fuzz/request_check.h"

#include <stdlib.h>
#include <string.h>

static void send_with_each_scope(api_request request) {
    static const char *const worlds[] = {"w"};
    static const char *const layers[] = {"players"};
    api_service *service = open_service();
    furnish(service, 3);
    for (api_scope scope = SCOPE_QUERY; scope <= SCOPE_ADMIN; scope++) {
        api_grant grant = {scope, {worlds, 1}, {layers, 1}};
        request.grant = scope == SCOPE_ADMIN ? NULL : &grant;
        checked_reply reply = send_request(service, &request);
        require(scope != SCOPE_QUERY || reply.status >= 400 ||
                    strcmp(request.method, "POST") == 0 || strncmp(request.target, "/v1/", 4) != 0,
                "a query token only posts queries");
        json_decref(reply.json);
    }
    api_service_destroy(service);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *text = strndup((const char *)data, size);
    require(text != NULL, "there is memory");
    char *rest = text;
    const char *method = strsep(&rest, " ");
    char *line = strsep(&rest, "\n");
    const char *target = strsep(&line, "|");
    const char *if_match = strsep(&line, "|");
    if (target) {
        send_with_each_scope((api_request){.method = method,
                                           .target = target,
                                           .if_match = if_match,
                                           .if_none_match = line,
                                           .body = rest ? rest : "",
                                           .body_size = rest ? strlen(rest) : 0});
    }
    free(text);
    return 0;
}
