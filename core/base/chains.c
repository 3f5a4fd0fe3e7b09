/*
 * Growing, shrinking and walking a chained hash table. It splits or joins one bucket at a time
 * (linear hashing: Litwin, 1980), so that no change has to file every link again.
 */
#include "core/base/chains.h"

#include "core/base/array.h"

/* Few chains hold two links, as following one is a cache miss. */
enum { FIRST_BUCKETS = 16, BUCKETS_PER_LINK = 2, MOST_BUCKETS_PER_LINK = 4 };

static void file_link(chains *table, chain_link *filed) {
    chain_link **bucket = chains_bucket(table, filed->hash);
    filed->next = *bucket;
    *bucket = filed;
}

static void file_chain(chains *table, chain_link *next) {
    while (next) {
        chain_link *filed = next;
        next = filed->next;
        file_link(table, filed);
    }
}

/* There must be room. */
static void add_bucket(chains *table) {
    size_t added = table->bucket_count++;
    table->buckets[added] = NULL;
    if (added > table->mask) {
        table->mask = 2 * table->mask + 1;
    }
    chain_link **parted = &table->buckets[added & table->mask >> 1];
    chain_link *chain = *parted;
    *parted = NULL;
    file_chain(table, chain);
}

static void drop_bucket(chains *table) {
    size_t dropped = --table->bucket_count;
    if (dropped == table->mask / 2 + 1) {
        table->mask /= 2;
    }
    file_chain(table, table->buckets[dropped]);
}

bool chains_add(chains *table, chain_link *added) {
    size_t wanted = FIRST_BUCKETS + BUCKETS_PER_LINK * table->count;
    if (!array_reserve(&table->buckets, &table->capacity, wanted, sizeof(chain_link *))) {
        return false;
    }
    while (table->bucket_count < wanted) {
        add_bucket(table);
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
    while (table->bucket_count > FIRST_BUCKETS + MOST_BUCKETS_PER_LINK * table->count) {
        drop_bucket(table);
    }
    array_trim(&table->buckets, &table->capacity, table->bucket_count, sizeof(chain_link *));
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

static uint64_t reverse_bits(uint64_t bits) {
    const uint64_t odd_bits = UINT64_C(0x5555555555555555);
    const uint64_t odd_pairs = UINT64_C(0x3333333333333333);
    const uint64_t odd_fours = UINT64_C(0x0f0f0f0f0f0f0f0f);
    bits = (bits & odd_bits) << 1 | (bits >> 1 & odd_bits);
    bits = (bits & odd_pairs) << 2 | (bits >> 2 & odd_pairs);
    bits = (bits & odd_fours) << 4 | (bits >> 4 & odd_fours);
    return __builtin_bswap64(bits);
}

/* A link's place in an order that no growth changes, and in which each bucket holds one range. */
static uint64_t rank_of(const chain_link *link) {
    return reverse_bits(chains_key(link->hash));
}

/*
 * The chain whose range holds `rank`, which moves on to the next range, or to 0 after the last. If
 * the table has shrunk since `rank` was given, the chain may also hold links of lower ranks.
 */
static const chain_link *take_chain(const chains *table, uint64_t *rank) {
    if (table->bucket_count == 0) {
        *rank = 0;
        return NULL;
    }
    uint64_t key = reverse_bits(*rank);
    size_t half = table->mask / 2;
    bool is_split = (key & half) + half + 1 < table->bucket_count;
    size_t mask = is_split ? table->mask : half;
    *rank = (*rank | ~reverse_bits(mask)) + 1;
    return table->buckets[key & mask];
}

bool chains_scan(const chains *table, uint64_t *cursor, size_t wanted, chains_listing listing) {
    /* The list may leave out most links, so the buckets are counted too. */
    const size_t most_buckets_per_link = 16;
    uint64_t rank = *cursor;
    size_t buckets = 0;
    do {
        for (const chain_link *link = take_chain(table, &rank); link; link = link->next) {
            if (rank_of(link) >= *cursor && !listing.add(listing.list, link)) {
                return false;
            }
        }
    } while (rank != 0 && *listing.count < wanted && ++buckets / most_buckets_per_link < wanted);
    *cursor = rank;
    return true;
}
