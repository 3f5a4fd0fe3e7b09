/*
 * A place in a request, which knows its way back to the root so that an error can point at it.
 * Each `read_` function leaves its result alone when an optional field is absent or null.
 */
#ifndef API_SCHEMA_FIELD_H
#define API_SCHEMA_FIELD_H

#include "api/routes/call.h"

typedef struct field {
    api_call *call;
    json_t *json; /* NULL if absent */
    const struct field *parent;
    const char *key; /* NULL for the root, and for an item of an array */
    uint32_t index;
    bool needed;
} field;

field root_field(api_call *call);
field needed(const field *object, const char *key);
field optional(const field *object, const char *key);
field item_at(const field *array, size_t index);

/* Named: in the request, if only as null. Given: there, and not null. */
static inline bool is_named(field value) {
    return value.json != NULL;
}

static inline bool is_given(field value) {
    return value.json && !json_is_null(value.json);
}

/* Both return false. The text goes on from the field's name: "must be a number." */
bool refuse(field value, const char *format, ...) __attribute__((format(printf, 2, 3)));
/* Gives the last refusal another code than `invalid`. */
bool recode(api_call *call, problem_code code);

/* For a field that is not what is `wanted`: true only if it is optional and not given. */
bool allow_absence(field value, const char *wanted);
/* Records a core status, and blames this field for it where that makes sense. */
bool check_status(field value, col_status status);

/* Whether a list that ends with NULL, or is NULL, holds `name`. */
bool is_listed(const char *const *names, const char *name);
bool check_object(field value);
/* An object with no member but those of the two lists. */
bool check_members(field value, const char *const *names, const char *const *more_names);
/* Refuses `second` if both are given. */
bool check_not_both(field first, field second);

/* The count is 0 for an optional array that is not given. More than `limit` is too complex. */
bool read_array(field value, size_t limit, size_t *count);

#endif
