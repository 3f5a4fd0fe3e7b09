/* Every pair of bodies that overlap. */
#include "core/base/array.h"
#include "core/pair/queries.h"
#include "core/world/ranking.h"
#include "core/world/view.h"

#include <string.h>

static void test_pair(view *through, const operand *a, const operand *b, col_pairs *pairs) {
    col_collision collision;
    view_fail(through, shapes_collide(a, b, through->work, &collision));
    if (!collision.overlap) {
        return;
    }
    if (!array_reserve(&pairs->items, &pairs->capacity, pairs->count + 1, sizeof(col_pair))) {
        view_fail(through, COL_NO_MEMORY);
        return;
    }
    pairs->items[pairs->count++] = (col_pair){a->piece.body, b->piece.body};
    view_spend(through, 16); /* its share of the sort */
}

/* Each pair is tested once, from the side of its lesser id. */
static void find_partners(view *through, const sighting *first, col_pairs *pairs) {
    operand a;
    sighting_place(first, &a);
    tree_query query = operand_query(&a, NULL, NULL);
    view_walk walk;
    view_walk_start(&walk, through, &query);
    sighting second;
    while (view_walk_next(&walk, 0, &second)) {
        if (second.seen != first->seen && strcmp(first->seen->id, second.seen->id) < 0) {
            operand b;
            sighting_place(&second, &b);
            test_pair(through, &a, &b, pairs);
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
        operand a;
        operand b;
        view_find(through, pairs->items[i].a, &first);
        view_find(through, pairs->items[i].b, &second);
        sighting_place(&first, &a);
        sighting_place(&second, &b);
        col_contact_result *contact = &contacts->items[contacts->count++];
        view_fail(through, shapes_contact(&a, &b, INFINITY, through->work, contact));
    }
}

col_status col_world_pairs(const col_world *world, const col_filter *filter, col_work *work,
                           col_pairs *pairs, col_contacts *contacts) {
    view through = view_open(world, filter, work);
    pairs->count = 0;
    view_walk everything;
    view_walk_start(&everything, &through,
                    &(tree_query){.kind = TREE_NEAR, .box = bounds_endless()});
    sighting first;
    while (view_walk_next(&everything, 0, &first)) {
        find_partners(&through, &first, pairs);
    }
    if (through.status == COL_OK) {
        sort_pairs(pairs);
    }
    if (contacts) {
        find_contacts(&through, pairs, contacts);
    }
    return view_close(&through);
}
