/*
 * Reads the members of a file's objects. XML gives every number as text, so both forms are taken.
 * An object may be NULL. A bad member fails the reader, and reads as one that is absent.
 */
#ifndef API_IMPORT_TILED_VALUES_H
#define API_IMPORT_TILED_VALUES_H

#include "api/import/tiled/reader.h"

/* Empty if it is absent. */
const char *tiled_text(const json_t *object, const char *key);
bool tiled_text_is(const json_t *object, const char *key, const char *text);
mesh_bytes tiled_bytes_of(const json_t *text);

/* Whether it is a finite number. It records no failure. */
bool tiled_as_number(const json_t *value, double *number);

/* Within the range of a coordinate. */
double tiled_number(tiled_reader *reader, const json_t *object, const char *key, double absent);
col_vec tiled_vector(tiled_reader *reader, const json_t *object, const char *x, const char *y);
/* The same and whole, or 0 if it is absent. */
int32_t tiled_integer(tiled_reader *reader, const json_t *object, const char *key);
/* Any unsigned number of 32 bits, or 0 if it is absent. */
uint32_t tiled_id(tiled_reader *reader, const json_t *object, const char *key);

/* NULL if it is absent. */
json_t *tiled_list(tiled_reader *reader, const json_t *object, const char *key);

#endif
