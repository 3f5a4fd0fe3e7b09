/* A large tree that changes a little at a time stays sound and tight, by work near the changes. */
#include "core/tree/branches.h"
#include "core/tree/regroup.h"
#include "core/tree/walk.h"
#include "tests/unit/core/specimens.h"

#include <stdlib.h>
#include <string.h>

enum { LEAVES = 20000, BATCH = 50, QUERIES = 500 };

#define SIDE 200.0

typedef struct entry {
    col_vec center, velocity;
    uint32_t handle;
} entry;

static entry entries[LEAVES];
static movable_tree moving;

static col_vec anywhere(void) {
    return vec(random_between(0, SIDE), random_between(0, 10), random_between(0, SIDE));
}

static bounds box_of(const entry *measured) {
    return bounds_around(measured->center, vec_all(0.5));
}

static void insert(entry *added, col_vec center) {
    added->center = center;
    bounds box = box_of(added);
    added->handle = movable_insert(&moving, &box, added);
    assert_true(added->handle != TREE_NONE);
}

static void take_out(const entry *removed) {
    entry *renumbered = movable_remove(&moving, removed->handle);
    if (renumbered) {
        renumbered->handle = removed->handle;
    }
}

static void move_to(entry *moved, col_vec center) {
    moved->center = center;
    bounds box = box_of(moved);
    movable_move(&moving, moved->handle, &box);
}

static void tidy_after_batch(int changes) {
    if (changes % BATCH == 0) {
        movable_tidy(&moving);
    }
}

static int fill(void **state) {
    (void)state;
    for (int i = 0; i < LEAVES; i++) {
        insert(&entries[i], anywhere());
        entries[i].velocity = vec(random_between(-0.2, 0.2), 0, random_between(-0.2, 0.2));
        tidy_after_batch(i);
    }
    return 0;
}

static int empty(void **state) {
    (void)state;
    movable_free(&moving);
    moving = (movable_tree){0};
    return 0;
}

/* Returns the height of a child, and counts the nodes and leaves that it leads to. */
static int check_child(uint32_t child, uint32_t place, size_t *reached) {
    float_box around = place == TREE_NONE ? float_box_empty() : box_at(&moving, place);
    ++*reached;
    if (child & TREE_LEAF) {
        const movable_leaf *leaf = &moving.leaves[child & ~TREE_LEAF];
        const entry *owner = leaf->owner;
        bounds box = box_of(owner);
        float_box own = float_box_around(&box, vec_all(0));
        assert_true(leaf->place == place && owner->handle == (child & ~TREE_LEAF));
        assert_true(float_box_holds(&around, &own));
        return 0;
    }
    const tree_node *node = &moving.tree.nodes[child];
    float_box own = tree_node_box(node);
    assert_true(place == TREE_NONE || float_box_holds(&around, &own));
    int below = 0;
    for (uint32_t slot = 0; slot < TREE_WIDTH; slot++) {
        if (node->children[slot] != TREE_NONE) {
            int height = check_child(node->children[slot], child * TREE_WIDTH + slot, reached);
            below = height > below ? height : below;
        }
    }
    assert_int_equal(moving.notes[child].place, place);
    assert_int_equal(moving.notes[child].height, below + 1);
    return below + 1;
}

static void check_soundness(void) {
    size_t reached = 0;
    assert_in_range(check_child(moving.tree.root, TREE_NONE, &reached), 1, 24);
    assert_int_equal(reached, moving.count + moving.tree.node_count);
}

static int64_t steps_of_queries(void) {
    int64_t steps = 0;
    for (int i = 0; i < QUERIES; i++) {
        col_vec center = vec(fmod(i * 37.7, SIDE), 5, i * SIDE / QUERIES);
        tree_walk walk;
        tree_walk_start(&walk, &moving.tree,
                        &(tree_query){.kind = TREE_NEAR, .box = bounds_around(center, vec_all(2))});
        for (uint32_t handle; tree_walk_next(&walk, 0, &handle);) {
            assert_in_range(handle, 0, moving.count - 1);
        }
        steps += walk.steps;
    }
    return steps;
}

static void check_soundness_and_tightness(void) {
    check_soundness();
    int64_t steps = steps_of_queries();
    movable_rebuild(&moving);
    check_soundness();
    assert_in_range(steps, 0, 2 * steps_of_queries());
}

static void test_it_stays_tight_as_it_grows(void **state) {
    (void)state;
    check_soundness_and_tightness();
}

static void test_it_stays_tight_as_leaves_jump(void **state) {
    (void)state;
    for (int i = 0; i < LEAVES / 3; i++) {
        move_to(&entries[random_whole(0, LEAVES - 1)], anywhere());
        tidy_after_batch(i);
    }
    check_soundness_and_tightness();
}

static void test_it_stays_tight_as_leaves_drift(void **state) {
    (void)state;
    for (int i = 0; i < 40 * LEAVES; i++) {
        entry *moved = &entries[i % LEAVES];
        move_to(moved, vec_add(moved->center, moved->velocity));
        tidy_after_batch(i);
    }
    check_soundness_and_tightness();
}

static void test_it_stays_low_with_every_leaf_in_one_place(void **state) {
    (void)state;
    for (int i = 0; i < LEAVES; i++) {
        move_to(&entries[i], vec_all(1));
        tidy_after_batch(i);
    }
    check_soundness();
}

static void test_it_gives_memory_back_as_it_shrinks(void **state) {
    (void)state;
    for (int i = LEAVES / 10; i < LEAVES; i++) {
        take_out(&entries[i]);
        tidy_after_batch(i);
    }
    assert_in_range(moving.leaf_capacity, 0, LEAVES / 2);
    assert_in_range(moving.tree.node_capacity, 0, LEAVES / 5);
    check_soundness_and_tightness();
}

static size_t count_altered(const tree_node *former, size_t count) {
    size_t altered = 0;
    for (size_t i = 0; i < count && i < moving.tree.node_count; i++) {
        const uint32_t *children = moving.tree.nodes[i].children;
        altered += memcmp(former[i].children, children, sizeof former[i].children) != 0;
    }
    return altered;
}

static void test_no_small_batch_reshapes_much_of_it(void **state) {
    (void)state;
    tree_node *former = malloc(LEAVES * sizeof *former);
    assert_non_null(former);
    for (int batch = 0; batch < 2 * LEAVES / BATCH; batch++) {
        size_t count = moving.tree.node_count;
        memcpy(former, moving.tree.nodes, count * sizeof *former);
        for (int i = 0; i < BATCH; i++) {
            entry *replaced = &entries[random_whole(0, LEAVES - 1)];
            take_out(replaced);
            insert(replaced, anywhere());
        }
        movable_tidy(&moving);
        assert_in_range(count_altered(former, count), 1, 2 * REGROUPED_BRANCHES);
    }
    free(former);
    check_soundness_and_tightness();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(test_it_stays_tight_as_it_grows, fill, empty),
        cmocka_unit_test_setup_teardown(test_it_stays_tight_as_leaves_jump, fill, empty),
        cmocka_unit_test_setup_teardown(test_it_stays_tight_as_leaves_drift, fill, empty),
        cmocka_unit_test_setup_teardown(test_it_stays_low_with_every_leaf_in_one_place, fill,
                                        empty),
        cmocka_unit_test_setup_teardown(test_it_gives_memory_back_as_it_shrinks, fill, empty),
        cmocka_unit_test_setup_teardown(test_no_small_batch_reshapes_much_of_it, fill, empty),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
