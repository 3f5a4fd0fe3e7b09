/* Reads booleans, numbers and texts. */
#ifndef API_SCHEMA_SCALAR_H
#define API_SCHEMA_SCALAR_H

#include "api/schema/field.h"

/* The largest integer that every JSON client holds exactly. */
#define MAX_SAFE_INTEGER INT64_C(9007199254740991)

bool read_bool(field value, bool *result);

/* Any number; one at most COL_MAX_COORDINATE in size; and one that is also not negative. */
bool read_number(field value, double *result);
bool read_coordinate(field value, double *result);
bool read_magnitude(field value, double *result);
/* From 0 to `most`. */
bool read_whole_number(field value, int64_t most, int64_t *result);

/* For a flat list of coordinates: if it is bytes, makes it the array of floats that they hold. */
bool unpack_floats(field *list);

/* These texts last as long as the arena. */
bool read_text(field value, const char **result);
bool read_label(field value, const char **result);
bool read_labels(field value, const char *const **labels, size_t *count);
/* Sets `listed` if the list is given. */
bool read_layer_names(field value, col_layer_names *layers);

#endif
