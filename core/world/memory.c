/* Estimates a world's memory from counts that each change keeps, and holds its past to a size. */
#include "core/base/heap.h"
#include "core/world/forgetting.h"
#include "core/world/history.h"
#include "core/world/mover_record.h"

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
    size_t shelf_bytes = heap_bytes(sizeof(shelf)) + heap_bytes(4 * sizeof(tree_node));
    size_t span_bytes = heap_bytes(sizeof(span)) + heap_bytes(0) + MOVABLE_BYTES_PER_LEAF;
    size_t gone_count = world->known.count - world->body_count;
    size_t gone_bytes = world->known_body_bytes - world->present_body_bytes;
    return world->shelves.shelf_count * shelf_bytes + world->span_count * span_bytes +
           world->legs.bytes + world->phase_bytes + gone_bytes +
           gone_count * CHAINS_BYTES_PER_LINK + definitions->held - definitions->in_use;
}

col_memory col_world_memory(const col_world *world) {
    size_t stay_bytes = heap_bytes(sizeof(stay)) + CHAINS_BYTES_PER_LINK;
    return (col_memory){.present = present_memory(world),
                        .past = past_memory(world),
                        .occupants = world->inside.table.count * stay_bytes,
                        .trails = world->definitions.footprint.long_trails};
}

void col_world_limit_past(col_world *world, size_t bytes) {
    if (world->open.kind != NO_TRANSACTION) {
        return;
    }
    bodies_free_graveyard(world, SIZE_MAX);
    while (world->oldest_span && past_memory(world) > bytes) {
        forget_oldest_span(world);
        bodies_free_graveyard(world, SIZE_MAX);
    }
}
