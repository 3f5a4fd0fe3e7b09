/* The worker pool's bounds and fairness, with jobs that block until the test lets them go. */
#include "server/workers.h"

#include <semaphore.h>

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

enum { MOST_JOBS = 5000 };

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

static bool submit_as(workers *pool, unsigned lane, bool is_minor) {
    job *next = &jobs[job_count];
    *next = (job){.run = block_until_released, .context = next, .lane = lane, .is_minor = is_minor};
    bool accepted = workers_submit(pool, next);
    job_count += accepted;
    return accepted;
}

static bool submit(workers *pool, unsigned lane) {
    return submit_as(pool, lane, false);
}

static void occupy_a_thread(workers *pool, unsigned lane) {
    assert_true(submit(pool, lane));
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
    workers *pool =
        start((workers_size){.threads = 1, .queue = 2, .lane_threads = 1, .lane_queue = 2});
    occupy_a_thread(pool, 0);
    assert_true(submit(pool, 1));
    assert_true(submit(pool, 2));
    assert_false(submit(pool, 3));
    finish_all(pool);
}

static void a_blocked_lane_leaves_threads_and_queue_to_others(void **state) {
    (void)state;
    workers *pool =
        start((workers_size){.threads = 2, .queue = 4, .lane_threads = 1, .lane_queue = 2});
    unsigned busy = workers_lane("/v1/worlds/a", 12);
    occupy_a_thread(pool, busy);
    assert_true(submit(pool, busy));
    assert_true(submit(pool, busy));
    assert_false(submit(pool, busy));
    occupy_a_thread(pool, workers_lane("/v1/worlds/b", 12));
    /* It was the other lane's job that started, so this lane's share is still full. */
    assert_false(submit(pool, busy));
    finish_all(pool);
}

static void minor_jobs_leave_threads_and_queue_to_their_own_lane(void **state) {
    (void)state;
    workers *pool =
        start((workers_size){.threads = 2, .queue = 4, .lane_threads = 1, .lane_queue = 2});
    assert_true(submit_as(pool, 0, true));
    sem_wait(&started);
    assert_true(submit_as(pool, 1, true));
    assert_true(submit_as(pool, 2, true));
    occupy_a_thread(pool, 0);
    /* Neither of those that wait has started, so their share is still full. */
    assert_false(submit_as(pool, 3, true));
    assert_true(submit(pool, 0));
    finish_all(pool);
}

static void every_job_runs_and_each_lane_keeps_its_order(void **state) {
    (void)state;
    enum { LANES = 7 };
    workers *pool = start((workers_size){
        .threads = 4, .queue = MOST_JOBS, .lane_threads = 1, .lane_queue = MOST_JOBS});
    for (unsigned i = 0; i < MOST_JOBS; i++) {
        assert_true(submit(pool, i % LANES));
        sem_post(&released);
    }
    finish_all(pool);
    size_t seen[LANES] = {0};
    for (size_t i = 0; i < MOST_JOBS; i++) {
        assert_int_equal(finish_order[i] / LANES, seen[finish_order[i] % LANES]++);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_queue_is_bounded),
        cmocka_unit_test(a_blocked_lane_leaves_threads_and_queue_to_others),
        cmocka_unit_test(minor_jobs_leave_threads_and_queue_to_their_own_lane),
        cmocka_unit_test(every_job_runs_and_each_lane_keeps_its_order),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
