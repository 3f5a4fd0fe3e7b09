/* A mover's settings. Each one that the request names is reset first, so null gives the default. */
#include "api/schema/mover.h"

#include "api/schema/geometry.h"
#include "api/schema/scalar.h"

static bool patch_magnitude(field value, double fallback, double *setting) {
    if (is_named(value)) {
        *setting = fallback;
    }
    return read_magnitude(value, setting);
}

/* One whose default the referee works out, so that it has no value until it is given. */
static bool patch_optional_magnitude(field value, bool *is_set, double *setting) {
    if (is_named(value)) {
        *is_set = is_given(value);
    }
    return patch_magnitude(value, 0, setting);
}

static bool patch_bool(field value, bool fallback, bool *setting) {
    if (is_named(value)) {
        *setting = fallback;
    }
    return read_bool(value, setting);
}

static bool patch_magnitudes(field value, const col_mover *defaults, col_mover *mover) {
    return patch_magnitude(optional(&value, "burst"), defaults->burst, &mover->burst) &&
           patch_magnitude(optional(&value, "tolerance"), defaults->tolerance, &mover->tolerance) &&
           patch_magnitude(optional(&value, "step_height"), defaults->step_height,
                           &mover->step_height) &&
           patch_magnitude(optional(&value, "max_slope"), defaults->max_slope, &mover->max_slope) &&
           patch_magnitude(optional(&value, "jump_height"), defaults->jump_height,
                           &mover->jump_height) &&
           patch_magnitude(optional(&value, "max_fall_speed"), defaults->max_fall_speed,
                           &mover->max_fall_speed) &&
           patch_optional_magnitude(optional(&value, "glide_fall_speed"),
                                    &mover->has_glide_fall_speed, &mover->glide_fall_speed) &&
           patch_optional_magnitude(optional(&value, "min_ledge"), &mover->has_min_ledge,
                                    &mover->min_ledge);
}

bool read_mover(field value, const col_mover *former, col_mover *mover) {
    static const char *const members[] = {
        "max_speed", "burst",       "tolerance",      "step_height",
        "max_slope", "jump_height", "max_fall_speed", "glide_fall_speed",
        "min_ledge", "flying",      "blocked_by",     "enforce",
        NULL};
    col_mover defaults = col_mover_default(0);
    *mover = former ? *former : defaults;
    field max_speed = needed(&value, "max_speed");
    max_speed.needed = !former || is_named(max_speed);
    field blocked_by = optional(&value, "blocked_by");
    if (is_named(blocked_by)) {
        mover->blocked_by = defaults.blocked_by;
    }
    bool read = check_members(value, members, NULL) &&
                read_magnitude(max_speed, &mover->max_speed) &&
                patch_magnitudes(value, &defaults, mover) &&
                patch_bool(optional(&value, "flying"), defaults.flying, &mover->flying) &&
                patch_bool(optional(&value, "enforce"), defaults.enforce, &mover->enforce) &&
                read_layer_names(blocked_by, &mover->blocked_by);
    if (read && mover->max_slope >= 90) {
        return refuse(optional(&value, "max_slope"), "is %g degrees. Give less than 90.",
                      mover->max_slope);
    }
    return read;
}

bool apply_push(field value, col_world *world, const char *id) {
    static const char *const members[] = {"velocity", "seconds", NULL};
    if (!is_given(value)) {
        return true;
    }
    col_vec velocity = {0};
    double seconds = 0;
    return check_members(value, members, NULL) &&
           read_vector(needed(&value, "velocity"), &velocity) &&
           read_magnitude(needed(&value, "seconds"), &seconds) &&
           check_status(value, col_world_push(world, id, &velocity, seconds));
}
