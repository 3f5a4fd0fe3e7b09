/* Bodies that have been encoded in no order, and some more than once, to be listed by id. */
#ifndef API_HOSTING_BODY_TEXTS_H
#define API_HOSTING_BODY_TEXTS_H

#include "api/wire/writer.h"
#include "collide.h"

/* Start one with body_texts_open. After a failure nothing is added, so check `texts` at the end. */
typedef struct body_texts {
    wire_format format;
    byte_buffer texts;  /* for each, its id and a NUL, and then its document */
    byte_buffer places; /* of those, as an array */
} body_texts;

body_texts body_texts_open(wire_format format, size_t limit);
void body_texts_close(body_texts *self);

/* Notes the body as it is now, or that it is gone. Returns the bytes that this took. */
size_t body_texts_add(body_texts *self, const col_world *core, const char *id);

/* Round a document of the caller's own, which it adds to `texts`. The second returns as above. */
size_t body_texts_begin(body_texts *self, const char *id);
size_t body_texts_end(body_texts *self, size_t start);

/* Writes the latest document of each body that is left, sorted. It needs no world. */
void body_texts_write(body_texts *self, value_writer *out, const char *key);

#endif
