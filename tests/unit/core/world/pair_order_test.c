/* Pairs come out in the order of their ids' bytes, whatever the ids share. */
#include "core/world/pair_order.h"
#include "tests/unit/core/specimens.h"

#include <stdio.h>
#include <string.h>

enum { IDS = 60, LONGEST_ID = 40, MOST_PAIRS = 400 };

/* Few letters, so that ids often begin alike; one of them is past ASCII. */
static void make_id(char *id, const char *prefix, int number) {
    int length = sprintf(id, "%s", prefix);
    for (int left = random_whole(0, 12); left > 0; left--) {
        id[length++] = "aaaab\xC3"[random_whole(0, 5)];
    }
    sprintf(id + length, "%.0d", number); /* the first has no number */
}

static void test_pairs_are_sorted_by_bytes(void **state) {
    (void)state;
    static char ids[IDS][LONGEST_ID];
    static col_pair items[MOST_PAIRS];
    for (int round = 0; round < property_rounds(60); round++) {
        int uses[IDS][IDS] = {0};
        for (int i = 0; i < IDS; i++) {
            make_id(ids[i], round % 2 ? "player-number-" : "", i);
        }
        col_pairs pairs = {items, (size_t)random_whole(0, MOST_PAIRS), MOST_PAIRS};
        for (size_t i = 0; i < pairs.count; i++) {
            int a = round % 5 ? random_whole(0, IDS - 1) : 7;
            int b = random_whole(0, IDS - 1);
            items[i] = (col_pair){ids[a], ids[b]};
            uses[a][b]++;
        }
        assert_int_equal(sort_pairs(&pairs), COL_OK);
        for (size_t i = 0; i < pairs.count; i++) {
            const col_pair *before = &items[i - (i > 0)];
            int order = strcmp(before->a, items[i].a);
            assert_true(order < 0 || (order == 0 && strcmp(before->b, items[i].b) <= 0));
            int *left =
                &uses[(items[i].a - ids[0]) / LONGEST_ID][(items[i].b - ids[0]) / LONGEST_ID];
            assert_true(--*left >= 0);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(test_pairs_are_sorted_by_bytes)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
