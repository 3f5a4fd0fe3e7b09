/* Calls the service in-process, for the tests of api/. */
#ifndef TESTS_UNIT_API_API_SUPPORT_H
#define TESTS_UNIT_API_API_SUPPORT_H

#include "api/api.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdint.h>

#include <cmocka.h>

/* A status that stands for a declined quick call. */
enum { DECLINED = 0, ANSWER_SIZE = 8192 };

typedef struct answer {
    unsigned status;
    char body[ANSWER_SIZE]; /* its beginning */
} answer;

/*
 * `line` is "METHOD /path". In `body`, which may be NULL, ' stands for ". It asserts nothing, so
 * any thread may call it.
 */
answer ask_at(api_pace pace, api_service *service, const char *line, const char *body);
answer ask(api_service *service, const char *line, const char *body);
/* Fails the test unless the reply has this status and holds `fragment`, where ' stands for ". */
void expect_answer(answer got, unsigned status, const char *fragment);

/* `head`, then `count` copies of `item` in which %zu is its index, then `tail`. Free it. */
char *repeated(const char *head, const char *item, size_t count, const char *tail);

/* A cmocka fixture: the state is a service with the default limits. */
int create_service(void **state);
int destroy_service(void **state);
#define SERVICE_TEST(test) cmocka_unit_test_setup_teardown(test, create_service, destroy_service)

#endif
