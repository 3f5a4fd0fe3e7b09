/* Writes a value that was parsed or encoded earlier, in whichever format its writer has. */
#ifndef API_WIRE_CONVERT_H
#define API_WIRE_CONVERT_H

#include "api/wire/node.h"
#include "api/wire/writer.h"

/* JSON does not tell a count from a length that happens to be whole, but MessagePack does. */
typedef enum number_style {
    NUMBERS_AS_GIVEN, /* for a user's own data: 1 and 1.0 stay apart */
    NUMBERS_BY_KEY    /* for the service's: each is a float, unless its key is that of a count */
} number_style;

/* `node` holds no bytes, and no number that is not finite. */
void write_node(value_writer *out, const char *key, const value_node *node, number_style style);

/* A value that the service has encoded itself, in `format`. */
void write_encoded(value_writer *out, const char *key, wire_format format, const char *bytes,
                   size_t size, number_style style);

#endif
