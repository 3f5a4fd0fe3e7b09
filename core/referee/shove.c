/* Sweeps the mover through the world as it was, by the reverse of each moving body's motion. */
#include "core/referee/shove.h"

enum { MOST_PUSHERS = 4 };

static col_vec shove_by(const walker *mover, const body *pusher, double earlier, col_vec position,
                        col_vec closing) {
    view *through = mover->through;
    double at = through->at;
    through->at = earlier;
    bump met = walker_cast(mover, mover->skin, position, vec_negate(closing));
    through->at = at;
    if (!met.hit || met.struck != pusher) {
        return vec_all(0);
    }
    return vec_scale(met.touch.normal, vec_dot(closing, met.touch.normal) * (1 - met.fraction));
}

/* Whatever pushed the mover has come no farther than the mover itself. */
static tree_query surroundings(const walker *mover, col_vec position, col_vec end) {
    const col_mover *settings = mover->rule.settings;
    convex shape = mover->shape;
    shape.center = vec_add(shape.center, position);
    double reach = lesser(vec_distance(position, end), settings->max_speed * settings->burst);
    return (tree_query){.kind = TREE_NEAR,
                        .box = bounds_grown(convex_bounds(&shape), reach + settings->tolerance)};
}

col_vec shove_since_last_move(const walker *mover, const mover_state *state, const ride *taken,
                              col_vec position, col_vec end) {
    view *through = mover->through;
    col_vec shove = vec_all(0);
    if (taken->seconds == 0 || !view_needs_tree(through, MOVING_TREE)) {
        return shove;
    }
    double earlier = clamp(state->seen_at, world_oldest_time(through->world), through->at);
    tree_query query = surroundings(mover, position, end);
    view_walk walk;
    view_walk_start(&walk, through, &query);
    sighting found;
    for (int tried = 0; tried < MOST_PUSHERS && view_walk_next(&walk, 0, &found);) {
        if (found.seen->since <= earlier || found.seen == state->under.platform) {
            continue;
        }
        tried++;
        col_vec carry = carried_between(found.seen, earlier, through->at, position);
        col_vec pushed =
            shove_by(mover, found.seen, earlier, position, vec_sub(carry, taken->carry));
        shove = vec_square(pushed) > vec_square(shove) ? pushed : shove;
    }
    return shove;
}
