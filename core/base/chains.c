/* Growing, shrinking and walking a chained hash table. */
#include "core/base/chains.h"

#include <stdlib.h>

/* Few chains hold two links, as following one is a cache miss. */
enum { FIRST_BUCKETS = 16, BUCKETS_PER_LINK = 2 };

static void file_link(chains *table, chain_link *filed) {
    chain_link **bucket = chains_bucket(table, filed->hash);
    filed->next = *bucket;
    *bucket = filed;
}

static bool grow(chains *table) {
    size_t bucket_count = table->bucket_count ? 2 * table->bucket_count : FIRST_BUCKETS;
    chains grown = {calloc(bucket_count, sizeof(chain_link *)), bucket_count, table->count};
    if (!grown.buckets) {
        return false;
    }
    for (chain_link *next = chains_next(table, NULL); next;) {
        chain_link *moved = next;
        next = chains_next(table, moved);
        file_link(&grown, moved);
    }
    free(table->buckets);
    *table = grown;
    return true;
}

bool chains_add(chains *table, chain_link *added) {
    if (BUCKETS_PER_LINK * table->count >= table->bucket_count && !grow(table)) {
        return false;
    }
    file_link(table, added);
    table->count++;
    return true;
}

void chains_remove(chains *table, const chain_link *removed) {
    chain_link **link = chains_bucket(table, removed->hash);
    while (*link != removed) {
        link = &(*link)->next;
    }
    *link = removed->next;
    table->count--;
}

chain_link *chains_next(const chains *table, const chain_link *previous) {
    if (previous && previous->next) {
        return previous->next;
    }
    size_t bucket =
        previous ? (size_t)(chains_bucket(table, previous->hash) - table->buckets) + 1 : 0;
    while (bucket < table->bucket_count && !table->buckets[bucket]) {
        bucket++;
    }
    return bucket < table->bucket_count ? table->buckets[bucket] : NULL;
}
