/* A hash table of things that each hold their own link. No answer may depend on its order. */
#ifndef CORE_BASE_CHAINS_H
#define CORE_BASE_CHAINS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define HASH_START UINT64_C(0xcbf29ce484222325)

/* The first member of what it links, so that a pointer to it can be cast back. */
typedef struct chain_link {
    struct chain_link *next;
    uint64_t hash;
} chain_link;

/* Start from zero, and free `buckets` at the end. */
typedef struct chains {
    chain_link **buckets;
    size_t bucket_count, capacity;
    size_t mask; /* the fewest low bits that can number every bucket */
    size_t count;
} chains;

/* What a link usually costs its table. */
enum { CHAINS_BYTES_PER_LINK = 4 * sizeof(chain_link *) };

/* Continues a hash (FNV-1a) over more bytes. */
static inline uint64_t hash_bytes(uint64_t hash, const void *bytes, size_t size) {
    for (size_t i = 0; i < size; i++) {
        hash = (hash ^ ((const unsigned char *)bytes)[i]) * UINT64_C(0x100000001b3);
    }
    return hash;
}

/* Continues a hash over a whole word. Its high bits are the well mixed ones. */
static inline uint64_t hash_word(uint64_t hash, uint64_t word) {
    return (hash ^ word) * UINT64_C(0x9e3779b97f4a7c15);
}

static inline uint64_t chains_key(uint64_t hash) {
    return hash ^ hash >> 32;
}

static inline chain_link **chains_bucket(const chains *table, uint64_t hash) {
    size_t bucket = chains_key(hash) & table->mask;
    return &table->buckets[bucket < table->bucket_count ? bucket : bucket & table->mask >> 1];
}

/* The start of the chain that holds everything with this hash. */
static inline chain_link *chains_first(const chains *table, uint64_t hash) {
    return table->bucket_count ? *chains_bucket(table, hash) : NULL;
}

/* False if memory ran out. */
bool chains_add(chains *table, chain_link *added);
void chains_remove(chains *table, const chain_link *removed);

/* The link after `previous`, or the first after NULL. */
chain_link *chains_next(const chains *table, const chain_link *previous);

typedef struct chains_listing {
    bool (*add)(void *list, const chain_link *link); /* may leave it out; false if memory ran out */
    void *list;
    const size_t *count; /* of what the list holds */
} chains_listing;

/*
 * Lists whole chains until it has about `wanted`, and moves the cursor on: from 0 at first, and to
 * 0 after the last. A link that stays in the table is met once, however that changes between calls.
 * False if memory ran out.
 */
bool chains_scan(const chains *table, uint64_t *cursor, size_t wanted, chains_listing listing);

#endif
