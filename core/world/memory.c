/* Estimates a world's memory from counts that each change keeps, and holds its past to a size. */
#include "core/base/heap.h"
#include "core/world/history.h"
#include "core/world/mover_record.h"

/* What a trail grows to with the default `burst`, at 60 ticks a second. */
enum { USUAL_TRAIL_CAPACITY = 96 };

/* A body's place in the table of ids, in a tree and in the placing order. */
enum { BYTES_TO_FIND_BODY = CHAINS_BYTES_PER_LINK + MOVABLE_BYTES_PER_LEAF + 2 * sizeof(body *) };

static size_t present_memory(const col_world *world) {
    const footprint *definitions = &world->definitions.footprint;
    size_t mover_bytes =
        heap_bytes(sizeof(mover_record)) + heap_bytes(USUAL_TRAIL_CAPACITY * sizeof(trail_entry));
    return heap_bytes(sizeof *world) + world->present_body_bytes +
           world->body_count * BYTES_TO_FIND_BODY + world->mover_count * mover_bytes +
           definitions->in_use + definitions->promised;
}

static size_t past_memory(const col_world *world) {
    const footprint *definitions = &world->definitions.footprint;
    size_t span_count = world->trees[PAST_TREE].count + world->trees[ENDLESS_PAST_TREE].count;
    size_t span_bytes = heap_bytes(sizeof(span)) + heap_bytes(0) + MOVABLE_BYTES_PER_LEAF;
    size_t gone_count = world->known.count - world->body_count;
    size_t gone_bytes = world->known_body_bytes - world->present_body_bytes;
    return span_count * span_bytes + world->leg_capacity * sizeof(leg) + gone_bytes +
           gone_count * CHAINS_BYTES_PER_LINK + definitions->held - definitions->in_use;
}

col_memory col_world_memory(const col_world *world) {
    return (col_memory){.present = present_memory(world), .past = past_memory(world)};
}

void col_world_limit_past(col_world *world, size_t bytes) {
    if (world->open.kind != NO_TRANSACTION) {
        return;
    }
    while (world->oldest_span && past_memory(world) > bytes) {
        history_forget_oldest(world);
    }
}
