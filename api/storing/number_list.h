/* A stored list of numbers. If 32-bit floats hold them all to the bit, it takes half the room. */
#ifndef API_STORING_NUMBER_LIST_H
#define API_STORING_NUMBER_LIST_H

#include "api/storing/bytes.h"

/* It points into the bytes that it was taken from. */
typedef struct number_list {
    size_t count;
    size_t width; /* in bytes */
    const char *bytes;
} number_list;

void put_number_list(byte_buffer *out, const double *numbers, size_t count);
/* Returns whether it makes sense. */
bool take_number_list(byte_reader *in, number_list *list);
void number_list_copy(const number_list *list, double *numbers);

#endif
