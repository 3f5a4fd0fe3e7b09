/* What the core needs of a world's document and of a tick. Hosting's members are read above. */
#include "api/schema/world.h"

#include "api/schema/geometry.h"
#include "api/schema/scalar.h"

#include <math.h>

enum { WORK_PER_REMOVAL = 50 };

static bool read_dimensions(field value) {
    double dimensions = 3;
    if (!read_number(value, &dimensions)) {
        return false;
    }
    value.reader->dimensions = dimensions == 2 ? 2 : 3;
    return dimensions == 2 || dimensions == 3 || refuse(value, "is %g. Give 2 or 3.", dimensions);
}

static bool read_units(field value, double *metre) {
    return read_number(value, metre) &&
           ((*metre >= COL_MIN_UNITS_PER_METRE && *metre <= COL_MAX_UNITS_PER_METRE) ||
            refuse(value, "is %g. Give the length of a metre in the world's units, from %g to %g.",
                   *metre, COL_MIN_UNITS_PER_METRE, COL_MAX_UNITS_PER_METRE));
}

static bool read_rewind(field request, col_world_options *options) {
    field max_rewind = optional(&request, "max_rewind");
    if (!read_magnitude(optional(&request, "history"), &options->history)) {
        return false;
    }
    options->max_rewind = fmin(options->max_rewind, options->history);
    if (!read_magnitude(max_rewind, &options->max_rewind)) {
        return false;
    }
    return options->max_rewind <= options->history ||
           refuse(max_rewind,
                  "is %g s, but the world keeps only %g s of history. Lower it, or "
                  "raise `history`.",
                  options->max_rewind, options->history);
}

bool read_world_settings(field request, col_world_options *options, bool *durable) {
    static const char *const members[] = {
        "dimensions",    "gravity", "time",   "tick",     "history",
        "max_rewind",    "durable", "bodies", "instance", "units_per_metre",
        "expires_after", "record",  NULL};
    double metre = 1;
    if (!check_members(request, members, NULL) ||
        !read_dimensions(optional(&request, "dimensions")) ||
        !read_units(optional(&request, "units_per_metre"), &metre)) {
        return false;
    }
    *options = col_world_options_in_units(request.reader->dimensions, metre);
    return read_vector(optional(&request, "gravity"), &options->gravity) &&
           read_number(optional(&request, "time"), &options->time) &&
           read_whole_number(optional(&request, "tick"), INT64_MAX, &options->tick) &&
           read_rewind(request, options) && read_bool(optional(&request, "durable"), durable);
}

bool insert_body(field value, body_home world) {
    const char *id = "";
    if (!check_object(value) || !read_label(needed(&value, "id"), &id)) {
        return false;
    }
    col_body earlier;
    if (col_world_get(world.core, id, &earlier) == COL_OK) {
        return refuse(needed(&value, "id"), "is `%s`, as is an earlier body's. Give each its own.",
                      id);
    }
    return apply_body(value, world, id, BODY_REPLACE);
}

bool upsert_body(field value, body_home world) {
    const char *id = "";
    return check_object(value) && read_label(needed(&value, "id"), &id) &&
           apply_body(value, world, id, BODY_UPSERT);
}

bool each_body(field list, body_taker *take, body_home world) {
    size_t count = 0;
    bool taken = read_array(list, SIZE_MAX, &count);
    for (size_t i = 0; taken && i < count; i++) {
        taken = take(item_at(&list, i), world);
    }
    return taken;
}

bool remove_bodies(field list, col_world *world) {
    const char *const *ids = NULL;
    size_t count = 0;
    bool removed = read_labels(list, &ids, &count);
    for (size_t i = 0; removed && i < count; i++) {
        col_status status = col_world_remove(world, ids[i]);
        removed = (status == COL_NOT_FOUND || budget_check(budget_of(list), status)) &&
                  budget_spend(budget_of(list), WORK_PER_REMOVAL);
    }
    return removed;
}
