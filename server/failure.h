/* Why the server cannot start, in words for the person who started it. */
#ifndef SERVER_FAILURE_H
#define SERVER_FAILURE_H

#include <stdbool.h>

typedef struct failure {
    char text[2048];
} failure;

/* Records the reason, and returns false for the caller to pass on. */
__attribute__((format(printf, 2, 3))) bool fail_with(failure *why, const char *format, ...);

#endif
