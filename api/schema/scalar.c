/* The readers of single values, each with its range. */
#include "api/schema/scalar.h"

#include "api/wire/arena.h"
#include "api/wire/long_integer.h"
#include "api/wire/number.h"
#include "api/wire/text.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

bool read_bool(field value, bool *result) {
    if (!json_is_boolean(value.json)) {
        return allow_absence(value, "true or false");
    }
    *result = json_is_true(value.json);
    return true;
}

bool read_number(field value, double *result) {
    if (json_is_number(value.json)) {
        *result = json_number_value(value.json);
        return true;
    }
    const char *digits = long_integer_text(value.json);
    if (!digits) {
        return allow_absence(value, "a number");
    }
    *result = strtod(digits, NULL);
    return true;
}

bool read_coordinate(field value, double *result) {
    if (!read_number(value, result)) {
        return false;
    }
    if (is_given(value) && fabs(*result) > COL_MAX_COORDINATE) {
        return refuse(value, "is %g, which is too large. Keep it within 1e9.", *result);
    }
    return true;
}

bool read_magnitude(field value, double *result) {
    if (!read_coordinate(value, result)) {
        return false;
    }
    if (is_given(value) && *result < 0) {
        return refuse(value, "is %g, which is negative. Give 0 or more.", *result);
    }
    return true;
}

bool read_whole_number(field value, int64_t most, int64_t *result) {
    if (!is_given(value)) {
        return allow_absence(value, "a whole number");
    }
    double number = 0;
    if (!read_number(value, &number)) {
        return false;
    }
    int64_t whole = -1;
    if (json_is_integer(value.json)) {
        whole = json_integer_value(value.json);
    } else if (number == floor(number) && fabs(number) <= (double)MAX_SAFE_INTEGER) {
        whole = (int64_t)number;
    }
    if (whole < 0 || whole > most) {
        return refuse(value, "is %g. Give a whole number from 0 to %" PRId64 ".", number, most);
    }
    *result = whole;
    return true;
}

bool read_text(field value, const char **result) {
    if (!json_is_string(value.json) || long_integer_text(value.json)) {
        return allow_absence(value, "text");
    }
    if (strlen(json_string_value(value.json)) != json_string_length(value.json)) {
        return refuse(value, "holds a NUL character. Leave it out.");
    }
    *result = json_string_value(value.json);
    return true;
}

static bool read_integer_label(field value, const char **result) {
    char *text = arena_allocate(NUMBER_TEXT_SIZE);
    if (!text) {
        return call_out_of_memory(value.call);
    }
    text[format_integer(text, json_integer_value(value.json))] = '\0';
    *result = text;
    return true;
}

bool read_label(field value, const char **result) {
    if (json_is_integer(value.json)) {
        return read_integer_label(value, result);
    }
    if (json_is_real(value.json)) {
        return refuse(value, "has a fraction or an exponent. Give text, or a plain integer.");
    }
    if (!json_is_string(value.json)) {
        return allow_absence(value, "text or an integer");
    }
    const char *digits = long_integer_text(value.json);
    const char *text = digits ? digits : json_string_value(value.json);
    if (!is_valid_label(text, digits ? strlen(digits) : json_string_length(value.json))) {
        return refuse(value, "must be " LABEL_RULE ".");
    }
    *result = text;
    return true;
}

bool read_labels(field value, const char *const **labels, size_t *count) {
    if (!is_given(value)) {
        return allow_absence(value, "an array");
    }
    if (!read_array(value, SIZE_MAX, count)) {
        return false;
    }
    const char **texts = arena_array(*count, sizeof *texts);
    if (!texts) {
        return call_out_of_memory(value.call);
    }
    for (size_t i = 0; i < *count; i++) {
        if (!read_label(item_at(&value, i), &texts[i])) {
            return false;
        }
    }
    *labels = texts;
    return true;
}

/* The core goes through such a list at each change of its body, and counts no work for that. */
bool read_layer_names(field value, col_layer_names *layers) {
    enum { MOST_NAMES = 4 * COL_MAX_LAYERS };
    size_t count = 0;
    layers->listed = layers->listed || is_given(value);
    return read_array(value, MOST_NAMES, &count) &&
           read_labels(value, &layers->names, &layers->count);
}
