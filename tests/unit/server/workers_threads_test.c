/* The worker pool's bounds and fairness, with jobs that block until the test lets them go. */
#include "server/sharing/workers.h"

#include <semaphore.h>

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

enum { MOST_JOBS = 2000 };

static sem_t started;
static sem_t released;
static job jobs[MOST_JOBS];
static size_t job_count;
static size_t finish_order[MOST_JOBS];
static _Atomic size_t finished;

static void block_until_released(void *own_job) {
    sem_post(&started);
    sem_wait(&released);
    finish_order[finished++] = (size_t)((job *)own_job - jobs);
}

static workers *start(workers_size size) {
    sem_init(&started, 0, 0);
    sem_init(&released, 0, 0);
    job_count = 0;
    finished = 0;
    workers *pool = workers_start(size);
    assert_non_null(pool);
    return pool;
}

static party game(unsigned world) {
    return (party){PARTY_GAME, world, world};
}

static party reader(unsigned world) {
    return (party){PARTY_READER, 100 + world, 100 + world};
}

static party player(unsigned world, unsigned token) {
    return (party){PARTY_PLAYER, 200 + world, 1000 + 100 * world + token};
}

static bool submit(workers *pool, party who) {
    job *next = &jobs[job_count];
    *next = (job){.run = block_until_released, .context = next, .who = who};
    bool accepted = workers_submit(pool, next);
    job_count += accepted;
    return accepted;
}

static size_t submit_until_refused(workers *pool, party who) {
    size_t count = 0;
    while (submit(pool, who)) {
        count++;
    }
    return count;
}

static void occupy_a_thread(workers *pool, party who) {
    assert_true(submit(pool, who));
    sem_wait(&started);
}

static void finish_all(workers *pool) {
    for (size_t i = 0; i < job_count; i++) {
        sem_post(&released);
    }
    workers_stop(pool);
    assert_int_equal(finished, job_count);
}

static void the_queue_is_bounded(void **state) {
    (void)state;
    workers *pool = start((workers_size){.threads = 1, .queue = 2, .group_threads = 1});
    occupy_a_thread(pool, game(0));
    assert_true(submit(pool, game(1)));
    assert_true(submit(pool, game(2)));
    assert_false(submit(pool, game(3)));
    finish_all(pool);
}

static void each_flood_leaves_threads_and_queue_to_the_next_group(void **state) {
    (void)state;
    workers *pool = start((workers_size){.threads = 3, .queue = 64, .group_threads = 1});
    for (unsigned world = 0; world < 3; world++) {
        occupy_a_thread(pool, game(world));
        assert_int_equal(submit_until_refused(pool, game(world)), 32 >> world);
    }
    finish_all(pool);
}

static void players_and_readers_leave_threads_and_queue_to_games(void **state) {
    (void)state;
    workers *pool = start((workers_size){.threads = 4, .queue = 64, .group_threads = 1});
    occupy_a_thread(pool, reader(0));
    occupy_a_thread(pool, player(0, 0));
    for (unsigned world = 0; world < 50; world++) {
        submit_until_refused(pool, reader(world));
        submit_until_refused(pool, player(world, 0));
    }
    occupy_a_thread(pool, game(0));
    occupy_a_thread(pool, game(1));
    assert_int_equal(workers_measure(pool).queued, 48);
    assert_int_equal(submit_until_refused(pool, game(0)), 8);
    finish_all(pool);
}

static void one_player_leaves_threads_and_queue_to_the_rest_of_the_match(void **state) {
    (void)state;
    workers *pool = start((workers_size){.threads = 8, .queue = 64, .group_threads = 2});
    occupy_a_thread(pool, player(0, 0));
    assert_int_equal(submit_until_refused(pool, player(0, 0)), 12);
    occupy_a_thread(pool, player(0, 1));
    assert_int_equal(workers_measure(pool).queued, 12);
    finish_all(pool);
}

static void a_tick_and_then_a_newcomer_go_before_a_flood(void **state) {
    (void)state;
    workers *pool = start((workers_size){.threads = 1, .queue = 64, .group_threads = 1});
    occupy_a_thread(pool, reader(0));
    size_t newcomer = 1 + submit_until_refused(pool, reader(0));
    assert_true(submit(pool, reader(1)));
    assert_true(submit(pool, game(0)));
    finish_all(pool);
    assert_int_equal(finish_order[1], newcomer + 1);
    assert_int_equal(finish_order[2], newcomer);
}

static void every_job_runs_and_each_member_keeps_its_order(void **state) {
    (void)state;
    enum { WORLDS = 7 };
    workers *pool = start((workers_size){.threads = 4, .queue = 2 * MOST_JOBS, .group_threads = 1});
    for (unsigned i = 0; i < MOST_JOBS; i++) {
        assert_true(submit(pool, game(i % WORLDS)));
        sem_post(&released);
    }
    finish_all(pool);
    size_t seen[WORLDS] = {0};
    for (size_t i = 0; i < MOST_JOBS; i++) {
        assert_int_equal(finish_order[i] / WORLDS, seen[finish_order[i] % WORLDS]++);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_queue_is_bounded),
        cmocka_unit_test(each_flood_leaves_threads_and_queue_to_the_next_group),
        cmocka_unit_test(players_and_readers_leave_threads_and_queue_to_games),
        cmocka_unit_test(one_player_leaves_threads_and_queue_to_the_rest_of_the_match),
        cmocka_unit_test(a_tick_and_then_a_newcomer_go_before_a_flood),
        cmocka_unit_test(every_job_runs_and_each_member_keeps_its_order),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
