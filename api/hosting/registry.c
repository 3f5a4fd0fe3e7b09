/* A name table behind a lock, which holds each of its entries once. */
#include "api/hosting/registry.h"

#include <stdlib.h>
#include <string.h>

void entry_init(registry_entry *entry, const char *name, void (*destroy)(registry_entry *entry)) {
    entry->name = name_key_from(name, strlen(name));
    atomic_init(&entry->holders, 1);
    entry->destroy = destroy;
}

registry_entry *entry_retain(registry_entry *entry) {
    if (entry) {
        atomic_fetch_add(&entry->holders, 1);
    }
    return entry;
}

void entry_release(registry_entry *entry) {
    if (entry && atomic_fetch_sub(&entry->holders, 1) == 1) {
        entry->destroy(entry);
    }
}

void registry_init(registry *entries) {
    *entries = (registry){.lock = PTHREAD_MUTEX_INITIALIZER};
}

void registry_destroy(registry *entries) {
    for (size_t i = 0; i < entries->table.count; i++) {
        entry_release(entries->table.items[i]);
    }
    free(entries->table.items);
    pthread_mutex_destroy(&entries->lock);
}

registry_entry *registry_acquire(registry *entries, const char *name) {
    pthread_mutex_lock(&entries->lock);
    registry_entry *entry = entry_retain(name_table_find(&entries->table, name));
    pthread_mutex_unlock(&entries->lock);
    return entry;
}

size_t registry_page(registry *entries, const char *after, registry_entry **page, size_t limit) {
    const name_table *table = &entries->table;
    size_t count = 0;
    pthread_mutex_lock(&entries->lock);
    size_t place = name_table_place(table, after) + (name_table_find(table, after) != NULL);
    while (count < limit && place < table->count) {
        page[count++] = entry_retain(table->items[place++]);
    }
    pthread_mutex_unlock(&entries->lock);
    return count;
}

void registry_visit(registry *entries, void (*visit)(void *context, registry_entry *entry),
                    void *context) {
    enum { PAGE_SIZE = 256 };
    name_key after = {""};
    for (size_t count = PAGE_SIZE; count == PAGE_SIZE;) {
        registry_entry *page[PAGE_SIZE];
        count = registry_page(entries, after.text, page, PAGE_SIZE);
        for (size_t i = 0; i < count; i++) {
            visit(context, page[i]);
            after = page[i]->name;
            entry_release(page[i]);
        }
    }
}

static swap_result swap_in_table(registry *entries, registry_entry *expected,
                                 registry_entry *replacement) {
    name_table *table = &entries->table;
    const char *name = replacement ? replacement->name.text : expected->name.text;
    if (name_table_find(table, name) != expected) {
        return SWAP_RACED;
    }
    if (!expected && !name_table_reserve(table, entries->reserved + 1)) {
        return SWAP_NO_MEMORY;
    }
    if (replacement) {
        name_table_put(table, entry_retain(replacement));
    } else {
        name_table_remove(table, name);
    }
    atomic_fetch_add(&entries->departures, expected != NULL);
    entry_release(expected);
    return SWAP_DONE;
}

swap_result registry_swap(registry *entries, registry_entry *expected,
                          registry_entry *replacement) {
    pthread_mutex_lock(&entries->lock);
    swap_result result = swap_in_table(entries, expected, replacement);
    pthread_mutex_unlock(&entries->lock);
    return result;
}

bool registry_reserve(registry *entries) {
    pthread_mutex_lock(&entries->lock);
    bool has_room = name_table_reserve(&entries->table, entries->reserved + 1);
    entries->reserved += has_room;
    pthread_mutex_unlock(&entries->lock);
    return has_room;
}

void registry_swap_reserved(registry *entries, bool wanted, registry_entry *expected,
                            registry_entry *replacement) {
    pthread_mutex_lock(&entries->lock);
    entries->reserved--;
    if (wanted) {
        swap_in_table(entries, expected, replacement);
    }
    pthread_mutex_unlock(&entries->lock);
}
