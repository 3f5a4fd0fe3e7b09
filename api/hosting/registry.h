/*
 * Named, counted things that threads share: the worlds and the meshes. Its lock is held only for
 * a look-up or a swap, so even an event loop may wait for it.
 */
#ifndef API_HOSTING_REGISTRY_H
#define API_HOSTING_REGISTRY_H

#include "api/hosting/name_table.h"

#include <pthread.h>
#include <stdatomic.h>

/* The first member of whatever is registered. */
typedef struct registry_entry {
    name_key name;
    atomic_size_t holders;
    void (*destroy)(struct registry_entry *entry);
} registry_entry;

typedef struct registry {
    pthread_mutex_t lock;
    name_table table;
    size_t reserved;          /* places in the table */
    atomic_size_t departures; /* how many entries have been replaced or deleted; it needs no lock */
} registry;

typedef enum swap_result {
    SWAP_DONE,
    SWAP_RACED, /* the name no longer stands for what was expected: look again */
    SWAP_NO_MEMORY,
    SWAP_IN_USE, /* these two come from the mesh store only */
    SWAP_FAILED  /* the budget says why */
} swap_result;

/* The caller is its first holder. */
void entry_init(registry_entry *entry, const char *name, void (*destroy)(registry_entry *entry));
/* Takes NULL. */
registry_entry *entry_retain(registry_entry *entry);
/* The last holder destroys it. Takes NULL. */
void entry_release(registry_entry *entry);

void registry_init(registry *entries);
void registry_destroy(registry *entries);

/* The caller owes a release for each entry that these two give. */
registry_entry *registry_acquire(registry *entries, const char *name);
size_t registry_page(registry *entries, const char *after, registry_entry **page, size_t limit);
/* Visits each entry with no lock held, so those that come or go meanwhile may be missed. */
void registry_visit(registry *entries, void (*visit)(void *context, registry_entry *entry),
                    void *context);

/*
 * Puts `replacement` in the place of `expected`. Either may be NULL, to delete or to create. The
 * caller holds both, before and after.
 */
swap_result registry_swap(registry *entries, registry_entry *expected, registry_entry *replacement);

/*
 * A swap in two steps, for one that must not fail once storage has it. The caller sees to it that
 * no other comes between. Unless `wanted`, the second step only gives the place back.
 */
bool registry_reserve(registry *entries);
void registry_swap_reserved(registry *entries, bool wanted, registry_entry *expected,
                            registry_entry *replacement);

#endif
