/* Histograms of time, and version 0.0.4 of the text format. */
#include "api/wire/prometheus.h"

#include <string.h>

/* From a small query to a large upload. */
static const double BOUNDS[HISTOGRAM_BOUNDS] = {0.00005, 0.0001, 0.00025, 0.0005, 0.001, 0.0025,
                                                0.005,   0.01,   0.025,   0.05,   0.1,   0.25,
                                                0.5,     1,      5,       30};

void histogram_observe(histogram *times, double seconds) {
    size_t bucket = 0;
    while (bucket < HISTOGRAM_BOUNDS && seconds > BOUNDS[bucket]) {
        bucket++;
    }
    counter_add(&times->buckets[bucket], 1);
    counter_add(&times->nanoseconds, (uint64_t)(1e9 * seconds));
}

uint64_t histogram_count(const histogram *times) {
    uint64_t count = 0;
    for (size_t i = 0; i <= HISTOGRAM_BOUNDS; i++) {
        count += times->buckets[i];
    }
    return count;
}

void print_heading(FILE *out, const char *name, const char *type, const char *help) {
    fprintf(out, "# HELP %s %s\n# TYPE %s %s\n", name, help, name, type);
}

static void print_part(FILE *out, const char *name, const char *suffix, const char *labels,
                       double value) {
    fprintf(out, "%s%s%s%s%s %.16g\n", name, suffix, *labels ? "{" : "", labels, *labels ? "}" : "",
            value);
}

void print_sample(FILE *out, const char *name, const char *labels, double value) {
    print_part(out, name, "", labels, value);
}

/* The count is that of the buckets as they were read, so the two agree while others add. */
void print_histogram(FILE *out, const char *name, const char *labels, const histogram *times) {
    uint64_t count = 0;
    for (size_t i = 0; i <= HISTOGRAM_BOUNDS; i++) {
        char bound[16] = "+Inf";
        if (i < HISTOGRAM_BOUNDS) {
            snprintf(bound, sizeof bound, "%g", BOUNDS[i]);
        }
        char bounded[256];
        snprintf(bounded, sizeof bounded, "%s%sle=\"%s\"", labels, *labels ? "," : "", bound);
        count += times->buckets[i];
        print_part(out, name, "_bucket", bounded, (double)count);
    }
    print_part(out, name, "_sum", labels, (double)times->nanoseconds / 1e9);
    print_part(out, name, "_count", labels, (double)count);
}

void print_metric(FILE *out, const char *name, const char *help, double value) {
    const char *suffix = strrchr(name, '_');
    print_heading(out, name, suffix && strcmp(suffix, "_total") == 0 ? "counter" : "gauge", help);
    print_sample(out, name, "", value);
}
