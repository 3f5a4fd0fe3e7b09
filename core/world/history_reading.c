/*
 * A body as it was at a time: finds the span by a skip list, then the leg, and interpolates along
 * that.
 */
#include "core/world/history.h"

#include "core/world/forgetting.h"

/* Finds when a body appeared, to a thousandth of the time asked about. */
enum { ARRIVAL_BISECTIONS = 11 };

static const body_state *state_in_leg(const span *past, size_t leg_index) {
    size_t index = past->former_count;
    while (span_phase(past, index)->first_leg > leg_index) {
        index--;
    }
    return &span_phase(past, index)->state;
}

NOT_INLINED void span_sight(const span *past, double time, sighting *found) {
    size_t next = past->count;
    while (past->legs[next - 1]->from > time) {
        next--;
    }
    const past_leg *current = past->legs[next - 1];
    bool is_last = next == past->count;
    const col_pose *end = is_last ? &past->end : &past->legs[next]->pose;
    double until = is_last ? past->until : past->legs[next]->from;
    found->seen = past->owner;
    found->state = state_in_leg(past, next - 1);
    found->next_posed = is_last ? past->end_posed : state_in_leg(past, next)->posed;
    found->share = (time - current->from) / (until - current->from);
    found->pose = pose_between(&current->pose, end, found->share);
    found->angle = current->angle;
}

static const span *span_at(const body *asked, double time) {
    const span *past = asked->latest_span;
    while (past && time < past->from) {
        bool may_leap = span_has_far_earlier(past) && time < past->far_earlier->until;
        past = may_leap ? past->far_earlier : past->earlier;
    }
    return past && time < past->until ? past : NULL;
}

bool body_sight(const body *asked, double time, sighting *found) {
    const span *past = asked->since <= time ? NULL : span_at(asked, time);
    if (past) {
        span_sight(past, time, found);
        return true;
    }
    *found = sighting_now(asked);
    if (time < asked->since || !asked->now.defined) {
        found->state = NULL;
    }
    return found->state != NULL;
}

const body_state *body_state_at(const body *asked, double time, col_pose *pose) {
    if (asked->since <= time) {
        *pose = asked->now.pose;
        return asked->now.defined ? &asked->now : NULL;
    }
    sighting found;
    body_sight(asked, time, &found);
    *pose = found.pose;
    return found.state;
}

/* Without a history, the open tick still knows where a body was before it. */
static bool pose_before_tick(const col_world *world, const body *asked, col_pose *pose) {
    const change *noted = body_noted_change(world, asked);
    if (!noted || noted->jumped || !noted->before.defined) {
        return false;
    }
    *pose = noted->before.pose;
    return true;
}

bool body_poses_between(const col_world *world, const body *asked, double earlier, double later,
                        col_pose *from, col_pose *to) {
    const body_state *last = body_state_at(asked, later, to);
    if (!last) {
        return false;
    }
    *from = *to;
    if (asked->since <= earlier || earlier >= later ||
        (world->options.history == 0 && pose_before_tick(world, asked, from))) {
        return true;
    }
    forgotten_move last_move = last_forgotten_move(world, asked);
    if (last_move.is_known && last_move.ended == asked->since) {
        *from = last_move.from;
        return true;
    }
    double unknown = clamp(earlier, world_oldest_time(world), later);
    double known = later;
    for (int i = 0; i < ARRIVAL_BISECTIONS && known > unknown; i++) {
        double time = i == 0 ? unknown : (unknown + known) / 2;
        col_pose pose;
        const body_state *then = body_state_at(asked, time, &pose);
        if (then && then->epoch == last->epoch) {
            *from = pose;
            known = time;
        } else {
            unknown = time;
        }
    }
    return true;
}

col_vec body_carry(const col_world *world, const body *asked, double earlier, double later,
                   col_vec point) {
    col_pose from;
    col_pose to;
    bool exists = body_poses_between(world, asked, earlier, later, &from, &to);
    return exists ? pose_carry(&from, &to, point) : vec_all(0);
}
