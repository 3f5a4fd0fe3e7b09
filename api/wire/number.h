/* Numbers as the shortest text that reads back exactly. */
#ifndef API_WIRE_NUMBER_H
#define API_WIRE_NUMBER_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

enum { NUMBER_TEXT_SIZE = 32 };

/* Both write fewer than NUMBER_TEXT_SIZE bytes, with no NUL, and return how many. */
size_t format_integer(char *text, int64_t value);
/* `value` must be finite. Negative zero is written as 0. */
size_t format_number(char *text, double value);

#ifdef __cplusplus
}
#endif

#endif
