/* Errors, as RFC 9457 problem documents. */
#ifndef API_WIRE_PROBLEM_H
#define API_WIRE_PROBLEM_H

#include "api/api.h"
#include "api/wire/writer.h"

typedef enum problem_code {
    PROBLEM_MALFORMED_JSON,
    PROBLEM_FORBIDDEN,
    PROBLEM_NOT_FOUND,
    PROBLEM_METHOD_NOT_ALLOWED,
    PROBLEM_TICK_CONFLICT,
    PROBLEM_WORLD_REPLACED,
    PROBLEM_MESH_IN_USE,
    PROBLEM_EXISTS,
    PROBLEM_OTHER_INSTANCE,
    PROBLEM_TOO_LARGE,
    PROBLEM_INVALID,
    PROBLEM_OUTSIDE_HISTORY,
    PROBLEM_TOO_COMPLEX,
    PROBLEM_OVERLOADED,
    PROBLEM_STORAGE_FAILED,
    PROBLEM_NOT_OWNER
} problem_code;

enum { PROBLEM_DETAIL_SIZE = 640, PROBLEM_POINTER_SIZE = 384 };

typedef struct api_problem {
    problem_code code;
    char detail[PROBLEM_DETAIL_SIZE];
    bool has_pointer; /* an empty pointer is the whole request */
    char pointer[PROBLEM_POINTER_SIZE];
    int line, column; /* of malformed JSON, or 0 */
    int64_t tick;     /* the world's clock, in a tick conflict */
    double time;
} api_problem;

void write_problem(value_writer *out, const char *key, const api_problem *problem);
/* Makes the problem the whole reply. Without memory for that, the reply is a fixed 503. */
void reply_with_problem(api_reply *reply, const api_problem *problem);

#endif
