/* The tables, and what each kind of member means. Defaults are the core's own. */
#include "api/schema/members.h"

#include "api/schema/geometry.h"
#include "api/schema/scalar.h"
#include "api/schema/write_results.h"
#include "api/wire/arena.h"

#include <string.h>

const member MOVER_MEMBERS[] = {
    {"max_speed", MEMBER_MAGNITUDE, offsetof(col_mover, max_speed), .is_needed = true},
    {"burst", MEMBER_MAGNITUDE, .offset = offsetof(col_mover, burst)},
    {"tolerance", MEMBER_MAGNITUDE, .offset = offsetof(col_mover, tolerance)},
    {"step_height", MEMBER_MAGNITUDE, .offset = offsetof(col_mover, step_height)},
    {"max_slope", MEMBER_SLOPE, .offset = offsetof(col_mover, max_slope)},
    {"jump_height", MEMBER_MAGNITUDE, .offset = offsetof(col_mover, jump_height)},
    {"max_fall_speed", MEMBER_MAGNITUDE, .offset = offsetof(col_mover, max_fall_speed)},
    {"glide_fall_speed", MEMBER_OPTIONAL_MAGNITUDE, offsetof(col_mover, glide_fall_speed),
     .is_set_offset = offsetof(col_mover, has_glide_fall_speed)},
    {"min_ledge", MEMBER_OPTIONAL_MAGNITUDE, offsetof(col_mover, min_ledge),
     .is_set_offset = offsetof(col_mover, has_min_ledge)},
    {"flying", MEMBER_BOOL, .offset = offsetof(col_mover, flying)},
    {"blocked_by", MEMBER_LAYER_NAMES, .offset = offsetof(col_mover, blocked_by)},
    {"enforce", MEMBER_BOOL, .offset = offsetof(col_mover, enforce)},
    {"air_jumps", MEMBER_JUMPS, .offset = offsetof(col_mover, air_jumps)},
    {"wall_jumps", MEMBER_JUMPS, .offset = offsetof(col_mover, wall_jumps)},
    {"wall_slide_speed", MEMBER_OPTIONAL_MAGNITUDE, offsetof(col_mover, wall_slide_speed),
     .is_set_offset = offsetof(col_mover, has_wall_slide_speed)},
    {"drop_through", MEMBER_BOOL, .offset = offsetof(col_mover, drop_through)},
    {"turns", MEMBER_TURNS, .offset = offsetof(col_mover, turns)},
    {.name = NULL},
};

const member BODY_MEMBERS[] = {
    {"velocity", MEMBER_VECTOR, offsetof(col_body, velocity), .is_state = true},
    {"layer", MEMBER_LABEL, .offset = offsetof(col_body, layer)},
    {"one_way", MEMBER_DIRECTION, .offset = offsetof(col_body, one_way)},
    {"climb", MEMBER_OPTIONAL_MAGNITUDE, offsetof(col_body, climb),
     .is_set_offset = offsetof(col_body, has_climb)},
    {"launch", MEMBER_LAUNCH, .offset = offsetof(col_body, launch)},
    {.name = NULL},
};

_Static_assert(sizeof MOVER_MEMBERS / sizeof(member) <= MAX_MEMBERS, "the names must fit");
_Static_assert(sizeof BODY_MEMBERS / sizeof(member) <= MAX_MEMBERS / 2, "so must a body's others");

static const size_t SIZES[] = {
    [MEMBER_MAGNITUDE] = sizeof(double),
    [MEMBER_OPTIONAL_MAGNITUDE] = sizeof(double),
    [MEMBER_SLOPE] = sizeof(double),
    [MEMBER_JUMPS] = sizeof(uint32_t),
    [MEMBER_LAUNCH] = sizeof(const col_launch *),
    [MEMBER_BOOL] = sizeof(bool),
    [MEMBER_TURNS] = sizeof(uint8_t),
    [MEMBER_VECTOR] = sizeof(col_vec),
    [MEMBER_DIRECTION] = sizeof(const col_vec *),
    [MEMBER_LABEL] = sizeof(const char *),
    [MEMBER_LAYER_NAMES] = sizeof(col_layer_names),
};

static const char *const TURNS_NAMES[] = {
    [COL_TURNS_NONE] = "none", [COL_TURNS_UPRIGHT] = "upright", [COL_TURNS_FREE] = "free"};

void list_members(const member *table, const char *const *more,
                  const char *names[MAX_MEMBERS + 1]) {
    size_t count = 0;
    for (; table->name; table++) {
        names[count++] = table->name;
    }
    for (; more && *more && count < MAX_MEMBERS; more++) {
        names[count++] = *more;
    }
    names[count] = NULL;
}

static bool read_slope(field value, double *degrees) {
    return read_magnitude(value, degrees) &&
           (*degrees < 90 || refuse(value, "is %g degrees. Give less than 90.", *degrees));
}

static bool read_turns(field value, uint8_t *turns) {
    const char *name = node_text(value.node);
    for (uint8_t kind = 0; name && kind <= COL_TURNS_FREE; kind++) {
        if (strcmp(name, TURNS_NAMES[kind]) == 0) {
            *turns = kind;
            return true;
        }
    }
    return !is_given(value) || refuse(value, "must be `none`, `upright` or `free`.");
}

