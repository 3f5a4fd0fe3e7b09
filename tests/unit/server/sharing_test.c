/* Who counts as one party, and that no party's greed leaves another without its share. */
#include "api/routes/table.h"
#include "server/sharing/meter.h"
#include "server/sharing/slots.h"
#include "server/sharing/turns.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

enum { MIB = 1024 * 1024, CAP = 256 * MIB, STEP = 100 * 1024 };

static party party_for(const char *method, const char *target, api_scope scope, const char *token) {
    static const char *const worlds[] = {"a", "b"};
    api_grant grant = {scope, .worlds = {worlds, 2}};
    return party_of(find_route(method, target), target, token ? &grant : NULL, token);
}

static party admin(const char *method, const char *target) {
    return party_for(method, target, SCOPE_ADMIN, NULL);
}

static void a_request_has_the_kind_of_its_route_unless_a_player_sent_it(void **state) {
    (void)state;
    assert_int_equal(admin("GET", "/healthz").kind, PARTY_STRANGER);
    assert_int_equal(admin("GET", "/nowhere").kind, PARTY_STRANGER);
    assert_int_equal(admin("POST", "/v1/worlds/a/batch").kind, PARTY_READER);
    assert_int_equal(admin("GET", "/v1/meshes").kind, PARTY_READER);
    assert_int_equal(admin("PUT", "/v1/meshes/a").kind, PARTY_BUILDER);
    assert_int_equal(admin("DELETE", "/v1/worlds/a").kind, PARTY_BUILDER);
    assert_int_equal(admin("POST", "/v1/worlds/a/tick").kind, PARTY_GAME);
    assert_int_equal(admin("PATCH", "/v1/worlds/a/bodies/p").kind, PARTY_GAME);
    assert_int_equal(party_for("POST", "/v1/worlds/a/tick", SCOPE_QUERY, "x.y").kind, PARTY_PLAYER);
}

static void a_token_cannot_pass_for_more_groups_than_it_has_worlds(void **state) {
    (void)state;
    party first = party_for("POST", "/v1/worlds/a/raycast", SCOPE_QUERY, "x.one");
    const char *const others[] = {"/v1/worlds/%61/pairs", "/v1/worlds/made-up/sweep", "/v1/batch"};
    for (size_t i = 0; i < sizeof others / sizeof *others; i++) {
        party other = party_for("POST", others[i], SCOPE_QUERY, "x.one");
        assert_true(other.group == first.group && other.member == first.member);
    }
    party teammate = party_for("POST", "/v1/worlds/a/raycast", SCOPE_QUERY, "x.two");
    assert_true(teammate.group == first.group && teammate.member != first.member);
    assert_int_not_equal(party_for("POST", "/v1/worlds/b/raycast", SCOPE_QUERY, "x.one").group,
                         first.group);
}

static void no_other_party_shares_both_of_a_games_places(void **state) {
    (void)state;
    enum { WORLDS = 400 };
    static party games[WORLDS];
    for (int i = 0; i < WORLDS; i++) {
        char target[64];
        snprintf(target, sizeof target, "/v1/worlds/match-%d/tick", i);
        games[i] = admin("POST", target);
        snprintf(target, sizeof target, "/v1/worlds/match-%d", i);
        party reader = admin("GET", target);
        for (int other = 0; other < i; other++) {
            assert_true(reader.group != games[other].group && reader.member != games[other].member);
            assert_true(games[i].group != games[other].group ||
                        games[i].member != games[other].member);
        }
    }
}

static int create_budget(void **state) {
    memory_budget *budget = calloc(1, sizeof *budget);
    if (budget) {
        budget->cap = CAP;
        budget->overhead = 16 * MIB;
    }
    *state = budget;
    return budget ? 0 : -1;
}

static int destroy_budget(void **state) {
    free(*state);
    return 0;
}

static size_t take_all(memory_budget *budget, party who) {
    memory_account account = {budget, .who = who};
    while (memory_take(&account, STEP)) {
        budget->allocated += STEP;
    }
    return account.held;
}

static void all_others_together_leave_a_reserve_for_ticks(void **state) {
    for (unsigned i = 0; i < 300; i++) {
        take_all(*state, (party){i % PARTY_GAME, 10 + i, 10 + i});
    }
    assert_in_range(take_all(*state, (party){PARTY_GAME, 1000, 1000}), CAP / 16, CAP / 8);
    assert_in_range(((memory_budget *)*state)->allocated, 0, CAP - 16 * MIB);
}

static void a_greedy_player_leaves_most_to_everyone_else(void **state) {
    size_t greedy = take_all(*state, (party){PARTY_PLAYER, 10, 10});
    assert_in_range(greedy, CAP / 16, CAP / 8);
    assert_in_range(take_all(*state, (party){PARTY_PLAYER, 10, 11}), greedy / 2, greedy);
    assert_in_range(take_all(*state, (party){PARTY_PLAYER, 20, 20}), greedy / 2, greedy);
    assert_in_range(take_all(*state, (party){PARTY_BUILDER, 30, 30}), CAP / 2, CAP);
}

