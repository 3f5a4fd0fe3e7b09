/* Every pair of bodies that overlap. */
#include "core/base/array.h"
#include "core/pair/queries.h"
#include "core/tree/overlaps.h"
#include "core/world/pair_order.h"
#include "core/world/view.h"

/* Pairs of leaves wait in batches, so that their bodies can be fetched from memory together. */
enum { BATCH = 16 };

typedef struct pair_search {
    overlap_search search;
    view *through;
    view_tree trees[2];
    col_pairs *pairs;
    uint32_t waiting[BATCH][2];
    size_t waiting_count;
} pair_search;

/* Quicker than strcmp, as two ids mostly differ within a few bytes. */
static bool id_precedes(const char *first, const char *second) {
    while (*first && *first == *second) {
        first++;
        second++;
    }
    return (unsigned char)*first < (unsigned char)*second;
}

NOT_INLINED static void collide_pair(view *through, const operand *a, const operand *b,
                                     col_pairs *pairs) {
    col_collision collision;
    view_fail(through, shapes_collide(a, b, through->work, &collision));
    if (!collision.overlap) {
        return;
    }
    if (!world_allows_another_pair(through->world, pairs->count)) {
        view_fail(through, COL_TOO_COMPLEX);
        return;
    }
    if (!array_reserve(&pairs->items, &pairs->capacity, pairs->count + 1, sizeof(col_pair))) {
        view_fail(through, COL_NO_MEMORY);
        return;
    }
    pairs->items[pairs->count++] = (col_pair){a->piece.body, b->piece.body};
    view_spend(through, 16); /* its share of the sort */
}

static bool are_out_of_reach(const sighting *first, const sighting *second) {
    col_vec apart = vec_sub(first->pose.position, second->pose.position);
    return vec_square(apart) > square(sighting_reach(first) + sighting_reach(second));
}

/* Always with the lesser id as `a`, so that rounding cannot depend on the trees' order. */
static void test_pair(view *through, const sighting *first, const sighting *second,
                      col_pairs *pairs) {
    col_shape rooms[2];
    operand placed[2];
    view_place(through, first, &rooms[0], &placed[0]);
    view_place(through, second, &rooms[1], &placed[1]);
    bool in_order = id_precedes(first->seen->id, second->seen->id);
    collide_pair(through, &placed[!in_order], &placed[in_order], pairs);
}

FOR_EACH_CPU __attribute__((flatten)) static void test_waiting(pair_search *state) {
    view *through = state->through;
    for (size_t i = 0; i < state->waiting_count && through->status == COL_OK; i++) {
        sighting first;
        sighting second;
        if (view_sight(through, &state->trees[0], state->waiting[i][0], &first) &&
            view_sight(through, &state->trees[1], state->waiting[i][1], &second) &&
            !are_out_of_reach(&first, &second)) {
            test_pair(through, &first, &second, state->pairs);
        }
    }
    view_spend(through, (int64_t)state->waiting_count + state->search.steps);
    state->search.steps = 0;
    state->waiting_count = 0;
}

static bool visit_leaves(overlap_search *search, uint32_t first_leaf, uint32_t second_leaf) {
    pair_search *state = (pair_search *)search;
    const uint32_t leaves[2] = {first_leaf, second_leaf};
    for (int side = 0; side < 2; side++) {
        state->waiting[state->waiting_count][side] = leaves[side];
        if (state->trees[side].kind < PRESENT_TREES) {
            body_prefetch(state->trees[side].tree->leaves[leaves[side]].owner, offsetof(body, now));
        }
    }
    if (++state->waiting_count == BATCH) {
        test_waiting(state);
    }
    return state->through->status == COL_OK;
}

static bool holds_endless(tree_kind kind) {
    return kind == ENDLESS_TREE || kind == ENDLESS_PAST_TREE;
}

static void pair_trees(view *through, view_tree first, view_tree second, col_pairs *pairs) {
    if (through->status != COL_OK || holds_endless(first.kind) != holds_endless(second.kind)) {
        return;
    }
    pair_search state = {
        {.first = &first.tree->tree, .second = &second.tree->tree, .visit = visit_leaves},
        through,
        {first, second},
        pairs,
        .waiting_count = 0};
    tree_find_overlaps(&state.search);
    test_waiting(&state);
}

/* An endless body's bounds meet all others, but a query of its own plane does not. */
static void pair_endless_body(view *through, const sighting *endless, col_pairs *pairs) {
    col_shape room;
    operand placed;
    view_place(through, endless, &room, &placed);
    tree_query query = operand_query(&placed, NULL, NULL);
    view_walk walk;
    view_walk_start(&walk, through, &query);
    sighting other;
    while (view_walk_next(&walk, 0, &other)) {
        if (!other.state->defined->endless) {
            test_pair(through, endless, &other, pairs);
        }
    }
}

static void pair_endless_tree(view *through, const view_tree *endless, col_pairs *pairs) {
    for (uint32_t handle = 0; handle < endless->tree->count; handle++) {
        sighting found;
        if (view_sight(through, endless, handle, &found)) {
            pair_endless_body(through, &found, pairs);
        }
    }
}

static void find_pairs(view *through, col_pairs *pairs) {
    view_tree trees[MOST_VIEW_TREES];
    size_t count = view_list_trees(through, trees);
    for (size_t first = 0; first < count; first++) {
        for (size_t second = first; second < count; second++) {
            pair_trees(through, trees[first], trees[second], pairs);
        }
        if (holds_endless(trees[first].kind)) {
            pair_endless_tree(through, &trees[first], pairs);
        }
    }
}

static void find_contacts(view *through, const col_pairs *pairs, col_contacts *contacts) {
    contacts->count = 0;
    if (!array_reserve(&contacts->items, &contacts->capacity, pairs->count,
                       sizeof *contacts->items)) {
        view_fail(through, COL_NO_MEMORY);
    }
    for (size_t i = 0; i < pairs->count && through->status == COL_OK; i++) {
        sighting first;
        sighting second;
        col_shape rooms[2];
        operand a;
        operand b;
        view_find(through, pairs->items[i].a, &first);
        view_find(through, pairs->items[i].b, &second);
        view_place(through, &first, &rooms[0], &a);
        view_place(through, &second, &rooms[1], &b);
        col_contact_result *contact = &contacts->items[contacts->count++];
        view_fail(through, shapes_contact(&a, &b, INFINITY, through->work, contact));
    }
}

col_status col_world_pairs(const col_world *world, const col_filter *filter, col_work *work,
                           col_pairs *pairs, col_contacts *contacts) {
    view through = view_open(world, filter, work);
    pairs->count = 0;
    find_pairs(&through, pairs);
    if (through.status == COL_OK) {
        view_fail(&through, sort_pairs(pairs));
    }
    if (contacts) {
        find_contacts(&through, pairs, contacts);
    }
    return view_close(&through);
}
