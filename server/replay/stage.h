/* Makes a recording's calls on a service that is in this process, and has no storage. */
#ifndef SERVER_REPLAY_STAGE_H
#define SERVER_REPLAY_STAGE_H

#include "api/wire/node.h"
#include "api/wire/problem.h"
#include "server/replay/reader.h"

typedef struct stage {
    api_service *service;
    api_limits limits; /* for these calls alone */
    api_refusal_watcher watcher;
    const uint8_t *fates; /* of the moves of a tick that has been rewritten; or NULL */
    api_reply reply;      /* to the latest call, in MessagePack unless it is a problem */
    size_t invalid_count; /* of the moves and shots that it has played */
    size_t first_invalid_line;
    char first_invalid_detail[PROBLEM_DETAIL_SIZE];
} stage;

/*
 * A server took these calls once, so only memory limits them now, and a slow machine gives the same
 * verdicts as a fast one.
 */
api_limits limits_for_replay(const api_limits *given, size_t memory);
/* Only those limits that a world takes from its service, whichever request makes it. */
api_limits with_unbounded_worlds(api_limits limits);

/* With a new service. False without memory; close it either way. */
bool stage_open(stage *self, const api_limits *limits);
void stage_close(stage *self);

/* Returns whether the service took it. */
bool stage_call(stage *self, const recorded_call *call);
/* The same for the reader's latest call. A refusal ends the recording there. */
bool stage_play(stage *self, recording_reader *reader, const recorded_call *call);

/* Invalid moves and shots are no refusals, but a file that is full of them must not look clean. */
void stage_warn_of_invalid(const stage *self, const char *path);

/* Parses the latest reply into the arena, which must be open. NULL without memory. */
const value_node *stage_verdicts(const stage *self);
/* What was wrong with the latest call. */
void stage_describe_problem(const stage *self, char *text, size_t size);

/* Whether a move's verdict has this `reason`. */
bool verdict_has_reason(const value_node *verdict, const char *reason);
/* 0 unless it is a number. */
double number_of(const value_node *node);

#endif
