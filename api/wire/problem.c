/* Each problem's status and code, and its document. */
#include "api/wire/problem.h"

#include <stdlib.h>

static const struct {
    unsigned status;
    const char *code;
} kinds[] = {
    [PROBLEM_MALFORMED_JSON] = {400, "malformed_json"},
    [PROBLEM_FORBIDDEN] = {403, "forbidden"},
    [PROBLEM_NOT_FOUND] = {404, "not_found"},
    [PROBLEM_METHOD_NOT_ALLOWED] = {405, "method_not_allowed"},
    [PROBLEM_TICK_CONFLICT] = {409, "tick_conflict"},
    [PROBLEM_WORLD_REPLACED] = {409, "world_replaced"},
    [PROBLEM_MESH_IN_USE] = {409, "mesh_in_use"},
    [PROBLEM_EXISTS] = {412, "exists"},
    [PROBLEM_OTHER_INSTANCE] = {412, "world_replaced"},
    [PROBLEM_TOO_LARGE] = {413, "too_large"},
    [PROBLEM_INVALID] = {422, "invalid"},
    [PROBLEM_OUTSIDE_HISTORY] = {422, "outside_history"},
    [PROBLEM_TOO_COMPLEX] = {422, "too_complex"},
    [PROBLEM_OVERLOADED] = {503, "overloaded"},
    [PROBLEM_STORAGE_FAILED] = {503, "storage_failed"},
    [PROBLEM_NOT_OWNER] = {503, "not_owner"},
};

/* A problem without a `type` has its status's phrase for a title. */
static const char *title_of(unsigned status) {
    static const struct {
        unsigned status;
        const char *phrase;
    } titles[] = {
        {400, "Bad Request"},
        {401, "Unauthorized"},
        {403, "Forbidden"},
        {404, "Not Found"},
        {405, "Method Not Allowed"},
        {408, "Request Timeout"},
        {409, "Conflict"},
        {412, "Precondition Failed"},
        {413, "Content Too Large"},
        {415, "Unsupported Media Type"},
        {422, "Unprocessable Content"},
        {431, "Request Header Fields Too Large"},
        {503, "Service Unavailable"},
    };
    for (size_t i = 0; i < sizeof titles / sizeof *titles; i++) {
        if (titles[i].status == status) {
            return titles[i].phrase;
        }
    }
    return "Error";
}

static void write_common_members(value_writer *out, unsigned status, const char *code,
                                 const char *detail) {
    write_integer(out, "status", status);
    write_text(out, "title", title_of(status));
    write_text(out, "code", code);
    write_text(out, "detail", detail);
}

void write_problem(value_writer *out, const char *key, const api_problem *problem) {
    begin_object(out, key);
    write_common_members(out, kinds[problem->code].status, kinds[problem->code].code,
                         problem->detail);
    if (problem->has_pointer) {
        write_text(out, "pointer", problem->pointer);
    }
    if (problem->line > 0) {
        write_integer(out, "line", problem->line);
        write_integer(out, "column", problem->column);
    }
    if (problem->code == PROBLEM_TICK_CONFLICT) {
        write_integer(out, "tick", problem->tick);
        write_number(out, "time", problem->time);
    }
    end_object(out);
}

static void send_document(api_reply *reply, unsigned status, byte_buffer *out) {
    static const char no_memory[] =
        "{\"status\":503,\"title\":\"Service Unavailable\",\"code\":\"overloaded\","
        "\"detail\":\"The server is out of memory. Send the request again shortly.\"}\n";
    *reply = (api_reply){.status = status, .content_type = "application/problem+json"};
    buffer_append(out, "\n", 1);
    if (out->state == BUFFER_OK) {
        reply->body = out->bytes;
        reply->body_size = out->size;
    } else {
        free(out->bytes);
        reply->status = 503;
        reply->static_body = no_memory;
        reply->body_size = sizeof no_memory - 1;
    }
    reply->retry_after = reply->status == 503 ? 1 : 0;
}

void reply_with_problem(api_reply *reply, const api_problem *problem) {
    byte_buffer document = {.limit = SIZE_MAX};
    value_writer out = json_writer_to(&document);
    write_problem(&out, NULL, problem);
    send_document(reply, kinds[problem->code].status, &document);
}

void api_reply_problem(api_reply *reply, unsigned status, const char *code, const char *detail) {
    byte_buffer document = {.limit = SIZE_MAX};
    value_writer out = json_writer_to(&document);
    begin_object(&out, NULL);
    write_common_members(&out, status, code, detail);
    end_object(&out);
    send_document(reply, status, &document);
}
