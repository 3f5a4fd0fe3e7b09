/* A request's body as it arrives, paid for from its request's account. */
#ifndef SERVER_HTTP_BODY_H
#define SERVER_HTTP_BODY_H

#include "server/sharing/memory.h"

/* A body up to this size is part of a connection's cost, and needs no budget. */
enum { SMALL_BODY_BYTES = 16 * 1024 };

typedef struct request_body {
    memory_account *account;
    size_t limit; /* the declared size, or without one the most that is allowed */
    char *bytes;  /* with a NUL after them */
    size_t size;
    size_t capacity;
} request_body;

typedef enum body_status { BODY_KEPT, BODY_TOO_LARGE, BODY_NO_MEMORY } body_status;

body_status body_append(request_body *body, const char *bytes, size_t size);

/* Leaves it empty. */
void body_release(request_body *body);

#endif
