/* Each count notes the round that it is for, so beginning a round clears nothing. */
#include "server/sharing/turns.h"

/* In nanoseconds of each round. Games together have no limit. */
enum { MEMBER_SHARE = 2000000, GROUP_SHARE = 4000000, KIND_SHARE = 6000000 };

void turns_begin_round(loop_turns *turns) {
    turns->round++;
}

static uint64_t used_in_round(const loop_turns *turns, const time_used *used) {
    return used->round == turns->round ? used->nanoseconds : 0;
}

bool turns_allow(const loop_turns *turns, party who) {
    return used_in_round(turns, &turns->members[who.member % TURN_PLACES]) < MEMBER_SHARE &&
           used_in_round(turns, &turns->groups[who.group % TURN_PLACES]) < GROUP_SHARE &&
           (who.kind == PARTY_GAME || used_in_round(turns, &turns->kinds[who.kind]) < KIND_SHARE);
}

static void add(const loop_turns *turns, time_used *used, uint64_t nanoseconds) {
    *used = (time_used){turns->round, used_in_round(turns, used) + nanoseconds};
}

void turns_count(loop_turns *turns, party who, uint64_t nanoseconds) {
    add(turns, &turns->members[who.member % TURN_PLACES], nanoseconds);
    add(turns, &turns->groups[who.group % TURN_PLACES], nanoseconds);
    add(turns, &turns->kinds[who.kind], nanoseconds);
}
