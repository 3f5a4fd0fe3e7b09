/* Sends requests to a service in-process, and aborts on a reply that no request may get. */
#ifndef TESTS_FUZZ_REQUEST_CHECK_H
#define TESTS_FUZZ_REQUEST_CHECK_H

#include "api/api.h"
#include "tests/fuzz/fuzz.h"

#include <jansson.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct checked_reply {
    unsigned status;
    json_t *json; /* the caller's to release; NULL without a JSON body */
} checked_reply;

/* It has the mesh `m`, and no world. */
api_service *open_service(void);
/* Adds the world `w`, in 2D or 3D, which has a body of every kind. */
void furnish(api_service *service, int dimensions);

/* Tries it on the loop and then on a worker, as the server does. */
checked_reply send_request(api_service *service, const api_request *request);
checked_reply send_bytes(api_service *service, const char *method, const char *target,
                         const void *body, size_t size);
/* For a request of the fuzzer's own, which must succeed. The caller releases the reply. */
json_t *send_text(api_service *service, const char *method, const char *target, const char *body);

/* PUT must take back the world `w` as GET gives it, and leave it unchanged. */
void check_round_trip(api_service *service);

static inline void require(bool holds, const char *promise) {
    if (!holds) {
        fprintf(stderr, "broken promise: %s\n", promise);
        abort();
    }
}

#endif
