/* A movable tree finds all that a scan does, and in the same order with and without AVX2. */
#include "core/tree/breadth_walk.h"
#include "core/tree/movable.h"
#include "core/tree/split.h"
#include "core/tree/walk.h"
#include "tests/unit/core/specimens.h"

enum { SLOTS = 600 };

typedef struct entry {
    bounds box;
    uint32_t handle;
    bool present, found;
} entry;

static bounds any_box(double range) {
    col_vec center = any_vector(3, range);
    return bounds_around(center, vec_abs(any_vector(3, random_whole(0, 20) ? 1 : 30)));
}

static bool reaches(const tree_query *query, double limit, const bounds *box) {
    col_vec below = vec_sub(box->min, query->box.max);
    col_vec above = vec_sub(box->max, query->box.min);
    if (query->kind == TREE_NEAR) {
        return vec_length(vec_max(vec_max(below, vec_negate(above)), vec_all(0))) <= limit;
    }
    double entry_time = 0;
    for (int axis = 0; axis < 3; axis++) {
        double first = vec_coordinate(below, axis) / vec_coordinate(query->direction, axis);
        double second = vec_coordinate(above, axis) / vec_coordinate(query->direction, axis);
        entry_time = greater(entry_time, lesser(first, second));
        limit = lesser(limit, greater(first, second));
    }
    return entry_time <= limit;
}

static void check_query(const movable_tree *moving, entry *entries) {
    tree_query query = {random_whole(0, 1) ? TREE_NEAR : TREE_CAST, any_box(20), any_direction(3),
                        0};
    query.direction.y = random_whole(0, 3) ? query.direction.y : 0;
    double limit = random_between(0, 12);
    tree portable = moving->tree;
    portable.avx2 = false;
    tree_walk walks[2];
    tree_walk_start(&walks[0], &moving->tree, &query);
    tree_walk_start(&walks[1], &portable, &query);
    uint32_t handles[2];
    while (tree_walk_next(&walks[0], limit, &handles[0])) {
        assert_true(tree_walk_next(&walks[1], limit, &handles[1]) && handles[0] == handles[1]);
        entry *met = moving->leaves[handles[0]].owner;
        assert_true(met->present && !met->found);
        met->found = true;
    }
    assert_false(tree_walk_next(&walks[1], limit, &handles[1]));
    for (int i = 0; i < SLOTS; i++) {
        assert_int_equal(entries[i].found,
                         entries[i].present && reaches(&query, limit, &entries[i].box));
        entries[i].found = false;
    }
}

static void change_one(movable_tree *moving, entry *changed, bool shrinking) {
    changed->box = any_box(20);
    if (!changed->present && !shrinking) {
        changed->handle = movable_insert(moving, &changed->box, changed);
        changed->present = true;
        assert_true(changed->handle != TREE_NONE);
    } else if (changed->present && (shrinking || random_whole(0, 2) == 0)) {
        entry *renumbered = movable_remove(moving, changed->handle);
        if (renumbered) {
            renumbered->handle = changed->handle;
        }
        changed->present = false;
    } else if (changed->present) {
        movable_move(moving, changed->handle, &changed->box);
    }
}

static void test_a_changing_tree_agrees_with_a_scan(void **state) {
    (void)state;
    static entry entries[SLOTS];
    movable_tree moving = {0};
    for (int round = 0; round < 400; round++) {
        for (int i = 0; i < 80; i++) {
            change_one(&moving, &entries[random_whole(0, SLOTS - 1)], round / 100 % 2);
        }
        if (round % 16 == 0) {
            movable_tidy(&moving);
        }
        check_query(&moving, entries);
        check_query(&moving, entries);
    }
    movable_free(&moving);
}

/* Boxes in a row, ever farther apart, make the heuristic peel off one at a time. */
static void test_no_input_makes_a_tree_tall(void **state) {
    (void)state;
    movable_tree moving = {0};
    for (int i = 0; i < 20000; i++) {
        bounds box = bounds_around(vec(i % 2 ? pow(1.002, i) * 1e-9 : 0, 0, 0), vec_all(0));
        assert_true(movable_insert(&moving, &box, &moving) != TREE_NONE);
    }
    assert_true(movable_height(&moving) < 10);
    movable_rebuild(&moving);
    assert_true(movable_height(&moving) <= 40);
    movable_free(&moving);
}

/* A sample of a long run is then likely to hold only items that lie in one place. */
static void test_a_lone_item_is_split_from_a_heap(void **state) {
    (void)state;
    enum { COUNT = 5000 };
    static tree_item items[COUNT];
    for (uint32_t i = 0; i < COUNT; i++) {
        bounds box = bounds_around(vec(i == 1 ? 100 : 0, 0, 0), vec_all(1));
        items[i] = (tree_item){float_box_around(&box, vec_all(0)), i};
    }
    assert_int_equal(split_by_heuristic(items, COUNT, 1), COUNT - 1);
    assert_int_equal(items[COUNT - 1].id, 1);
}

static void test_pending_children_are_ordered_as_their_keys(void **state) {
    (void)state;
    const float keys[] = {-INFINITY, -FLT_MAX, -2, -1, -FLT_MIN, 0, FLT_MIN, 1, 2, FLT_MAX};
    for (size_t i = 1; i < sizeof keys / sizeof *keys; i++) {
        assert_true(tree_pending_of(TREE_NONE, keys[i - 1]) < tree_pending_of(0, keys[i]));
        assert_int_equal((uint32_t)tree_pending_of(TREE_LEAF | 7, keys[i]), TREE_LEAF | 7);
    }
    assert_true(tree_pending_of(7, -0.0F) == tree_pending_of(7, 0));
}

static void test_the_table_lists_the_set_bits_of_every_mask(void **state) {
    (void)state;
    for (unsigned mask = 0; mask < 1U << TREE_WIDTH; mask++) {
        uint64_t digits = 0;
        for (int bit = TREE_WIDTH - 1; bit >= 0; bit--) {
            digits = mask >> bit & 1 ? digits << 8 | (uint64_t)bit : digits;
        }
        assert_int_equal(SET_BITS[mask], digits);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_a_changing_tree_agrees_with_a_scan),
        cmocka_unit_test(test_no_input_makes_a_tree_tall),
        cmocka_unit_test(test_a_lone_item_is_split_from_a_heap),
        cmocka_unit_test(test_pending_children_are_ordered_as_their_keys),
        cmocka_unit_test(test_the_table_lists_the_set_bits_of_every_mask),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
