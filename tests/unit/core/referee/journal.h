/* What a service would store of an arena: its latest poses, and its movers' saved bytes. */
#ifndef TESTS_UNIT_CORE_REFEREE_JOURNAL_H
#define TESTS_UNIT_CORE_REFEREE_JOURNAL_H

#include "tests/unit/core/referee/arena.h"

typedef struct journal journal;

/* Call it once the arena has all of its bodies. It notes the transaction that is open. */
journal *journal_open(const arena *place);
/* NULL is ignored. */
void journal_close(journal *kept);

/* Call it last in each tick. */
void journal_note(journal *kept, const arena *place);
/* The player's. */
size_t journal_saved_size(const journal *kept);

/* Replaces the arena's world by a replay of what was noted. That leaves an edit open. */
void journal_reload(const journal *kept, arena *place);

#endif