static bool read_optional_direction(field value, const col_vec **direction) {
    if (!is_given(value)) {
        return true;
    }
    col_vec *kept = arena_array(1, sizeof *kept);
    *direction = kept;
    return kept ? read_direction(value, kept) : budget_out_of_memory(budget_of(value));
}

static bool read_jumps(field value, uint32_t *jumps) {
    int64_t count = *jumps;
    bool is_read = read_whole_number(value, COL_MAX_JUMPS, &count);
    *jumps = (uint32_t)count;
    return is_read;
}

bool read_launch(field value, col_launch *launch) {
    static const char *const members[] = {"velocity", "seconds", NULL};
    *launch = (col_launch){0};
    return check_members(value, members, NULL) &&
           read_vector(needed(&value, "velocity"), &launch->velocity) &&
           read_magnitude(needed(&value, "seconds"), &launch->seconds);
}

static bool read_optional_launch(field value, const col_launch **launch) {
    if (!is_given(value)) {
        return true;
    }
    col_launch *kept = arena_array(1, sizeof *kept);
    *launch = kept;
    return kept ? read_launch(value, kept) : budget_out_of_memory(budget_of(value));
}

static bool read_member(field value, const member *row, char *patched) {
    void *place = patched + row->offset;
    switch (row->kind) {
    case MEMBER_OPTIONAL_MAGNITUDE:
        *(bool *)(patched + row->is_set_offset) = is_given(value);
        return read_magnitude(value, place);
    case MEMBER_SLOPE:
        return read_slope(value, place);
    case MEMBER_JUMPS:
        return read_jumps(value, place);
    case MEMBER_LAUNCH:
        return read_optional_launch(value, place);
    case MEMBER_BOOL:
        return read_bool(value, place);
    case MEMBER_TURNS:
        return read_turns(value, place);
    case MEMBER_VECTOR:
        return read_vector(value, place);
    case MEMBER_DIRECTION:
        return read_optional_direction(value, place);
    case MEMBER_LABEL:
        return read_label(value, place);
    case MEMBER_LAYER_NAMES:
        return read_layer_names(value, place);
    default:
        return read_magnitude(value, place);
    }
}

bool read_members(field object, const member *table, const void *defaults, bool is_new,
                  void *patched) {
    for (const member *row = table; row->name; row++) {
        field value = row->is_needed ? needed(&object, row->name) : optional(&object, row->name);
        if (!is_named(value) && !(is_new && row->is_needed)) {
            continue;
        }
        memcpy((char *)patched + row->offset, (const char *)defaults + row->offset,
               SIZES[row->kind]);
        if (!read_member(value, row, patched)) {
            return false;
        }
    }
    return true;
}

void write_absent(member_writer to, const char *key) {
    if (to.absent == ABSENT_AS_NULL) {
        write_null(to.out, key);
    }
}

void write_layer_names(value_writer *out, const char *key, const col_layer_names *layers) {
    begin_array(out, key);
    for (size_t i = 0; i < layers->count; i++) {
        write_text(out, NULL, layers->names[i]);
    }
    end_array(out);
}

static bool is_set(const member *row, const char *source) {
    if (row->kind == MEMBER_LAYER_NAMES) {
        return ((const col_layer_names *)(source + row->offset))->listed;
    }
    if (row->kind == MEMBER_LAUNCH) {
        return *(const col_launch *const *)(source + row->offset) != NULL;
    }
    if (row->kind == MEMBER_DIRECTION) {
        return *(const col_vec *const *)(source + row->offset) != NULL;
    }
    return row->kind != MEMBER_OPTIONAL_MAGNITUDE || *(const bool *)(source + row->is_set_offset);
}

static void write_launch(member_writer to, const char *key, const col_launch *launch) {
    begin_object(to.out, key);
    write_vector(to.out, "velocity", launch->velocity, to.dimensions);
    write_number(to.out, "seconds", launch->seconds);
    end_object(to.out);
}

static void write_member(member_writer to, const member *row, const void *place) {
    switch (row->kind) {
    case MEMBER_JUMPS:
        write_integer(to.out, row->name, *(const uint32_t *)place);
        break;
    case MEMBER_LAUNCH:
        write_launch(to, row->name, *(const col_launch *const *)place);
        break;
    case MEMBER_BOOL:
        write_bool(to.out, row->name, *(const bool *)place);
        break;
    case MEMBER_TURNS:
        write_text(to.out, row->name, TURNS_NAMES[*(const uint8_t *)place]);
        break;
    case MEMBER_VECTOR:
        write_vector(to.out, row->name, *(const col_vec *)place, to.dimensions);
        break;
    case MEMBER_DIRECTION:
        write_vector(to.out, row->name, **(const col_vec *const *)place, to.dimensions);
        break;
    case MEMBER_LABEL:
        write_text(to.out, row->name, *(const char *const *)place);
        break;
    case MEMBER_LAYER_NAMES:
        write_layer_names(to.out, row->name, place);
        break;
    default:
        write_number(to.out, row->name, *(const double *)place);
    }
}

void write_members(member_writer to, const member *table, bool state, const void *source) {
    for (const member *row = table; row->name; row++) {
        if (row->is_state != state) {
            continue;
        }
        if (is_set(row, source)) {
            write_member(to, row, (const char *)source + row->offset);
        } else {
            write_absent(to, row->name);
        }
    }
}
