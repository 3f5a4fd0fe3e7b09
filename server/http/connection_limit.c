/*
 * Nobody knows whose a connection is until its first request has come. So one that finds the slots
 * full is given a spare, and the spare that has waited longest makes way for it if need be.
 */
#include "server/http/connection_limit.h"

static void displace(connection *peer) {
    connection_limit_leave(peer);
    connection_cut_off(peer);
}

static void take_spare(connection *peer) {
    event_loop *loop = peer->loop;
    if (loop->spare_count == loop->context->spares_per_loop) {
        displace(TAILQ_FIRST(&loop->spares));
    }
    TAILQ_INSERT_TAIL(&loop->spares, peer, spare_link);
    loop->spare_count++;
    peer->slot = SLOT_SPARE;
}

void connection_limit_enter(connection *peer) {
    if (slots_take(&peer->loop->context->connections, peer->group)) {
        peer->slot = SLOT_OWN;
    } else {
        take_spare(peer);
    }
}

void connection_limit_leave(connection *peer) {
    if (peer->slot == SLOT_OWN) {
        slots_leave(&peer->loop->context->connections, peer->group);
    } else if (peer->slot == SLOT_SPARE) {
        TAILQ_REMOVE(&peer->loop->spares, peer, spare_link);
        peer->loop->spare_count--;
    }
    peer->slot = SLOT_NONE;
}

/* A game server that also asks for /healthz stays a game server. */
void connection_limit_assign(connection *peer, party who) {
    connection_slots *all = &peer->loop->context->connections;
    if (who.kind == PARTY_STRANGER) {
        return;
    }
    if (peer->slot == SLOT_OWN) {
        slots_move(all, peer->group, who.group);
        peer->group = who.group;
    } else if (peer->slot == SLOT_SPARE && slots_claim(all, who.group)) {
        connection_limit_leave(peer);
        peer->slot = SLOT_OWN;
        peer->group = who.group;
        connection_enter(peer, peer->phase); /* with a whole deadline */
        connection_limit_make_room(peer->loop);
    }
}

static bool is_resting(const connection *peer) {
    return peer->phase == PHASE_IDLE || peer->phase == PHASE_LINGERING;
}

static bool loses_less(const connection *a, const connection *b) {
    return is_resting(a) != is_resting(b) ? is_resting(a) : a->phase_began <= b->phase_began;
}

/* NULL if the loop has none. A request that is being worked gets its reply. */
static connection *least_missed(event_loop *loop, unsigned group) {
    connection *chosen = NULL;
    for (connection *each = LIST_FIRST(&loop->connections); each; each = LIST_NEXT(each, link)) {
        bool may_go =
            each->slot == SLOT_OWN && each->group == group && each->phase != PHASE_WORKING;
        if (may_go && (!chosen || loses_less(each, chosen))) {
            chosen = each;
        }
    }
    return chosen;
}

void connection_limit_make_room(event_loop *loop) {
    unsigned group = 0;
    while (slots_are_overbooked(&loop->context->connections, &group)) {
        connection *chosen = least_missed(loop, group);
        if (!chosen) {
            return;
        }
        displace(chosen);
    }
}
