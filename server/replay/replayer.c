/* Each call goes straight to api_handle, and its reply is kept until the next. */
#include "server/replay/replayer.h"

#include "api/wire/arena.h"
#include "api/wire/parse.h"
#include "server/replay/rewriting.h"

#include <stdlib.h>

bool replayer_open(replayer *self, const api_limits *limits) {
    *self = (replayer){api_service_create(limits), .limits = *limits};
    return self->service != NULL;
}

void replayer_close(replayer *self) {
    api_service_destroy(self->service);
    free(self->reply.body);
}

bool replayer_call(replayer *self, const recorded_call *call) {
    api_request request = {.method = call->method,
                           .target = call->target,
                           .accept = "application/msgpack",
                           .body = call->send,
                           .body_size = call->send_size,
                           .limits = &self->limits,
                           .refusal_watcher = self->watcher};
    free(self->reply.body);
    self->reply = (api_reply){0};
    api_handle(self->service, &request, API_PATIENT, &self->reply);
    return self->reply.status < 400;
}

static bool parse_reply(const replayer *self, value_node *root) {
    request_budget budget = budget_without_limits();
    return self->reply.body &&
           parse_document(&budget, self->reply.body, self->reply.body_size, root);
}

void replayer_describe_problem(const replayer *self, char *text, size_t size) {
    arena_mark mark = arena_lift();
    value_node problem;
    const char *detail =
        parse_reply(self, &problem) ? node_text(node_member(&problem, "detail")) : NULL;
    snprintf(text, size, "%s", detail ? detail : "There is too little memory.");
    arena_return(mark);
}

/* A move is named by its place in the file, though stale ones before it have been dropped. */
static void keep_invalid_detail(replayer *self, const char *detail, size_t index) {
    char *kept = self->first_invalid_detail;
    char played[32];
    size_t length = (size_t)snprintf(played, sizeof played, "`moves[%zu]", index);
    if (self->fates && strncmp(detail, played, length) == 0) {
        snprintf(kept, PROBLEM_DETAIL_SIZE, "`moves[%zu]%s", index_as_recorded(self->fates, index),
                 detail + length);
    } else {
        snprintf(kept, PROBLEM_DETAIL_SIZE, "%s", detail);
    }
    replace_control_characters(kept);
}

static void count_invalid(replayer *self, const value_node *verdicts, size_t line) {
    for (size_t i = 0; i < node_length(verdicts); i++) {
        const value_node *error = node_member(node_item(verdicts, i), "error");
        const char *detail = node_text(node_member(error, "detail"));
        if (detail && self->invalid_count++ == 0) {
            self->first_invalid_line = line;
            keep_invalid_detail(self, detail, i);
        }
    }
}

/* Most replies have none, and need not be parsed. */
static void note_invalid(replayer *self, size_t line) {
    const api_reply *reply = &self->reply;
    if (reply->is_repeat || !reply->body ||
        !memmem(reply->body, reply->body_size, "invalid", strlen("invalid"))) {
        return;
    }
    arena_mark mark = arena_lift();
    value_node root;
    if (parse_reply(self, &root)) {
        count_invalid(self, node_member(&root, "moves"), line);
        count_invalid(self, node_member(&root, "shots"), line);
    }
    arena_return(mark);
}

void replayer_warn_of_invalid(const replayer *self, const char *path) {
    if (self->invalid_count > 0) {
        fprintf(stderr,
                "collided: %s has moves or shots that are invalid, %zu in all. The first is at "
                "line %zu: %s\n",
                path, self->invalid_count, self->first_invalid_line, self->first_invalid_detail);
    }
}

/* A game that writes its own file may begin by deleting what an empty server does not have. */
bool replayer_play(replayer *self, recording_reader *reader, const recorded_call *call) {
    if (replayer_call(self, call)) {
        note_invalid(self, reader->lines.number);
        return true;
    }
    if (self->reply.status == 404 && strcmp(call->method, "DELETE") == 0) {
        return true;
    }
    char detail[PROBLEM_DETAIL_SIZE];
    replayer_describe_problem(self, detail, sizeof detail);
    return recording_reader_fail(reader, "%s %.200s is refused. %s", call->method, call->target,
                                 detail);
}

const value_node *replayer_verdicts(const replayer *self) {
    value_node root;
    return parse_reply(self, &root) ? node_member(&root, "moves") : NULL;
}
