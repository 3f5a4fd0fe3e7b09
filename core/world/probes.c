/* World queries of one shape against the bodies: sweep, collide and contact. */
#include "core/base/array.h"
#include "core/pair/queries.h"
#include "core/world/ranking.h"
#include "core/world/view.h"

typedef struct probing {
    view through;
    operand probe;
    col_shape probe_room, body_room;
    view_walk walk;
} probing;

static col_status place_probe(probing *state, col_probe probe) {
    if (probe.shape) {
        if (probe.shape->dimensions != state->through.world->options.dimensions) {
            return COL_MIXED_DIMENSIONS;
        }
        operand_place(&state->probe, probe.shape, &probe.shape->pose);
        return pair_check(probe.shape, probe.shape, false);
    }
    sighting found;
    if (!view_find(&state->through, probe.body, &found)) {
        return COL_NOT_FOUND;
    }
    state->through.self = found.seen;
    view_place(&state->through, &found, &state->probe_room, &state->probe);
    return COL_OK;
}

/* After a failure, the walk finds nothing. */
static void start_probing(probing *state, col_probe probe, const col_vec *motion) {
    if (state->through.status == COL_OK) {
        state->through.status = place_probe(state, probe);
    }
    tree_query query = {.kind = TREE_NEAR};
    if (state->through.status == COL_OK) {
        query = operand_query(&state->probe, motion, NULL);
    }
    view_walk_start(&state->walk, &state->through, &query);
}

static bool next_body(probing *state, double limit, operand *placed) {
    sighting found;
    if (!view_walk_next(&state->walk, limit, &found)) {
        return false;
    }
    view_place(&state->through, &found, &state->body_room, placed);
    return true;
}

col_status col_world_sweep(const col_world *world, col_probe probe, const col_vec *motion,
                           const col_filter *filter, col_work *work, col_sweep_hit *result) {
    probing state;
    state.through = view_open(world, filter, work);
    start_probing(&state, probe, motion);
    *result = (col_sweep_hit){.piece.triangle = -1};
    double length = vec_length(*motion);
    rank best = {INFINITY, 0, ""};
    double limit = 1;
    operand other;
    while (next_body(&state, limit, &other)) {
        col_sweep_hit hit;
        view_fail(&state.through, shapes_sweep(&state.probe, &other, *motion, limit, work, &hit));
        if (!hit.hit) {
            continue;
        }
        rank ranked = rank_at(hit.fraction * length, hit.point, hit.piece.body);
        if (hit.started_overlapping) {
            ranked.distance = -INFINITY; /* before a mere touch at the start */
        }
        if (rank_precedes(ranked, best)) {
            *result = hit;
            best = ranked;
            limit = lesser(limit, hit.fraction + ranked.margin / length);
        }
    }
    return view_close(&state.through);
}

col_status col_world_collide(const col_world *world, col_probe probe, const col_filter *filter,
                             col_work *work, col_ids *bodies) {
    probing state;
    state.through = view_open(world, filter, work);
    start_probing(&state, probe, NULL);
    bodies->count = 0;
    operand other;
    while (next_body(&state, 0, &other)) {
        col_collision collision;
        view_fail(&state.through, shapes_collide(&state.probe, &other, work, &collision));
        if (!collision.overlap) {
            continue;
        }
        if (array_reserve(&bodies->items, &bodies->capacity, bodies->count + 1, sizeof(char *))) {
            bodies->items[bodies->count++] = other.piece.body;
        } else {
            view_fail(&state.through, COL_NO_MEMORY);
        }
    }
    array_sort(bodies->items, bodies->count, sizeof(char *), array_compare_texts);
    return view_close(&state.through);
}

/* Keeps the `limit` nearest, and returns how near another must be to matter. */
static double keep_nearest(col_contacts *contacts, size_t limit, double reach) {
    sort_contacts(contacts);
    if (contacts->count < limit || limit == 0) {
        return reach;
    }
    contacts->count = limit;
    const col_contact_result *last = &contacts->items[limit - 1];
    rank farthest = rank_at(last->distance, last->point_b, last->piece.body);
    return last->endless ? reach : lesser(reach, farthest.distance + farthest.margin);
}

col_status col_world_contact(const col_world *world, col_probe probe, double max_distance,
                             size_t limit, const col_filter *filter, col_work *work,
                             col_contacts *contacts) {
    probing state;
    state.through = view_open(world, filter, work);
    start_probing(&state, probe, NULL);
    contacts->count = 0;
    double reach = max_distance;
    operand other;
    while (limit > 0 && next_body(&state, reach, &other)) {
        col_contact_result contact;
        view_fail(&state.through, shapes_contact(&state.probe, &other, reach, work, &contact));
        if (contact.distance == INFINITY) {
            continue;
        }
        if (!array_reserve(&contacts->items, &contacts->capacity, contacts->count + 1,
                           sizeof contact)) {
            view_fail(&state.through, COL_NO_MEMORY);
            break;
        }
        contacts->items[contacts->count++] = contact;
        if (contacts->count == limit || contacts->count / 2 >= limit) {
            reach = keep_nearest(contacts, limit, reach);
        }
    }
    keep_nearest(contacts, limit, reach);
    return view_close(&state.through);
}

col_status col_world_shape(const col_world *world, const char *id, const col_filter *filter,
                           col_shape *shape, col_vec *velocity) {
    view through = view_open(world, filter, NULL);
    sighting found;
    if (through.status == COL_OK && view_find(&through, id, &found)) {
        col_shape room;
        *shape = *sighting_shape(&found, through.hitboxes, &room);
        shape->pose = pose_compose(&found.pose, &shape->pose);
        *velocity = found.state->velocity;
    } else {
        view_fail(&through, COL_NOT_FOUND);
    }
    return view_close(&through);
}
