/* Under random ticks, edits and rollbacks, a world answers as its model does, now and in the past.
 */
#include "tests/unit/core/world/model.h"

static void follow_model(int dimensions, double start_time) {
    model *twin = model_create(dimensions, start_time);
    while (twin->count < MODEL_TICKS) {
        assert_int_equal(model_advance(twin, random_whole(0, 4) > 0), COL_OK);
        double now = twin->ticks[twin->count - 1].time;
        double oldest = greater(start_time, now - 1);
        model_check(twin, now);
        model_check(twin, random_between(oldest, now));
        model_check(twin, greater(twin->ticks[random_whole(0, twin->count - 1)].time, oldest));
    }
    model_destroy(twin);
}

static void test_a_world_agrees_with_its_model(void **state) {
    (void)state;
    for (int round = 0; round < property_rounds(6); round++) {
        follow_model(2 + round % 2, round % 3 ? -2 : 1.8e9);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(test_a_world_agrees_with_its_model)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
