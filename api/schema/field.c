/* Walks a request, checks its objects' members, and words the errors that point into it. */
#include "api/schema/field.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { SUBJECT_SIZE = 112 };

/* As a programmer would write it: "radius", or "points[2][0]". */
static void build_subject(const pointer_step *value, char *subject) {
    if (value->key) {
        snprintf(subject, SUBJECT_SIZE, "%.64s", value->key);
    } else if (value->parent) {
        build_subject(value->parent, subject);
        size_t used = strlen(subject);
        snprintf(subject + used, SUBJECT_SIZE - used, "[%zu]", value->index);
    }
}

static void blame(const field *value, const char *predicate) {
    request_budget *budget = budget_of(*value);
    if (value->step.parent) {
        char subject[SUBJECT_SIZE] = "";
        build_subject(&value->step, subject);
        budget_fail(budget, PROBLEM_INVALID, "`%s` %s", subject, predicate);
    } else {
        budget_fail(budget, PROBLEM_INVALID, "The request %s", predicate);
    }
    budget->problem.has_pointer = true;
    pointer_write(&value->step, budget->problem.pointer, sizeof budget->problem.pointer);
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

bool recode(request_budget *budget, problem_code code) {
    budget->problem.code = code;
    return false;
}

static const char *kind_of(const value_node *node) {
    static const char *const kinds[] = {
        [NODE_NULL] = "null",        [NODE_FALSE] = "false",           [NODE_TRUE] = "true",
        [NODE_INTEGER] = "a number", [NODE_LONG_INTEGER] = "a number", [NODE_REAL] = "a number",
        [NODE_TEXT] = "text",        [NODE_BYTES] = "a `bin`",         [NODE_ARRAY] = "an array",
        [NODE_OBJECT] = "an object",
    };
    return kinds[node->kind];
}

bool allow_absence(field value, const char *wanted) {
    if (!is_given(value) && !value.needed) {
        return true;
    }
    if (!is_named(value)) {
        return refuse(value, "is missing. Give %s.", wanted);
    }
    return refuse(value, "must be %s, not %s.", wanted, kind_of(value.node));
}

bool check_status(field value, col_status status) {
    switch (status) {
    case COL_OK:
    case COL_NO_MEMORY:
    case COL_TOO_COMPLEX:
        return budget_check(budget_of(value), status);
    case COL_NOT_FOUND:
        return refuse(value, "names no body of this world at that time. Check the id, or create "
                             "the body first.");
    case COL_NOT_A_MOVER:
        return refuse(value, "needs a body that is a mover. Give the body a `mover`, or set its "
                             "`position` directly.");
    case COL_TOO_MANY_LAYERS:
        refuse(value, "would give the world more than %d layers. Use fewer layer names.",
               COL_MAX_LAYERS);
        return recode(budget_of(value), PROBLEM_TOO_COMPLEX);
    default:
        return refuse(value, "cannot be used: %s.", col_status_text(status));
    }
}

bool check_object(field value) {
    value.needed = true;
    return node_is(value.node, NODE_OBJECT) || allow_absence(value, "an object");
}

static bool refuse_member(field member, const char *const *names, const char *const *more_names) {
    suggestion hint = {.typed = member.step.key};
    suggestion_offer_all(&hint, names);
    suggestion_offer_all(&hint, more_names);
    if (strcmp(member.step.key, "rotation") == 0 && is_listed(more_names, "angle")) {
        return refuse(member, "is for 3D, and this is 2D. Give `angle`, in radians.");
    }
    if (strcmp(member.step.key, "angle") == 0 && is_listed(more_names, "rotation")) {
        return refuse(member, "is for 2D, and this is 3D. Give `rotation`, as [x, y, z, w].");
    }
    return refuse(member, "is not a member here.%s The members are: %s.", hint.question,
                  hint.known);
}

bool check_members(field value, const char *const *names, const char *const *more_names) {
    if (!check_object(value)) {
        return false;
    }
    for (size_t i = 0; i < node_member_count(value.node); i++) {
        const char *key = node_key_at(value.node, i);
        if (!is_listed(names, key) && !is_listed(more_names, key)) {
            return refuse_member(optional(&value, key), names, more_names);
        }
    }
    return true;
}

const char *const *turn_members(field value) {
    static const char *const own[2][2] = {{"rotation"}, {"angle"}};
    static const char *const both[] = {"rotation", "angle", NULL};
    bool flat = value.reader->dimensions == 2;
    /* A generated client has one type for both dimensions, and sends what is unset as null. */
    return node_is(node_member(value.node, own[!flat][0]), NODE_NULL) ? both : own[flat];
}

bool check_not_both(field first, field second) {
    if (is_given(first) && is_given(second)) {
        return refuse(second, "cannot go with `%s`. Give one or the other.", first.step.key);
    }
    return true;
}

bool check_array(field value, size_t limit, size_t count) {
    if (count > limit) {
        refuse(value, "has %zu items, and the limit is %zu. Send fewer.", count, limit);
        return recode(budget_of(value), PROBLEM_TOO_COMPLEX);
    }
    return node_is(value.node, NODE_ARRAY) || allow_absence(value, "an array");
}

bool read_array(field value, size_t limit, size_t *count) {
    *count = node_length(value.node);
    return check_array(value, limit, *count);
}
