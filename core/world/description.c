/* Holds each member of a body's description to its range. */
#include "core/world/description.h"

#include "core/shape/posing.h"

static col_status check_shape(const col_shape *shape, int dimensions) {
    /* A posed shape only borrows its posings. */
    if (col_shape_check(shape) != COL_OK || (shape_has_parts(shape) && composite_is_posed(shape))) {
        return COL_INVALID;
    }
    if (shape->dimensions != dimensions) {
        return COL_MIXED_DIMENSIONS;
    }
    return shape->type == COL_LINE ? COL_UNSUPPORTED : COL_OK;
}

static col_status check_mover(const col_mover *mover, const col_shape *shape) {
    if (shape_is_composite(shape) || shape->type == COL_HALFSPACE) {
        return COL_CONCAVE;
    }
    bool valid = length_is_valid(mover->max_speed) && length_is_valid(mover->burst) &&
                 length_is_valid(mover->tolerance) && length_is_valid(mover->step_height) &&
                 length_is_valid(mover->jump_height) && length_is_valid(mover->max_fall_speed) &&
                 length_is_valid(mover->min_ledge) && length_is_valid(mover->glide_fall_speed) &&
                 length_is_valid(mover->wall_slide_speed) && mover->air_jumps <= COL_MAX_JUMPS &&
                 mover->wall_jumps <= COL_MAX_JUMPS && mover->max_slope >= 0 &&
                 mover->max_slope < 90 && mover->turns <= COL_TURNS_FREE;
    return valid ? COL_OK : COL_INVALID;
}

static bool direction_is_valid(col_vec direction, int dimensions) {
    return col_vec_normalize(&direction) == COL_OK && vec_is_valid(direction, dimensions);
}

static bool zone_is_valid(const col_body *described, int dimensions) {
    const col_launch *launch = described->launch;
    if (described->has_climb && !(described->trigger && length_is_valid(described->climb))) {
        return false;
    }
    return !launch || (described->trigger && vec_is_valid(launch->velocity, dimensions) &&
                       length_is_valid(launch->seconds));
}

col_status description_check(const col_body *described, int dimensions) {
    if ((described->one_way && !direction_is_valid(*described->one_way, dimensions)) ||
        !zone_is_valid(described, dimensions)) {
        return COL_INVALID;
    }
    col_status status = check_shape(&described->shape, dimensions);
    if (status == COL_OK && described->hitboxes) {
        status = check_shape(described->hitboxes, dimensions);
    }
    if (status == COL_OK && described->mover) {
        status = check_mover(described->mover, &described->shape);
    }
    return status;
}
