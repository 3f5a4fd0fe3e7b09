/* A hash table of vertex numbers, with linear probing. A slot holds a number plus one, or 0. */
#include "api/import/weld.h"

#include <string.h>

enum { FIRST_SLOT_COUNT = 64, WORK_PER_PROBE = 2 };

static uint64_t mix(uint64_t hash, double coordinate) {
    uint64_t bits = 0;
    memcpy(&bits, &coordinate, sizeof bits);
    /* Round numbers differ only in their top bits, so fold those down before and after. */
    hash = (hash ^ bits ^ bits >> 32) * UINT64_C(0x9E3779B97F4A7C15);
    return hash ^ hash >> 29;
}

/* The point's slot, or the empty one for it. Probes cost work, which bounds a hostile file. */
static uint32_t *find_slot(mesh_builder *builder, const mesh_welder *welder, col_vec point) {
    const col_vec *vertices = builder->vertices.data;
    uint32_t *slots = welder->slots.data;
    size_t mask = welder->slots.size / sizeof *slots - 1;
    size_t at = (size_t)mix(mix(mix(0, point.x), point.y), point.z) & mask;
    for (; mesh_spend(builder, WORK_PER_PROBE); at = (at + 1) & mask) {
        if (slots[at] == 0) {
            return &slots[at];
        }
        col_vec held = vertices[slots[at] - 1];
        if (held.x == point.x && held.y == point.y && held.z == point.z) {
            return &slots[at];
        }
    }
    return NULL;
}

/* Keeps the table at most half full. */
static bool make_room(mesh_builder *builder, mesh_welder *welder) {
    size_t slot_count = welder->slots.size / sizeof(uint32_t);
    size_t vertex_count = builder->file->vertex_count;
    if (2 * vertex_count < slot_count) {
        return true;
    }
    slot_count = slot_count == 0 ? FIRST_SLOT_COUNT : 2 * slot_count;
    if (!mesh_block_zero(builder, &welder->slots, slot_count, sizeof(uint32_t))) {
        return false;
    }
    const col_vec *vertices = builder->vertices.data;
    for (size_t i = 0; i < vertex_count; i++) {
        uint32_t *slot = find_slot(builder, welder, vertices[i]);
        if (slot == NULL) {
            return false;
        }
        *slot = (uint32_t)i + 1;
    }
    return true;
}

bool mesh_weld(mesh_builder *builder, mesh_welder *welder, col_vec point, uint32_t *index) {
    if (!mesh_convert_point(builder, &point) || !make_room(builder, welder)) {
        return false;
    }
    uint32_t *slot = find_slot(builder, welder, point);
    if (slot == NULL) {
        return false;
    }
    if (*slot == 0) {
        if (!mesh_append_vertex(builder, point)) {
            return false;
        }
        *slot = (uint32_t)builder->file->vertex_count;
    }
    *index = *slot - 1;
    return true;
}
