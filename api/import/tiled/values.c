/* Checks each member's kind and range as it is asked for, so what is never used may be anything. */
#include "api/import/tiled/values.h"

#include "api/import/decimal.h"

#include <math.h>

/* Longer than any number that a program writes. */
enum { LONGEST_NUMBER = 400 };

const char *tiled_text(const json_t *object, const char *key) {
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

bool tiled_text_is(const json_t *object, const char *key, const char *text) {
    return strcmp(tiled_text(object, key), text) == 0;
}

mesh_bytes tiled_bytes_of(const json_t *text) {
    const char *data = json_string_value(text);
    return (mesh_bytes){data ? data : "", json_string_length(text)};
}

bool tiled_as_number(const json_t *value, double *number) {
    if (json_is_number(value)) {
        *number = json_number_value(value);
        return true;
    }
    mesh_bytes text = tiled_bytes_of(value);
    if (text.size > LONGEST_NUMBER) {
        return false;
    }
    const char *start = text.data + strspn(text.data, " ");
    size_t size = strcspn(start, " ");
    const char *rest = start + size + strspn(start + size, " ");
    return size > 0 && *rest == '\0' && mesh_parse_decimal(start, size, number) &&
           isfinite(*number);
}

static bool is_absent(const json_t *value) {
    return !value || json_is_null(value) ||
           (json_is_string(value) && json_string_length(value) == 0);
}

typedef struct number_rule {
    double least, most;
    bool is_whole;
} number_rule;

static double read_number(tiled_reader *reader, const json_t *object, const char *key,
                          number_rule rule, double absent) {
    const json_t *value = json_object_get(object, key);
    double number = 0;
    if (is_absent(value)) {
        return absent;
    }
    if (tiled_as_number(value, &number) && number >= rule.least && number <= rule.most &&
        (!rule.is_whole || number == floor(number))) {
        return number;
    }
    tiled_fail(reader, PROBLEM_INVALID,
               "`%s` is not a %snumber from %.0f to %.0f. Correct it, or save the file again from "
               "Tiled.",
               key, rule.is_whole ? "whole " : "", rule.least, rule.most);
    return absent;
}

double tiled_number(tiled_reader *reader, const json_t *object, const char *key, double absent) {
    number_rule rule = {-COL_MAX_COORDINATE, COL_MAX_COORDINATE, false};
    return read_number(reader, object, key, rule, absent);
}

col_vec tiled_vector(tiled_reader *reader, const json_t *object, const char *x, const char *y) {
    col_vec vector = {.x = tiled_number(reader, object, x, 0)};
    vector.y = tiled_number(reader, object, y, 0);
    return vector;
}

int32_t tiled_integer(tiled_reader *reader, const json_t *object, const char *key) {
    number_rule rule = {-COL_MAX_COORDINATE, COL_MAX_COORDINATE, true};
    return (int32_t)read_number(reader, object, key, rule, 0);
}

uint32_t tiled_id(tiled_reader *reader, const json_t *object, const char *key) {
    return (uint32_t)read_number(reader, object, key, (number_rule){0, UINT32_MAX, true}, 0);
}

json_t *tiled_list(tiled_reader *reader, const json_t *object, const char *key) {
    json_t *list = json_object_get(object, key);
    if (json_is_array(list)) {
        return list;
    }
    if (!is_absent(list)) {
        tiled_fail(reader, PROBLEM_INVALID, "`%s` is not a list." TILED_SAVE_AGAIN, key);
    }
    return NULL;
}
