/* Counts that any thread may add to without a lock, and their text in Prometheus's format. */
#ifndef API_WIRE_PROMETHEUS_H
#define API_WIRE_PROMETHEUS_H

#include <stdatomic.h>
#include <stdint.h>
#include <stdio.h>

enum { HISTOGRAM_BOUNDS = 16 };

/* Start either zeroed. */
typedef _Atomic uint64_t counter;

typedef struct histogram {
    counter buckets[HISTOGRAM_BOUNDS + 1]; /* each observation is in one only */
    counter nanoseconds;
} histogram;

static inline void counter_add(counter *count, uint64_t more) {
    atomic_fetch_add_explicit(count, more, memory_order_relaxed);
}

void histogram_observe(histogram *times, double seconds);
uint64_t histogram_count(const histogram *times);

/* `type` is "counter", "gauge" or "histogram". */
void print_heading(FILE *out, const char *name, const char *type, const char *help);
/* `labels` is empty, or such as a="b",c="d". Nothing is escaped, so none may be a user's text. */
void print_sample(FILE *out, const char *name, const char *labels, double value);
void print_histogram(FILE *out, const char *name, const char *labels, const histogram *times);
/* A heading with its one sample. A name that ends in _total is a counter's, any other a gauge's. */
void print_metric(FILE *out, const char *name, const char *help, double value);

#endif
