/* No socket is involved: a call is a call of api_handle. */
#include "server/replay/stage.h"

#include "api/wire/arena.h"
#include "api/wire/parse.h"
#include "server/replay/watching.h"

#include <stdlib.h>

enum { MOST_OF_ANYTHING = 1000000000, DEEPEST_JSON = 256, LONGEST_WORK_SECONDS = 3600 };

static size_t at_least(size_t value, size_t least) {
    return value > least ? value : least;
}

api_limits with_unbounded_worlds(api_limits limits) {
    limits.world_history = at_least(limits.world_history, MOST_OF_ANYTHING);
    limits.world_pairs = at_least(limits.world_pairs, MOST_OF_ANYTHING);
    return limits;
}

api_limits limits_for_replay(const api_limits *given, size_t memory) {
    api_limits limits = with_unbounded_worlds(*given);
    limits.json_bytes = memory / 4;
    limits.world_bytes = memory / 4;
    limits.mesh_bytes = memory / 4;
    limits.request_memory = memory / 2;
    limits.json_depth = at_least(limits.json_depth, DEEPEST_JSON);
    limits.mesh_triangles = MOST_OF_ANYTHING;
    limits.batch_items = MOST_OF_ANYTHING;
    limits.hull_points = MOST_OF_ANYTHING;
    limits.world_bodies = MOST_OF_ANYTHING;
    limits.work_seconds = LONGEST_WORK_SECONDS;
    limits.recording_bytes = 0;
    return limits;
}

bool stage_open(stage *self, const api_limits *limits) {
    *self = (stage){api_service_create(limits), .limits = *limits};
    return self->service != NULL;
}

void stage_close(stage *self) {
    api_service_destroy(self->service);
    free(self->reply.body);
}

bool stage_call(stage *self, const recorded_call *call) {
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

static bool parse_reply(const stage *self, value_node *root) {
    request_budget budget = budget_without_limits();
    return self->reply.body &&
           parse_document(&budget, self->reply.body, self->reply.body_size, root);
}

void stage_describe_problem(const stage *self, char *text, size_t size) {
    arena_mark mark = arena_lift();
    value_node problem;
    const char *detail =
        parse_reply(self, &problem) ? node_text(node_member(&problem, "detail")) : NULL;
    snprintf(text, size, "%s", detail ? detail : "There is too little memory.");
    arena_return(mark);
}

/* A move is named by its place in the file, though stale ones before it have been dropped. */
static void keep_invalid_detail(stage *self, const char *detail, size_t index) {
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

static void count_invalid(stage *self, const value_node *verdicts, size_t line) {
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
static void note_invalid(stage *self, size_t line) {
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

void stage_warn_of_invalid(const stage *self, const char *path) {
    if (self->invalid_count > 0) {
        fprintf(stderr,
                "collided: %s has moves or shots that are invalid, %zu in all. The first is at "
                "line %zu: %s\n",
                path, self->invalid_count, self->first_invalid_line, self->first_invalid_detail);
    }
}

/* A game that writes its own file may begin by deleting what an empty server does not have. */
bool stage_play(stage *self, recording_reader *reader, const recorded_call *call) {
    if (stage_call(self, call)) {
        note_invalid(self, reader->lines.number);
        return true;
    }
    if (self->reply.status == 404 && strcmp(call->method, "DELETE") == 0) {
        return true;
    }
    char detail[PROBLEM_DETAIL_SIZE];
    stage_describe_problem(self, detail, sizeof detail);
    return recording_reader_fail(reader, "%s %.200s is refused. %s", call->method, call->target,
                                 detail);
}

const value_node *stage_verdicts(const stage *self) {
    value_node root;
    return parse_reply(self, &root) ? node_member(&root, "moves") : NULL;
}

bool verdict_has_reason(const value_node *verdict, const char *reason) {
    const char *given = node_text(node_member(verdict, "reason"));
    return given && strcmp(given, reason) == 0;
}

double number_of(const value_node *node) {
    if (node_is(node, NODE_INTEGER)) {
        return (double)node->integer;
    }
    return node_is(node, NODE_REAL) ? node->real : 0;
}
