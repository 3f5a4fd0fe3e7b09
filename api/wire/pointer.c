/* RFC 6901. */
#include "api/wire/pointer.h"

#include <stdio.h>
#include <string.h>

static bool append_step(char *pointer, size_t capacity, const char *key) {
    size_t size = strlen(pointer);
    if (size + 2 * strlen(key) + 2 > capacity) {
        return false;
    }
    pointer[size++] = '/';
    for (; *key; key++) {
        if (*key == '~' || *key == '/') {
            pointer[size++] = '~';
            pointer[size++] = *key == '~' ? '0' : '1';
        } else {
            pointer[size++] = *key;
        }
    }
    pointer[size] = '\0';
    return true;
}

bool pointer_write(const pointer_step *last, char *pointer, size_t capacity) {
    if (!last->parent) {
        pointer[0] = '\0';
        return true;
    }
    char index[sizeof "18446744073709551615"];
    snprintf(index, sizeof index, "%zu", last->index);
    return pointer_write(last->parent, pointer, capacity) &&
           append_step(pointer, capacity, last->key ? last->key : index);
}
