/*
 * Ear clipping: cuts off, one by one, corners whose triangle lies inside the outline. Cutting one
 * changes only its neighbours, so a queue of those replaces walks round the whole ring.
 */
#include "api/import/outline.h"

#include <math.h>

/*
 * Ordinary outlines take about a hundred steps a corner. The cap ends the quadratic cases, once
 * they have had enough steps for a face of a few thousand corners that winds over itself.
 */
enum { MAX_STEPS_PER_CORNER = 4096, FREE_STEPS = 1 << 26, WORK_PER_CORNER = 10 };

typedef struct clipper {
    mesh_builder *builder;
    mesh_outline *outline;
    mesh_corner *corners;
    uint32_t *queue; /* circular, with room for every corner */
    uint32_t queue_start;
    uint32_t queue_length;
    uint32_t remaining;
    uint32_t survivor; /* any corner that is still in the ring */
    size_t steps_paid;
} clipper;

static void enqueue(clipper *state, uint32_t index) {
    if (!state->corners[index].queued) {
        state->corners[index].queued = true;
        state->queue[(state->queue_start + state->queue_length++) % state->outline->count] = index;
    }
}

static uint32_t dequeue(clipper *state) {
    uint32_t index = state->queue[state->queue_start];
    state->queue_start = (state->queue_start + 1) % state->outline->count;
    state->queue_length--;
    state->corners[index].queued = false;
    return index;
}

/* Sending a neighbour to the back keeps triangles small, where a fan would make long slivers. */
static void revisit(clipper *state, uint32_t index) {
    state->corners[index].postponed = state->corners[index].queued;
    enqueue(state, index);
}

static double turn_at(const clipper *state, uint32_t index) {
    const mesh_corner *corner = &state->corners[index];
    return mesh_turn(state->corners[corner->previous].point, corner->point,
                     state->corners[corner->next].point);
}

/* A repeated corner, or one where the outline turns straight back. */
static bool is_spike(const clipper *state, uint32_t index) {
    const mesh_corner *corner = &state->corners[index];
    mesh_point a = state->corners[corner->previous].point;
    mesh_point b = corner->point;
    mesh_point c = state->corners[corner->next].point;
    return turn_at(state, index) == 0 && (a.x - b.x) * (c.x - b.x) + (a.y - b.y) * (c.y - b.y) >= 0;
}

static bool clip(clipper *state, uint32_t index) {
    mesh_corner *corner = &state->corners[index];
    mesh_outline_remove(state->outline, corner);
    state->remaining--;
    state->survivor = corner->next;
    revisit(state, corner->previous);
    revisit(state, corner->next);
    return mesh_add_triangle(state->builder, state->corners[corner->previous].vertex,
                             corner->vertex, state->corners[corner->next].vertex);
}

/* Spikes mislead the ear test, so they go as soon as they form: here, at the edge after `index`. */
static bool clip_spikes(clipper *state, uint32_t index) {
    while (state->remaining > 3) {
        uint32_t spike = is_spike(state, index) ? index : state->corners[index].next;
        if (!is_spike(state, spike)) {
            break;
        }
        index = state->corners[spike].previous;
        if (!clip(state, spike)) {
            return false;
        }
    }
    return true;
}

static bool clip_and_tidy(clipper *state, uint32_t index) {
    return clip(state, index) && clip_spikes(state, state->corners[index].previous);
}

static bool pay_for_steps(clipper *state) {
    const mesh_outline *outline = state->outline;
    if (outline->steps > FREE_STEPS && outline->steps / MAX_STEPS_PER_CORNER > outline->count) {
        return mesh_fail(state->builder, MESH_FILE_TOO_COMPLEX,
                         "The face of %u corners on line %zu is too tangled to split into "
                         "triangles. Triangulate the model when you export it.",
                         outline->count, state->builder->position);
    }
    size_t unpaid = outline->steps - state->steps_paid;
    state->steps_paid = outline->steps;
    return mesh_spend(state->builder, 1 + unpaid / 2);
}

static bool visit(clipper *state, uint32_t index) {
    mesh_corner *corner = &state->corners[index];
    if (corner->clipped) {
        return true;
    }
    if (corner->postponed) {
        corner->postponed = false;
        enqueue(state, index);
        return true;
    }
    bool is_ear = turn_at(state, index) > 0 && !mesh_outline_blocks(state->outline, corner);
    return pay_for_steps(state) && (!is_ear || clip_and_tidy(state, index));
}

/* Queues the whole ring, and returns the corner whose triangle is smallest. */
static uint32_t survey(clipper *state) {
    uint32_t smallest = state->survivor;
    uint32_t index = state->survivor;
    for (uint32_t i = 0; i < state->remaining; i++) {
        enqueue(state, index);
        if (fabs(turn_at(state, index)) < fabs(turn_at(state, smallest))) {
            smallest = index;
        }
        index = state->corners[index].next;
    }
    state->outline->steps += state->remaining;
    return smallest;
}

/* An outline with no ear crosses itself. First blame rounding; then cut where it matters least. */
static bool clip_round(clipper *state) {
    uint32_t before = state->remaining;
    uint32_t smallest = survey(state);
    while (state->queue_length > 0 && state->remaining > 3) {
        if (!visit(state, dequeue(state))) {
            return false;
        }
    }
    if (state->remaining < before) {
        return true;
    }
    if (!state->outline->lenient) {
        state->outline->lenient = true;
        return true;
    }
    return clip_and_tidy(state, smallest);
}

static bool clip_all(clipper *state) {
    for (uint32_t i = 0; i < state->outline->count; i++) {
        if (!state->corners[i].clipped && !clip_spikes(state, i)) {
            return false;
        }
    }
    while (state->remaining > 3) {
        if (!clip_round(state)) {
            return false;
        }
    }
    return clip(state, state->survivor);
}

bool mesh_clip_ears(mesh_builder *builder, mesh_outline *outline, uint32_t count) {
    mesh_corner *corners = outline->corners.data;
    for (uint32_t i = 0; i < count; i++) {
        corners[i].previous = (i + count - 1) % count;
        corners[i].next = (i + 1) % count;
    }
    outline->count = count;
    outline->steps = 0;
    outline->lenient = false;
    if (!mesh_spend(builder, (size_t)count * WORK_PER_CORNER) ||
        !mesh_block_reserve(builder, &outline->queue, count, sizeof(uint32_t)) ||
        !mesh_outline_build_tree(builder, outline)) {
        return false;
    }
    clipper state = {.builder = builder,
                     .outline = outline,
                     .corners = corners,
                     .queue = outline->queue.data,
                     .remaining = count,
                     .survivor = 1};
    return clip_all(&state);
}
