/*
 * Each long integer is blanked to a 0 of the same width, so lines and columns stay right. After
 * parsing, it is put back as a string with a first byte that no parsed string can have.
 */
#include "api/wire/long_integer.h"

#include "api/wire/arena.h"

#include <ctype.h>
#include <errno.h>
#include <math.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

static const char marker = '\xFF';

typedef struct long_integer {
    size_t ordinal; /* among all the numbers of the document */
    json_t *stand_in;
    struct long_integer *next;
} long_integer;

typedef struct restoration {
    const long_integer *pending;
    size_t numbers_seen;
} restoration;

const char *long_integer_text(const json_t *value) {
    const char *text = json_string_value(value);
    return text && text[0] == marker ? text + 1 : NULL;
}

/* Skips to the next number outside strings, or to the NUL at the end. */
static char *find_number(char *text) {
    bool in_string = false;
    for (; *text; text++) {
        if (in_string && text[0] == '\\' && text[1]) {
            text++;
        } else if (*text == '"') {
            in_string = !in_string;
        } else if (!in_string && (*text == '-' || isdigit((unsigned char)*text))) {
            break;
        }
    }
    return text;
}

static bool is_long_integer(const char *number, size_t size) {
    char *end = NULL;
    errno = 0;
    (void)strtoll(number, &end, 10);
    bool overflows = errno == ERANGE && end == number + size;
    return overflows && number[number[0] == '-'] != '0' && isfinite(strtod(number, NULL));
}

static long_integer *take_out(char *number, size_t size, size_t ordinal) {
    long_integer *taken = arena_allocate(sizeof *taken);
    char *marked = arena_allocate(size + 1);
    if (!taken || !marked) {
        return NULL;
    }
    marked[0] = marker;
    memcpy(marked + 1, number, size);
    *taken = (long_integer){ordinal, json_stringn_nocheck(marked, size + 1), NULL};
    memset(number, ' ', size);
    number[0] = '0';
    return taken;
}

static long_integer *take_all_out(char *text) {
    long_integer *first = NULL;
    long_integer **last = &first;
    size_t ordinal = 0;
    for (text = find_number(text); *text; ordinal++) {
        size_t size = strspn(text, "0123456789+-.eE");
        if (is_long_integer(text, size)) {
            *last = take_out(text, size, ordinal);
            last = *last ? &(*last)->next : last;
        }
        text = find_number(text + size);
    }
    return first;
}

/* Returns what should stand in place of `value`. Objects keep their members in the text's order. */
static json_t *restore(json_t *value, restoration *progress) {
    if (json_is_number(value)) {
        const long_integer *pending = progress->pending;
        if (pending && pending->ordinal == progress->numbers_seen++) {
            progress->pending = pending->next;
            return pending->stand_in;
        }
    }
    for (size_t i = 0; i < json_array_size(value); i++) {
        json_array_set(value, i, restore(json_array_get(value, i), progress));
    }
    for (void *at = json_object_iter(value); at; at = json_object_iter_next(value, at)) {
        json_object_iter_set(value, at, restore(json_object_iter_value(at), progress));
    }
    return value;
}

json_t *load_with_long_integers(const char *text, size_t size, size_t flags, json_error_t *error) {
    char *copy = arena_allocate(size + 1);
    if (!copy) {
        return NULL;
    }
    memcpy(copy, text, size);
    copy[size] = '\0';
    restoration progress = {.pending = take_all_out(copy)};
    json_t *document = arena_load_json(copy, size, flags, error);
    return document ? restore(document, &progress) : NULL;
}
