/*
 * A place in a request, which knows its way back to the root so that an error can point at it.
 * Each `read_` function leaves its result alone when an optional field is absent or null.
 */
#ifndef API_SCHEMA_FIELD_H
#define API_SCHEMA_FIELD_H

#include "api/schema/reader.h"
#include "api/wire/node.h"
#include "api/wire/pointer.h"
#include "api/wire/text.h"

typedef struct field {
    schema_reader *reader;
    const value_node *node; /* NULL if absent */
    pointer_step step;
    /* True or false. A field is copied in words, and such a copy would wait for a bool's store. */
    size_t needed;
} field;

static inline field root_field(schema_reader *reader, const value_node *document) {
    return (field){.reader = reader, .node = document, .needed = true};
}

static inline field needed(const field *object, const char *key) {
    return (field){object->reader, node_member(object->node, key), {&object->step, key, 0}, true};
}

static inline field optional(const field *object, const char *key) {
    return (field){object->reader, node_member(object->node, key), {&object->step, key, 0}, false};
}

static inline field item_at(const field *array, size_t index) {
    return (field){array->reader, node_item(array->node, index), {&array->step, NULL, index}, true};
}

/* `index` is less than the object's count of members. */
static inline field member_at(const field *object, size_t index) {
    pointer_step step = {&object->step, node_key_at(object->node, index), 0};
    return (field){object->reader, node_member_at(object->node, index), step, false};
}

static inline request_budget *budget_of(field value) {
    return value.reader->budget;
}

/* Named: in the request, if only as null. Given: there, and not null. */
static inline bool is_named(field value) {
    return value.node != NULL;
}

static inline bool is_given(field value) {
    return value.node && !node_is(value.node, NODE_NULL);
}

/* Both return false. The text goes on from the field's name: "must be a number." */
bool refuse(field value, const char *format, ...) __attribute__((format(printf, 2, 3)));
/* Gives the last refusal another code than `invalid`. */
bool recode(request_budget *budget, problem_code code);

/* For a field that is not what is `wanted`: true only if it is optional and not given. */
bool allow_absence(field value, const char *wanted);
/* Records a core status, and blames this field for it where that makes sense. */
bool check_status(field value, col_status status);

bool check_object(field value);
/* An object with no member but those of the two lists. */
bool check_members(field value, const char *const *names, const char *const *more_names);
/* The list of names by which this object may give its turn. */
const char *const *turn_members(field value);
/* Refuses `second` if both are given. */
bool check_not_both(field first, field second);

/* The count is 0 for an optional array that is not given. More than `limit` is too complex. */
bool read_array(field value, size_t limit, size_t *count);
/* The same checks, for an array whose items are read apart from it. */
bool check_array(field value, size_t limit, size_t count);

#endif
