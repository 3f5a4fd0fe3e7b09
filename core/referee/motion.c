/* The server's own move, made or only asked about. */
#include "core/referee/controller.h"

static ground move_and_land(const walker *mover, col_vec start, col_vec motion, path *taken,
                            col_touches *contacts) {
    taken->count = 0;
    path_add(taken, start);
    controller_move(mover, motion, taken, contacts);
    return ground_under(mover, path_end(taken));
}

static col_status slide_in_view(view *through, const char *id, col_vec motion,
                                col_slide_result *result, col_touches *contacts) {
    sighting found;
    if (!view_find(through, id, &found)) {
        return COL_NOT_FOUND;
    }
    if (!found.state->defined->is_mover) {
        return COL_NOT_A_MOVER;
    }
    if (!vec_is_valid(motion, through->world->options.dimensions)) {
        return COL_INVALID;
    }
    if (contacts) {
        contacts->count = 0;
    }
    walker mover = walker_for(through, &found);
    path taken;
    ground under = move_and_land(&mover, found.pose.position, motion, &taken, contacts);
    *result = (col_slide_result){.position = path_end(&taken),
                                 .grounded = ground_is_underfoot(&mover, &under),
                                 .ground = under.touch};
    return COL_OK;
}

col_status col_world_slide(const col_world *world, const char *id, const col_vec *motion,
                           const col_filter *filter, col_work *work, col_slide_result *result,
                           col_touches *contacts) {
    view through = view_open(world, filter, work);
    if (through.status == COL_OK) {
        view_fail(&through, slide_in_view(&through, id, *motion, result, contacts));
    }
    return view_close(&through);
}

/* Leaves the state as an accepted claim would, so that moves and claims can be mixed. */
static void settle(col_world *world, const terrain *land, mover_state *state) {
    const rules *rule = &land->mover->rule;
    ascent climb = ascent_begin(land);
    ascent_step(&climb, land, land->end, 0);
    ascent_finish(&climb, land);
    state->jumps = climb.jumps;
    mover_state_trust_height(state, rule, height_of(rule, land->end));
    ride_settle(world, land->mover, state, land->taken, land->end, &land->under_end);
}

col_status col_world_move(col_world *world, const char *id, const col_vec *motion, col_work *work,
                          col_verdict *verdict) {
    col_touch touch;
    return col_world_move_with_contacts(world, id, motion, work, verdict, &touch, NULL);
}

col_status col_world_move_with_contacts(col_world *world, const char *id, const col_vec *motion,
                                        col_work *work, col_verdict *verdict, col_touch *touch,
                                        col_touches *contacts) {
    if (contacts) {
        contacts->count = 0;
    }
    body *moved;
    col_status status = find_mover(world, id, &moved);
    if (status != COL_OK || !vec_is_valid(*motion, world->options.dimensions)) {
        return status != COL_OK ? status : COL_INVALID;
    }
    view through = view_at(world, world->options.time, work);
    walker mover = walker_for(&through, &(sighting){moved, &moved->now, moved->now.pose});
    col_vec start = moved->now.pose.position;
    mover_state before = *moved->mover;
    ride taken = ride_since_last_move(&mover, &before, start);
    path walked;
    ground under = move_and_land(&mover, start, *motion, &walked, contacts);
    *touch = under.touch;
    status = through.status == COL_OK ? mover_travel(world, moved, &walked, moved->now.epoch)
                                      : through.status;
    if (status != COL_OK) {
        return status;
    }
    settle(world, &(terrain){&mover, &before, &taken, path_end(&walked), under}, moved->mover);
    *verdict = (col_verdict){.position = path_end(&walked),
                             .grounded = ground_is_underfoot(&mover, &under),
                             .epoch = moved->now.epoch};
    return COL_OK;
}
