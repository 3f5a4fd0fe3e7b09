/* The table of bodies by id, and their lifetimes. */
#include "core/world/world.h"

#include "core/base/array.h"
#include "core/base/heap.h"

#include <stdlib.h>
#include <string.h>

static uint64_t hash_of(const char *id) {
    return hash_bytes(HASH_START, id, strlen(id));
}

body *body_find(const col_world *world, const char *id) {
    if (!id) {
        return NULL;
    }
    uint64_t hash = hash_of(id);
    chain_link *link = chains_first(&world->known, hash);
    while (link && (link->hash != hash || strcmp(((body *)link)->id, id) != 0)) {
        link = link->next;
    }
    return (body *)link;
}

body *body_find_present(const col_world *world, const char *id) {
    body *found = body_find(world, id);
    return found && found->now.defined ? found : NULL;
}

size_t body_bytes(const body *measured) {
    return heap_bytes(sizeof *measured + strlen(measured->id) + 1);
}

static body *make_absent_body(col_world *world, const char *id) {
    size_t id_size = strlen(id) + 1;
    body *made = malloc(sizeof *made + id_size);
    if (!made) {
        return NULL;
    }
    *made = (body){.handles = {TREE_NONE, TREE_NONE, TREE_NONE, TREE_NONE},
                   .change = TREE_NONE,
                   .link.hash = hash_of(id)};
    memcpy(made->id, id, id_size);
    if (!chains_add(&world->known, &made->link)) {
        free(made);
        return NULL;
    }
    world->known_body_bytes += body_bytes(made);
    return made;
}

body *body_obtain(col_world *world, const char *id) {
    body *found = body_find(world, id);
    found = found ? found : make_absent_body(world, id);
    if (found) {
        found->holders++;
    }
    return found;
}

void body_release(col_world *world, body *held) {
    if (!held || --held->holders > 0 || held->now.defined) {
        return;
    }
    chains_remove(&world->known, &held->link);
    placing_order_forget(&world->placing_order, held);
    body_mark_sensed(held);
    held->link.next = world->graveyard;
    world->graveyard = &held->link;
}

void bodies_free_graveyard(col_world *world, size_t most) {
    for (; world->graveyard && most > 0; most--) {
        chain_link *freed = world->graveyard;
        world->graveyard = freed->next;
        world->known_body_bytes -= body_bytes((body *)freed);
        free(freed);
    }
}

void body_mark_unsensed(col_world *world, body *changed) {
    if (changed->unsensed_link) {
        return;
    }
    changed->next_unsensed = world->unsensed;
    if (world->unsensed) {
        world->unsensed->unsensed_link = &changed->next_unsensed;
    }
    changed->unsensed_link = &world->unsensed;
    world->unsensed = changed;
}

void body_mark_sensed(body *sensed) {
    if (!sensed->unsensed_link) {
        return;
    }
    *sensed->unsensed_link = sensed->next_unsensed;
    if (sensed->next_unsensed) {
        sensed->next_unsensed->unsensed_link = sensed->unsensed_link;
    }
    sensed->unsensed_link = NULL;
}

static bool add_id(void *list, const chain_link *link) {
    col_ids *ids = list;
    const body *known = (const body *)link;
    if (!known->now.defined) {
        return true;
    }
    if (!array_reserve(&ids->items, &ids->capacity, ids->count + 1, sizeof *ids->items)) {
        return false;
    }
    ids->items[ids->count++] = known->id;
    return true;
}

col_status col_world_ids(const col_world *world, col_ids *ids) {
    if (!array_reserve(&ids->items, &ids->capacity, world->body_count, sizeof *ids->items)) {
        return COL_NO_MEMORY;
    }
    ids->count = 0;
    for (chain_link *link = NULL; (link = chains_next(&world->known, link));) {
        if (!add_id(ids, link)) {
            return COL_NO_MEMORY;
        }
    }
    array_sort(ids->items, ids->count, sizeof *ids->items, array_compare_texts);
    return COL_OK;
}

col_status col_world_scan(const col_world *world, uint64_t *cursor, size_t count, col_ids *ids) {
    ids->count = 0;
    chains_listing listing = {add_id, ids, &ids->count};
    return chains_scan(&world->known, cursor, count, listing) ? COL_OK : COL_NO_MEMORY;
}
