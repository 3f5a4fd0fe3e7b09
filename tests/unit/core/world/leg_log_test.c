/* The log of legs, against a plain list of what it should hold. */
#include "core/world/leg_log.h"
#include "tests/unit/core/specimens.h"

enum { MOST_LEGS = 4000 };

/* Each leg's time is its number. Those from `first` to before `end` must be there. */
typedef struct model {
    leg_log log;
    const past_leg *legs[MOST_LEGS];
    size_t first, end;
} model;

static void append(model *kept, size_t count) {
    for (; count > 0 && kept->end < MOST_LEGS; count--) {
        if (!leg_log_has_room(&kept->log, 2)) {
            assert_true(leg_log_add_block(&kept->log, (size_t)random_between(0, 40)));
        }
        kept->legs[kept->end] = leg_log_append(&kept->log, (past_leg){.from = (double)kept->end});
        kept->end++;
    }
}

static void check(const model *kept) {
    for (size_t i = kept->first; i < kept->end; i++) {
        assert_true(kept->legs[i]->from == (double)i);
    }
    size_t needed = (kept->end - kept->first) * sizeof(past_leg);
    assert_in_range(kept->log.bytes, needed, needed * 5 / 4 + 150 * sizeof(past_leg));
}

static void test_legs_stay_until_they_are_dropped(void **state) {
    (void)state;
    model kept = {0};
    while (kept.end < MOST_LEGS) {
        size_t committed = kept.end;
        append(&kept, (size_t)random_between(1, 150));
        if (random_between(0, 1) < 0.3) {
            leg_log_drop_newest(&kept.log, kept.end - committed);
            kept.end = committed;
        } else {
            kept.first += (size_t)random_between(0, (double)(kept.end - kept.first) / 2);
            leg_log_drop_before(&kept.log, kept.legs[kept.first]);
        }
        check(&kept);
    }
    leg_log_drop_before(&kept.log, NULL);
    assert_int_equal(kept.log.bytes, 0);
}

static void test_the_largest_block_can_be_filled(void **state) {
    (void)state;
    leg_log log = {0};
    assert_true(leg_log_add_block(&log, SIZE_MAX));
    size_t count = 0;
    for (; leg_log_has_room(&log, 1); count++) {
        leg_log_append(&log, (past_leg){0});
    }
    assert_in_range(count * sizeof(past_leg), log.bytes - 2 * sizeof(past_leg), log.bytes);
    leg_log_drop_newest(&log, count);
    assert_int_equal(log.bytes, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_legs_stay_until_they_are_dropped),
        cmocka_unit_test(test_the_largest_block_can_be_filled),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