static void a_game_that_piles_up_ticks_has_no_claim_on_the_reserve(void **state) {
    party greedy = {PARTY_GAME, 10, 10};
    memory_account first = {*state, .who = greedy};
    assert_true(memory_take(&first, MIB));
    assert_in_range(take_all(*state, greedy), CAP / 8, CAP / 3);
    assert_false(memory_is_overdrawn(&first));
    assert_in_range(take_all(*state, (party){PARTY_GAME, 20, 20}), CAP / 2, CAP);
    assert_true(memory_is_overdrawn(&first));
}

static void usual_ticks_and_small_requests_go_on_when_all_is_full(void **state) {
    memory_budget *budget = *state;
    budget->allocated = CAP;
    assert_in_range(take_all(budget, (party){PARTY_GAME, 10, 10}), MIB, 2 * MIB);
    assert_in_range(take_all(budget, (party){PARTY_READER, 20, 20}), STEP, MIB);
}

static void a_tick_does_not_wait_for_memory_that_will_never_come(void **state) {
    memory_account tick = {*state, .who = {PARTY_GAME, 10, 10}};
    assert_false(memory_take(&tick, CAP));
    assert_false(memory_await(&tick));
}

static void a_tick_waits_for_memory_that_another_request_held(void **state) {
    memory_budget *budget = *state;
    memory_account tick = {budget, .who = {PARTY_GAME, 10, 10}};
    budget->allocated = CAP - 20 * MIB;
    assert_false(memory_take(&tick, 50 * MIB));
    budget->allocated = 0;
    assert_true(memory_await(&tick));
    assert_true(memory_take(&tick, 50 * MIB));
    assert_int_equal(budget->awaited, 0);
}

static void the_meter_stops_many_small_allocations_at_the_share(void **state) {
    memory_budget *budget = *state;
    memory_account account = {budget, .who = {PARTY_PLAYER, 10, 10}};
    meter_start(budget);
    meter_charge(&account);
    ptrdiff_t taken = 0;
    while (meter_take(100)) {
        taken += 100;
    }
    meter_charge(NULL);
    assert_in_range(taken, CAP / 16, CAP / 8);
    assert_int_equal(account.held, taken);
    assert_true(meter_take(CAP));
    meter_count(-taken - CAP);
    assert_int_equal(budget->allocated, 0);
    meter_start(NULL);
}

static void a_newcomer_takes_a_slot_only_from_a_larger_group(void **state) {
    (void)state;
    static connection_slots all = {.limit = 4};
    unsigned loser = 0;
    assert_true(slots_take(&all, 1));
    while (slots_take(&all, 2)) {
    }
    assert_false(slots_claim(&all, 2));
    assert_false(slots_are_overbooked(&all, &loser));
    assert_true(slots_claim(&all, 1));
    assert_true(slots_are_overbooked(&all, &loser));
    assert_int_equal(loser, 2);
    slots_leave(&all, 2);
    assert_false(slots_claim(&all, 1));
}

static size_t turns_in_round(loop_turns *turns, party who) {
    size_t count = 0;
    for (; turns_allow(turns, who); count++) {
        turns_count(turns, who, 1000000);
    }
    return count;
}

static void a_round_is_short_however_many_players_there_are(void **state) {
    (void)state;
    static loop_turns turns;
    for (int round = 0; round < 2; round++) {
        turns_begin_round(&turns);
        size_t milliseconds = 0;
        for (unsigned player = 0; player < 100; player++) {
            milliseconds += turns_in_round(&turns, (party){PARTY_PLAYER, player / 10, player});
        }
        assert_int_equal(milliseconds, 6);
        for (unsigned world = 500; world < 600; world++) {
            assert_int_equal(turns_in_round(&turns, (party){PARTY_GAME, world, world}), 2);
        }
    }
}

#define MEMORY_TEST(test) cmocka_unit_test_setup_teardown(test, create_budget, destroy_budget)

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_request_has_the_kind_of_its_route_unless_a_player_sent_it),
        cmocka_unit_test(a_token_cannot_pass_for_more_groups_than_it_has_worlds),
        cmocka_unit_test(no_other_party_shares_both_of_a_games_places),
        MEMORY_TEST(all_others_together_leave_a_reserve_for_ticks),
        MEMORY_TEST(a_greedy_player_leaves_most_to_everyone_else),
        MEMORY_TEST(a_game_that_piles_up_ticks_has_no_claim_on_the_reserve),
        MEMORY_TEST(usual_ticks_and_small_requests_go_on_when_all_is_full),
        MEMORY_TEST(a_tick_does_not_wait_for_memory_that_will_never_come),
        MEMORY_TEST(a_tick_waits_for_memory_that_another_request_held),
        MEMORY_TEST(the_meter_stops_many_small_allocations_at_the_share),
        cmocka_unit_test(a_newcomer_takes_a_slot_only_from_a_larger_group),
        cmocka_unit_test(a_round_is_short_however_many_players_there_are),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
