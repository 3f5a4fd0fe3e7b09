/* Counts are kept as things happen. What the service holds is added up only when it is asked. */
#include "api/hosting/service_metrics.h"

#include "api/hosting/hosted_world.h"
#include "api/hosting/service.h"

const char *const REASON_NAMES[] = {
    [COL_ACCEPTED] = "accepted",  [COL_STALE] = "stale",       [COL_TOO_FAST] = "too_fast",
    [COL_BLOCKED] = "blocked",    [COL_AIRBORNE] = "airborne", [COL_BAD_ORIGIN] = "bad_origin",
    [COL_OCCLUDED] = "occluded",  [COL_MISSED] = "missed",     [COL_UNEXPOSED] = "unexposed",
    [REASON_INVALID] = "invalid",
};

static void add_verdicts(counter *counts, const uint32_t *tally) {
    for (size_t reason = 0; reason < REASON_COUNT; reason++) {
        if (tally[reason] > 0) {
            counter_add(&counts[reason], tally[reason]);
        }
    }
}

void metrics_count_tick(service_metrics *metrics, const verdict_tally *verdicts, double seconds) {
    histogram_observe(&metrics->tick_time, seconds);
    add_verdicts(metrics->moves, verdicts->moves);
    add_verdicts(metrics->shots, verdicts->shots);
}

/* Every reason that can be given is shown from the start, so that its first rise is seen. */
static void print_verdicts(FILE *out, const char *kind, const counter *counts, size_t first_refusal,
                           size_t last_refusal) {
    for (size_t reason = 0; reason < REASON_COUNT; reason++) {
        if (reason == COL_ACCEPTED || reason == REASON_INVALID ||
            (reason >= first_refusal && reason <= last_refusal)) {
            char labels[64];
            snprintf(labels, sizeof labels, "kind=\"%s\",reason=\"%s\"", kind,
                     REASON_NAMES[reason]);
            print_sample(out, "collided_verdicts_total", labels, (double)counts[reason]);
        }
    }
}

static void print_times(FILE *out, const char *name, const char *help, const histogram *times) {
    print_heading(out, name, "histogram", help);
    print_histogram(out, name, "", times);
}

typedef struct totals {
    size_t worlds, bodies, readers, meshes;
} totals;

static void add_world(void *context, registry_entry *entry) {
    totals *held = context;
    hosted_world *world = (hosted_world *)entry;
    held->worlds++;
    held->bodies += hosted_world_summary(world).body_count;
    held->readers += world->feed.reader_count;
}

static void add_mesh(void *held, registry_entry *entry) {
    (void)entry;
    ((totals *)held)->meshes++;
}

static void print_holdings(FILE *out, api_service *service) {
    totals held = {0};
    registry_visit(&service->worlds, add_world, &held);
    registry_visit(&service->meshes.meshes, add_mesh, &held);
    print_metric(out, "collided_worlds", "Worlds in memory.", (double)held.worlds);
    print_metric(out, "collided_bodies", "Bodies in those worlds.", (double)held.bodies);
    print_metric(out, "collided_meshes", "Stored meshes in memory.", (double)held.meshes);
    print_metric(out, "collided_held_memory_bytes", "Memory that worlds and meshes count as.",
                 (double)service->held.present);
    print_metric(out, "collided_history_memory_bytes", "Memory that their history counts as.",
                 (double)service->held.past);
    print_metric(out, "collided_stream_readers", "Open event streams.", (double)held.readers);
}

void print_service_metrics(FILE *out, api_service *service) {
    const service_metrics *metrics = &service->metrics;
    print_times(out, "collided_tick_duration_seconds",
                "Time for which a tick holds its world, its commit included.", &metrics->tick_time);
    print_times(out, "collided_commit_duration_seconds",
                "Time for which a change of a world waits for the store.", &metrics->commit_time);
    print_heading(out, "collided_verdicts_total", "counter", "Moves and shots judged.");
    print_verdicts(out, "move", metrics->moves, COL_STALE, COL_AIRBORNE);
    print_verdicts(out, "shot", metrics->shots, COL_BAD_ORIGIN, COL_UNEXPOSED);
    print_metric(out, "collided_stream_drops_total", "Readers dropped for falling behind.",
                 (double)metrics->dropped_readers);
    print_holdings(out, service);
}
