/* The reasons for which the server turns a request away before the service sees it. */
#ifndef SERVER_HTTP_ADMISSION_H
#define SERVER_HTTP_ADMISSION_H

#include "server/http/exchange.h"

typedef enum overload {
    OVERLOAD_CONNECTIONS,
    OVERLOAD_QUEUE,
    OVERLOAD_MEMORY,
    OVERLOAD_STOPPING
} overload;

/* Judges a request by its head, and limits its body. False when it has set a refusal as reply. */
bool admission_check(exchange *current);

/* The same, for a body of this size and the scope that it needs. */
bool admission_check_size(exchange *current, size_t size);

/* Two checks of admission_check, to repeat once the body has come: the head's size, and load. */
bool admission_check_room(exchange *current);
bool admission_check_load(exchange *current);

/* Sets the reply, and lets go of the body. */
void refuse_as_overloaded(exchange *current, overload cause);
/* The same, for a request whose account was refused memory. */
void refuse_for_memory(exchange *current);

#endif
