/* The readers of single values, each with its range. */
#include "api/schema/scalar.h"

#include "api/wire/arena.h"
#include "api/wire/number.h"
#include "api/wire/text.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

bool read_bool(field value, bool *result) {
    if (!(node_is(value.node, NODE_TRUE) || node_is(value.node, NODE_FALSE))) {
        return allow_absence(value, "true or false");
    }
    *result = node_is(value.node, NODE_TRUE);
    return true;
}

bool read_number(field value, double *result) {
    if (node_is(value.node, NODE_REAL)) {
        *result = value.node->real;
        return isfinite(*result) || refuse(value, "is %g. Give a finite number.", *result);
    }
    if (node_is(value.node, NODE_INTEGER)) {
        *result = (double)value.node->integer;
        return true;
    }
    if (!node_is(value.node, NODE_LONG_INTEGER)) {
        return allow_absence(value, "a number");
    }
    *result = strtod(value.node->text, NULL);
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
    if (node_is(value.node, NODE_INTEGER)) {
        whole = value.node->integer;
    } else if (number == floor(number) && fabs(number) <= (double)MAX_SAFE_INTEGER) {
        whole = (int64_t)number;
    }
    if (whole < 0 || whole > most) {
        return refuse(value, "is %g. Give a whole number from 0 to %" PRId64 ".", number, most);
    }
    *result = whole;
    return true;
}

bool unpack_floats(field *list) {
    const value_node *bytes = list->node;
    if (!node_is(bytes, NODE_BYTES)) {
        return true;
    }
    if (bytes->size % sizeof(float) != 0) {
        return refuse(*list, "is a `bin` of %u bytes. Give four for each 32-bit float.",
                      bytes->size);
    }
    uint32_t count = bytes->size / sizeof(float);
    value_node *array = arena_array((size_t)count + 1, sizeof *array);
    if (!array) {
        return budget_out_of_memory(budget_of(*list));
    }
    array[0] = (value_node){NODE_ARRAY, count, .items = array + 1};
    for (size_t i = 0; i < count; i++) {
        array[i + 1] = (value_node){NODE_REAL, .real = node_float_at(bytes, i)};
    }
    list->node = array;
    return true;
}

bool read_text(field value, const char **result) {
    if (!node_is(value.node, NODE_TEXT)) {
        return allow_absence(value, "text");
    }
    if (strlen(node_text(value.node)) != value.node->size) {
        return refuse(value, "holds a NUL character. Leave it out.");
    }
    *result = node_text(value.node);
    return true;
}

static bool read_integer_label(field value, const char **result) {
    char *text = arena_allocate(NUMBER_TEXT_SIZE);
    if (!text) {
        return budget_out_of_memory(budget_of(value));
    }
    text[format_integer(text, value.node->integer)] = '\0';
    *result = text;
    return true;
}

bool read_label(field value, const char **result) {
    if (node_is(value.node, NODE_INTEGER)) {
        return read_integer_label(value, result);
    }
    if (node_is(value.node, NODE_REAL)) {
        return refuse(value, "has a fraction or an exponent. Give text, or a plain integer.");
    }
    if (!node_is(value.node, NODE_TEXT) && !node_is(value.node, NODE_LONG_INTEGER)) {
        return allow_absence(value, "text or an integer");
    }
    const char *text = value.node->text;
    if (!is_valid_label(text, value.node->size)) {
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
        return budget_out_of_memory(budget_of(value));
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
