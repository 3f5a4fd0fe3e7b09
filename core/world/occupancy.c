/* Keeps the table of stays, so that a tick meets only those of the bodies that it changes. */
#include "core/world/world.h"

#include <stdlib.h>

static uint64_t hash_of(occupancy pair) {
    return hash_word(hash_word(HASH_START, pair.trigger->link.hash), pair.inside->link.hash);
}

static bool is_stay_of(const stay *asked, occupancy pair) {
    return asked->pair.trigger == pair.trigger && asked->pair.inside == pair.inside;
}

stay *stay_find(const stays *all, occupancy pair) {
    chain_link *link = chains_first(&all->table, hash_of(pair));
    while (link && !is_stay_of((stay *)link, pair)) {
        link = link->next;
    }
    return (stay *)link;
}

static void join_body(stay *joining, stay_role role, body *joined) {
    stay **first = &joined->stays[role];
    joining->next[role] = *first;
    joining->leading_here[role] = first;
    if (*first) {
        (*first)->leading_here[role] = &joining->next[role];
    }
    *first = joining;
    joined->holders++;
}

static void note_change(stays *all, stay *changed, stay_state state) {
    changed->state = state;
    changed->next_changed = all->changed;
    all->changed = changed;
}

bool stay_begin(stays *all, occupancy pair) {
    stay *made = malloc(sizeof *made);
    if (!made) {
        return false;
    }
    *made = (stay){.link.hash = hash_of(pair), .pair = pair};
    if (!chains_add(&all->table, &made->link)) {
        free(made);
        return false;
    }
    join_body(made, AS_TRIGGER, pair.trigger);
    join_body(made, AS_OCCUPANT, pair.inside);
    note_change(all, made, STAY_BEGINS);
    return true;
}

void stay_end(stays *all, stay *ending) {
    note_change(all, ending, STAY_ENDS);
}

static void destroy_stay(col_world *world, stay *ended) {
    for (stay_role role = 0; role < STAY_ROLES; role++) {
        *ended->leading_here[role] = ended->next[role];
        if (ended->next[role]) {
            ended->next[role]->leading_here[role] = ended->leading_here[role];
        }
    }
    body_release(world, ended->pair.trigger);
    body_release(world, ended->pair.inside);
    free(ended);
}

static void settle(col_world *world, stay_state dropped) {
    stays *all = &world->inside;
    while (all->changed) {
        stay *settled = all->changed;
        all->changed = settled->next_changed;
        if (settled->state == dropped) {
            chains_remove(&all->table, &settled->link);
            destroy_stay(world, settled);
        } else {
            settled->state = STAY_LASTS;
        }
    }
}

void stays_commit(col_world *world) {
    settle(world, STAY_ENDS);
}

void stays_roll_back(col_world *world) {
    settle(world, STAY_BEGINS);
}

void stays_free(col_world *world) {
    chains *table = &world->inside.table;
    for (chain_link *next = chains_next(table, NULL); next;) {
        stay *freed = (stay *)next;
        next = chains_next(table, next);
        destroy_stay(world, freed);
    }
    free(table->buckets);
}
