/* Filters and probes, and the errors that the core finds in them. */
#include "api/routes/filter.h"

#include "api/routes/asker.h"
#include "api/schema/scalar.h"
#include "api/schema/shape.h"
#include "api/wire/number.h"

bool read_layer_mask(field value, uint64_t *layers) {
    col_layer_names chosen = {0};
    if (!read_layer_names(value, &chosen)) {
        return false;
    }
    *layers = chosen.listed ? 0 : COL_ALL_LAYERS;
    for (size_t i = 0; i < chosen.count; i++) {
        *layers |= col_world_layer(asker_of(value).world, chosen.names[i]);
    }
    *layers &= layers_shown(value);
    return true;
}

bool read_filter(field query, col_filter *filter) {
    *filter = col_filter_default();
    return read_filter_time(optional(&query, "at"), filter) &&
           read_layer_mask(optional(&query, "layers"), &filter->layers) &&
           read_labels(optional(&query, "exclude"), &filter->exclude, &filter->exclude_count) &&
           read_bool(optional(&query, "triggers"), &filter->triggers) &&
           read_bool(optional(&query, "hitboxes"), &filter->hitboxes);
}

bool read_body_id(field value, const char **id) {
    if (!read_label(value, id)) {
        return false;
    }
    *id = id_shown(value, *id);
    return true;
}

bool read_probe(field query, col_shape *shape, col_probe *probe) {
    field given_shape = optional(&query, "shape");
    field body = optional(&query, "body");
    *probe = (col_probe){0};
    if (is_given(body)) {
        return check_not_both(given_shape, body) && read_body_id(body, &probe->body);
    }
    if (!is_given(given_shape)) {
        return refuse(given_shape, "is missing. Give a `shape`, or the id of a `body`.");
    }
    probe->shape = shape;
    return read_shape(given_shape, (shape_rules){0}, shape);
}

static bool refuse_time(field at) {
    if (!is_given(at)) {
        return budget_give_way(budget_of(at));
    }
    col_world_options options = col_world_describe(asker_of(at).world);
    char now[NUMBER_TEXT_SIZE] = "";
    format_number(now, options.time);
    refuse(at,
           "is outside the world's history, which ends at its time, %s, and reaches back at "
           "most %g s, but not to before it was created, nor past what a restart, "
           "--max-world-history or its share of memory has left of it. Ask about a time in that "
           "span, or create the world with more `history`.",
           now, options.history);
    return recode(budget_of(at), PROBLEM_OUTSIDE_HISTORY);
}

bool check_world_status(field query, const char *body_key, col_status status) {
    switch (status) {
    case COL_OUTSIDE_HISTORY:
        return refuse_time(optional(&query, "at"));
    case COL_NOT_FOUND:
    case COL_NOT_A_MOVER:
        return check_status(optional(&query, body_key), status);
    default:
        return check_status(query, status);
    }
}
