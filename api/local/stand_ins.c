/* What the shared code calls, and the server does with a C++ library or with threads. */
#include "api/schema/write_nodes.h"
#include "api/wire/number.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

size_t format_integer(char *text, int64_t value) {
    return (size_t)snprintf(text, NUMBER_TEXT_SIZE, "%" PRId64, value);
}

/* A shape's text is only ever compared here, so a number's bits serve, a letter for each four. */
size_t format_number(char *text, double value) {
    uint64_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    size_t size = 0;
    for (; bits != 0; bits <<= 4) {
        text[size++] = (char)('a' + (bits >> 60));
    }
    text[size] = '0';
    return size + 1;
}

/* A mesh's geometry comes without names. */
void write_piece_names(value_writer *out, const col_piece *piece) {
    (void)out;
    (void)piece;
}
