/* The ledger's arithmetic, with no geometry, against figures worked out by hand. */
#include "core/referee/ledger/ledger.h"
#include "tests/unit/core/numbers.h"
#include "tests/unit/core/specimens.h"

#define EXACT 1e-9

/* It takes off at 10 m/s, and is at the top of its jump after 0.5 s. */
static col_mover jumper(void) {
    col_mover settings = col_mover_default(6);
    settings.jump_height = 2.5;
    settings.tolerance = 0.1;
    settings.burst = 0.25;
    return settings;
}

static rules rules_at(const col_mover *settings, double now) {
    return rules_of(settings, sine_cosine_of(PI / 4), vec(0, 1, 0), 20, now, 0);
}

static altitude standing_at_zero(const col_mover *settings) {
    rules rule = rules_at(settings, 0);
    altitude air;
    altitude_restart(&air, &rule, vec_all(0));
    return air;
}

static double ceiling_at(const altitude *air, const col_mover *settings, double now) {
    rules rule = rules_at(settings, now);
    return altitude_ceiling(air, &rule);
}

static void a_jump_falls_by_the_clock_after_its_burst(void **state) {
    (void)state;
    col_mover settings = jumper();
    altitude air = standing_at_zero(&settings);
    assert_near(ceiling_at(&air, &settings, 0), 2.6, EXACT);
    assert_near(ceiling_at(&air, &settings, 0.75), 2.6, EXACT);
    assert_near(ceiling_at(&air, &settings, 1.75), 2.6 - 10, EXACT);
}

static void distance_proves_time_that_the_clock_does_not(void **state) {
    (void)state;
    col_mover settings = jumper();
    altitude air = standing_at_zero(&settings);
    rules rule = rules_at(&settings, 0);
    altitude_advance(&air, &rule, 1);
    assert_near(ceiling_at(&air, &settings, 0), 0.1, EXACT);
}

static void a_glider_stops_speeding_up(void **state) {
    (void)state;
    col_mover settings = jumper();
    settings.has_glide_fall_speed = true;
    settings.glide_fall_speed = 2;
    altitude air = standing_at_zero(&settings);
    assert_near(ceiling_at(&air, &settings, 0.85), 2.5, EXACT);
    assert_near(ceiling_at(&air, &settings, 10.85), 2.5 - 20, EXACT);
}

static void a_ramp_adds_to_a_jump_only_if_the_mover_rose(void **state) {
    (void)state;
    col_mover settings = jumper();
    rules rule = rules_at(&settings, 0);
    altitude air = standing_at_zero(&settings);
    altitude_footing(&air, &rule, (foothold){.height = 0});
    altitude_footing(&air, &rule, (foothold){.height = 0, .ramp_speed = 2});
    assert_near(altitude_ceiling(&air, &rule), 2.6, EXACT);
    altitude_footing(&air, &rule, (foothold){.height = 1, .top = 1, .ramp_speed = 2});
    assert_near(altitude_ceiling(&air, &rule), 1 + 3.6 + 0.1, EXACT);
}

static double height_after_touches(bool is_bank) {
    col_mover settings = jumper();
    altitude air = standing_at_zero(&settings);
    double height = 0;
    for (int touch = 0; touch < 100; touch++) {
        rules rule = rules_at(&settings, 0.01 * touch);
        height = altitude_ceiling(&air, &rule);
        altitude_steep(&air, &rule, height, is_bank);
        altitude_settle(&air, &rule);
    }
    return height;
}

static void a_bank_pays_once_and_an_edge_never(void **state) {
    (void)state;
    assert_near(height_after_touches(true), 2.6 + 0.9, EXACT);
    assert_near(height_after_touches(false), 2.6, EXACT);
}

static void a_full_list_of_arcs_never_forgets_height(void **state) {
    (void)state;
    enum { ADDED = 4 * MAX_ARCS };
    col_mover settings = jumper();
    for (int round = 0; round < property_rounds(200); round++) {
        arc added[ADDED];
        arcs kept = {0};
        for (int i = 0; i < ADDED; i++) {
            rules rule = rules_at(&settings, 0.02 * i);
            added[i] = arc_from(&rule, random_between(0, 0.2) - 0.1 * i, random_between(9, 10));
            arcs_add(&kept, &rule, added[i]);
        }
        rules later = rules_at(&settings, random_between(0.5, 3));
        for (int i = 0; i < ADDED; i++) {
            assert_true(arcs_ceiling(&kept, &later) >= arc_ceiling(&added[i], &later) - EXACT);
        }
    }
}

static double cost_of(allowance *funds, const rules *rule, move_line line) {
    double before = funds->distance;
    allowance_pay(funds, rule, &line);
    return before - funds->distance;
}

static void an_allowance_refills_to_its_burst(void **state) {
    (void)state;
    col_mover settings = jumper();
    rules rule = rules_at(&settings, 0);
    allowance funds = allowance_full(&rule);
    assert_near(cost_of(&funds, &rule, (move_line){.to = vec(2, 0, 0)}), 2, EXACT);
    assert_near(allowance_excess(&funds), 0.4, EXACT);
    allowance_forgive(&funds);
    rules_set_time(&rule, 0.1);
    allowance_refill(&funds, &rule);
    assert_near(funds.distance, 0.6, EXACT);
    rules_set_time(&rule, 100);
    allowance_refill(&funds, &rule);
    assert_near(funds.distance, 1.6, EXACT);
}

static void a_slide_is_paid_for_once_and_only_downhill(void **state) {
    (void)state;
    col_mover settings = jumper();
    rules rule = rules_at(&settings, 0);
    allowance funds = allowance_full(&rule);
    col_vec downhill = vec(0.5, 0, 0);
    move_line across = {vec_all(0), vec(0, -1, 0.5), downhill};
    move_line down = {vec_all(0), vec(0.5, -1, 0), downhill};
    assert_near(cost_of(&funds, &rule, across), 0.5, EXACT);
    assert_near(cost_of(&funds, &rule, down), 0, EXACT);
    assert_near(cost_of(&funds, &rule, down), 0.5, EXACT);
}

static void a_push_serves_one_direction_until_it_expires(void **state) {
    (void)state;
    col_mover settings = jumper();
    rules rule = rules_at(&settings, 0);
    allowance funds = allowance_full(&rule);
    allowance_push(&funds, &rule, vec(4, 0, 0), 0.5);
    assert_near(cost_of(&funds, &rule, (move_line){.to = vec(-1, 0, 0)}), 1, EXACT);
    assert_near(cost_of(&funds, &rule, (move_line){.to = vec(1, 0, 0)}), 0, EXACT);
    rules_set_time(&rule, 0.76);
    allowance_refill(&funds, &rule);
    assert_near(cost_of(&funds, &rule, (move_line){.to = vec(1, 0, 0)}), 1, EXACT);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_jump_falls_by_the_clock_after_its_burst),
        cmocka_unit_test(distance_proves_time_that_the_clock_does_not),
        cmocka_unit_test(a_glider_stops_speeding_up),
        cmocka_unit_test(a_ramp_adds_to_a_jump_only_if_the_mover_rose),
        cmocka_unit_test(a_bank_pays_once_and_an_edge_never),
        cmocka_unit_test(a_full_list_of_arcs_never_forgets_height),
        cmocka_unit_test(an_allowance_refills_to_its_burst),
        cmocka_unit_test(a_slide_is_paid_for_once_and_only_downhill),
        cmocka_unit_test(a_push_serves_one_direction_until_it_expires),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
