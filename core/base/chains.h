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
    size_t bucket_count, count;
} chains;

/* Continues a hash (FNV-1a) over more bytes. */
static inline uint64_t hash_bytes(uint64_t hash, const void *bytes, size_t size) {
    for (size_t i = 0; i < size; i++) {
        hash = (hash ^ ((const unsigned char *)bytes)[i]) * UINT64_C(0x100000001b3);
    }
    return hash;
}

static inline chain_link **chains_bucket(const chains *table, uint64_t hash) {
    return &table->buckets[(hash ^ hash >> 32) & (table->bucket_count - 1)];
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

#endif
