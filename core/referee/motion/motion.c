/* The server's own move, made or only asked about. */
#include "core/referee/motion/controller.h"
#include "core/referee/motion/release.h"

static footing move_and_land(move *next, const ride *taken, col_vec motion, path *walked,
                             col_touches *contacts) {
    if (contacts) {
        contacts->count = 0;
    }
    move_gather(next, vec_add(next->position, motion));
    path_start(walked, next->position);
    traveller mover = {&next->self, next->position, walked, contacts};
    motion = release_mover(next, taken, &mover, motion);
    if (!next->self.rule.falls) {
        traveller_slide(&mover, motion);
        return footing_under(&next->self, mover.position);
    }
    landing rest = controller_move(&mover, motion);
    return landing_is_footing(&rest) ? footing_on(&rest.on)
                                     : footing_under(&next->self, mover.position);
}

static col_status slide_in_view(move *next, const char *id, col_vec motion,
                                const col_motion_options *options, col_slide_result *result,
                                col_touches *contacts) {
    const col_world *world = next->through.world;
    sighting found;
    if (!view_find(&next->through, id, &found)) {
        return COL_NOT_FOUND;
    }
    if (!found.state->defined->is_mover) {
        return COL_NOT_A_MOVER;
    }
    col_vec start = options->from ? *options->from : found.pose.position;
    if (!vec_is_valid(motion, world->options.dimensions) ||
        !vec_is_valid(start, world->options.dimensions)) {
        return COL_INVALID;
    }
    if (next->through.at == world->options.time && vec_equal(start, found.pose.position)) {
        move_open(next, found.seen);
    } else {
        found.pose.position = start;
        move_open_afresh(next, &found);
    }
    next->self.drops = options->drop;
    ride taken = ride_since_last_move(next);
    path walked;
    footing under = move_and_land(next, &taken, motion, &walked, contacts);
    *result = (col_slide_result){.position = path_end(&walked),
                                 .grounded = footing_is_underfoot(&next->self, &under),
                                 .ground = under.on.touch};
    return COL_OK;
}

col_status col_world_slide_with(const col_world *world, const char *id, const col_vec *motion,
                                const col_motion_options *options, const col_filter *filter,
                                col_work *work, col_slide_result *result, col_touches *contacts) {
    move next;
    next.through = view_open(world, filter, work);
    if (next.through.status == COL_OK) {
        view_fail(&next.through, slide_in_view(&next, id, *motion, options, result, contacts));
    }
    return view_close(&next.through);
}

col_status col_world_slide(const col_world *world, const char *id, const col_vec *motion,
                           const col_filter *filter, col_work *work, col_slide_result *result,
                           col_touches *contacts) {
    return col_world_slide_with(world, id, motion, &(col_motion_options){0}, filter, work, result,
                                contacts);
}

/* Leaves the memory as an accepted claim would, so that moves and claims can be mixed. */
static void settle(move *next, const ride *taken, col_vec end, const footing *under) {
    const rules *rule = &next->self.rule;
    altitude *air = &next->known.book.air;
    if (rule->falls) {
        ride_resume(next, taken, air);
        altitude_settle(air, rule);
        altitude_trust(air, rule, end);
    }
    if (rule->falls && under->on.owner) {
        past_footings_add(&air->footings, rule, vec_along(end, rule->up, -under->gap), rule->now);
    }
    ride_settle(next, taken, end, under);
}

col_status col_world_move_with(col_world *world, const char *id, const col_vec *motion,
                               const col_motion_options *options, col_work *work,
                               col_verdict *verdict, col_touch *ground_touch,
                               col_touches *contacts) {
    body *moved;
    col_status status = find_mover(world, id, &moved);
    if (status != COL_OK || options->from || !vec_is_valid(*motion, world->options.dimensions)) {
        return status != COL_OK ? status : COL_INVALID;
    }
    move next;
    next.through = view_at(world, world->options.time, work);
    move_open(&next, moved);
    next.self.drops = options->drop;
    ride taken = ride_since_last_move(&next);
    path walked;
    footing under = move_and_land(&next, &taken, *motion, &walked, contacts);
    settle(&next, &taken, path_end(&walked), &under);
    *ground_touch = under.on.touch;
    *verdict = (col_verdict){.position = path_end(&walked),
                             .grounded = footing_is_underfoot(&next.self, &under),
                             .epoch = moved->now.epoch};
    status = move_carry_out(&next, world, moved, &walked, moved->now.epoch);
    moved->record->now.has_claimed &= status != COL_OK;
    return status;
}

col_status col_world_move(col_world *world, const char *id, const col_vec *motion, col_work *work,
                          col_verdict *verdict) {
    col_touch ground_touch;
    return col_world_move_with(world, id, motion, &(col_motion_options){0}, work, verdict,
                               &ground_touch, NULL);
}
