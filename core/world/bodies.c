/* The table of bodies by id, and their lifetimes. No answer depends on its order. */
#include "core/world/world.h"

#include <stdlib.h>
#include <string.h>

enum { FIRST_BUCKETS = 16 };

/* FNV-1a, with its upper half folded into the bits that choose a bucket. */
static uint32_t hash_of(const char *id) {
    uint64_t hash = 0xcbf29ce484222325U;
    for (; *id; id++) {
        hash = (hash ^ (unsigned char)*id) * 0x100000001b3U;
    }
    return (uint32_t)(hash ^ hash >> 32);
}

static body **bucket_of(const col_world *world, uint32_t hash) {
    return &world->buckets[hash & (world->bucket_count - 1)];
}

body *body_find(const col_world *world, const char *id) {
    if (!id || world->bucket_count == 0) {
        return NULL;
    }
    uint32_t hash = hash_of(id);
    body *found = *bucket_of(world, hash);
    while (found && (found->hash != hash || strcmp(found->id, id) != 0)) {
        found = found->next_in_bucket;
    }
    return found;
}

body *body_find_present(const col_world *world, const char *id) {
    body *found = body_find(world, id);
    return found && found->now.defined ? found : NULL;
}

static void file_body(col_world *world, body *filed) {
    body **bucket = bucket_of(world, filed->hash);
    filed->next_in_bucket = *bucket;
    *bucket = filed;
}

static bool grow_table(col_world *world) {
    size_t old_count = world->bucket_count;
    size_t count = old_count ? 2 * old_count : FIRST_BUCKETS;
    body **old = world->buckets;
    body **buckets = calloc(count, sizeof(body *));
    if (!buckets) {
        return false;
    }
    world->buckets = buckets;
    world->bucket_count = count;
    for (size_t bucket = 0; bucket < old_count; bucket++) {
        for (body *next = old[bucket]; next;) {
            body *moved = next;
            next = moved->next_in_bucket;
            file_body(world, moved);
        }
    }
    free(old);
    return true;
}

static body *make_absent_body(col_world *world, const char *id) {
    if (2 * world->known_count >= world->bucket_count && !grow_table(world)) {
        return NULL;
    }
    size_t id_size = strlen(id) + 1;
    body *made = malloc(sizeof *made + id_size);
    if (!made) {
        return NULL;
    }
    *made = (body){.handles = {TREE_NONE, TREE_NONE, TREE_NONE, TREE_NONE},
                   .change = TREE_NONE,
                   .hash = hash_of(id)};
    memcpy(made->id, id, id_size);
    file_body(world, made);
    world->known_count++;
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
    body **link = bucket_of(world, held->hash);
    while (*link != held) {
        link = &(*link)->next_in_bucket;
    }
    *link = held->next_in_bucket;
    world->known_count--;
    body_mark_sensed(held);
    held->next_in_bucket = world->graveyard;
    world->graveyard = held;
}

void bodies_free_graveyard(col_world *world) {
    while (world->graveyard) {
        body *freed = world->graveyard;
        world->graveyard = freed->next_in_bucket;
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
