/* Makes a recording's calls on a service that is in this process, and has no storage. */
#ifndef SERVER_REPLAY_REPLAYER_H
#define SERVER_REPLAY_REPLAYER_H

#include "api/wire/node.h"
#include "api/wire/problem.h"
#include "server/replay/reader.h"

typedef struct replayer {
    api_service *service;
    api_limits limits; /* for these calls alone */
    api_refusal_watcher watcher;
    const uint8_t *fates; /* of the moves of a tick that has been rewritten; or NULL */
    api_reply reply;      /* to the latest call, in MessagePack unless it is a problem */
    size_t invalid_count; /* of the moves and shots that it has played */
    size_t first_invalid_line;
    char first_invalid_detail[PROBLEM_DETAIL_SIZE];
} replayer;

/* With a new service. False without memory; close it either way. */
bool replayer_open(replayer *self, const api_limits *limits);
void replayer_close(replayer *self);

/* Returns whether the service took it. */
bool replayer_call(replayer *self, const recorded_call *call);
/* The same for the reader's latest call. A refusal ends the recording there. */
bool replayer_play(replayer *self, recording_reader *reader, const recorded_call *call);

/* Invalid moves and shots are no refusals, but a file that is full of them must not look clean. */
void replayer_warn_of_invalid(const replayer *self, const char *path);

/* Parses the latest reply into the arena, which must be open. NULL without memory. */
const value_node *replayer_verdicts(const replayer *self);
/* What was wrong with the latest call. */
void replayer_describe_problem(const replayer *self, char *text, size_t size);

#endif
