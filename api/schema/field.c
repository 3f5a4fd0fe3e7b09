/* Walks a request, checks its objects' members, and words the errors that point into it. */
#include "api/schema/field.h"

#include "api/wire/long_integer.h"
#include "api/wire/text.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { SUBJECT_SIZE = 112 };

field root_field(api_call *call) {
    return (field){.call = call, .json = call->document, .needed = true};
}

field needed(const field *object, const char *key) {
    return (field){object->call, json_object_get(object->json, key), object, key, 0, true};
}

field optional(const field *object, const char *key) {
    return (field){object->call, json_object_get(object->json, key), object, key, 0, false};
}

field item_at(const field *array, size_t index) {
    json_t *item = json_array_get(array->json, index);
    return (field){array->call, item, array, NULL, (uint32_t)index, true};
}

/* A pointer that is too long stops at the last ancestor that fits, so it still leads somewhere. */
static bool build_pointer(const field *value, char *pointer) {
    if (!value->parent) {
        return true;
    }
    char index[16];
    snprintf(index, sizeof index, "%u", (unsigned)value->index);
    return build_pointer(value->parent, pointer) &&
           pointer_append(pointer, PROBLEM_POINTER_SIZE, value->key ? value->key : index);
}

/* As a programmer would write it: "radius", or "points[2][0]". */
static void build_subject(const field *value, char *subject) {
    if (value->key) {
        snprintf(subject, SUBJECT_SIZE, "%.64s", value->key);
    } else if (value->parent) {
        build_subject(value->parent, subject);
        size_t used = strlen(subject);
        snprintf(subject + used, SUBJECT_SIZE - used, "[%u]", (unsigned)value->index);
    }
}

static void blame(const field *value, const char *predicate) {
    if (value->parent) {
        char subject[SUBJECT_SIZE] = "";
        build_subject(value, subject);
        call_fail(value->call, PROBLEM_INVALID, "`%s` %s", subject, predicate);
    } else {
        call_fail(value->call, PROBLEM_INVALID, "The request %s", predicate);
    }
    value->call->problem.has_pointer = true;
    build_pointer(value, value->call->problem.pointer);
}

bool refuse(field value, const char *format, ...) {
    char predicate[PROBLEM_DETAIL_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(predicate, sizeof predicate, format, arguments);
    va_end(arguments);
    blame(&value, predicate);
    return false;
}

bool recode(api_call *call, problem_code code) {
    call->problem.code = code;
    return false;
}

static const char *kind_of(const json_t *json) {
    static const char *const kinds[] = {
        [JSON_OBJECT] = "an object", [JSON_ARRAY] = "an array", [JSON_STRING] = "text",
        [JSON_INTEGER] = "a number", [JSON_REAL] = "a number",  [JSON_TRUE] = "true",
        [JSON_FALSE] = "false",      [JSON_NULL] = "null",
    };
    return long_integer_text(json) ? "a number" : kinds[json_typeof(json)];
}

bool allow_absence(field value, const char *wanted) {
    if (!is_given(value) && !value.needed) {
        return true;
    }
    if (!is_named(value)) {
        return refuse(value, "is missing. Give %s.", wanted);
    }
    return refuse(value, "must be %s, not %s.", wanted, kind_of(value.json));
}

bool check_status(field value, col_status status) {
    switch (status) {
    case COL_OK:
    case COL_NO_MEMORY:
    case COL_TOO_COMPLEX:
        return call_check(value.call, status);
    case COL_NOT_FOUND:
        return refuse(value, "names no body of this world at that time. Check the id, or create "
                             "the body first.");
    case COL_NOT_A_MOVER:
        return refuse(value, "needs a body that is a mover. Give the body a `mover`, or set its "
                             "`position` directly.");
    case COL_TOO_MANY_LAYERS:
        refuse(value, "would give the world more than %d layers. Use fewer layer names.",
               COL_MAX_LAYERS);
        return recode(value.call, PROBLEM_TOO_COMPLEX);
    default:
        return refuse(value, "cannot be used: %s.", col_status_text(status));
    }
}

bool is_listed(const char *const *names, const char *name) {
    for (; names && *names; names++) {
        if (**names == *name && strcmp(*names, name) == 0) {
            return true;
        }
    }
    return false;
}

bool check_object(field value) {
    value.needed = true;
    return json_is_object(value.json) || allow_absence(value, "an object");
}

static bool refuse_member(field member, const char *const *names, const char *const *more_names) {
    suggestion hint = {.typed = member.key};
    suggestion_offer_all(&hint, names);
    suggestion_offer_all(&hint, more_names);
    if (strcmp(member.key, "rotation") == 0 && is_listed(more_names, "angle")) {
        return refuse(member, "is for 3D, and this is 2D. Give `angle`, in radians.");
    }
    if (strcmp(member.key, "angle") == 0 && is_listed(more_names, "rotation")) {
        return refuse(member, "is for 2D, and this is 3D. Give `rotation`, as [x, y, z, w].");
    }
    return refuse(member, "is not a member here. Did you mean `%s`? The members are: %s.",
                  hint.nearest, hint.known);
}

bool check_members(field value, const char *const *names, const char *const *more_names) {
    if (!check_object(value)) {
        return false;
    }
    for (void *at = json_object_iter(value.json); at; at = json_object_iter_next(value.json, at)) {
        const char *key = json_object_iter_key(at);
        if (!is_listed(names, key) && !is_listed(more_names, key)) {
            return refuse_member(optional(&value, key), names, more_names);
        }
    }
    return true;
}

bool check_not_both(field first, field second) {
    if (is_given(first) && is_given(second)) {
        return refuse(second, "cannot go with `%s`. Give one or the other.", first.key);
    }
    return true;
}

bool read_array(field value, size_t limit, size_t *count) {
    *count = json_array_size(value.json);
    if (*count > limit) {
        refuse(value, "has %zu items, and the limit is %zu. Send fewer.", *count, limit);
        return recode(value.call, PROBLEM_TOO_COMPLEX);
    }
    return json_is_array(value.json) || allow_absence(value, "an array");
}
