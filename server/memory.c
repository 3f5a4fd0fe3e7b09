/*
 * Keeps the memory budget. Reserved bytes count twice once they are resident, which errs toward
 * refusing a request rather than toward being killed.
 */
#include "server/memory.h"

#include <limits.h>
#include <malloc.h>
#include <stdatomic.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <uv.h>

static bool find_line(const char *path, const char *prefix, char *line, int size) {
    FILE *file = fopen(path, "r");
    if (!file) {
        return false;
    }
    bool found = false;
    while (!found && fgets(line, size, file)) {
        found = strncmp(line, prefix, strlen(prefix)) == 0;
    }
    fclose(file);
    return found;
}

/* A limit of 0 stands for none. */
static uint64_t tighter(uint64_t bytes, uint64_t limit) {
    return limit > 0 && limit < bytes ? limit : bytes;
}

/* libuv 1.44 knows only the first version of control groups. A limit binds all groups below. */
static uint64_t within_unified_groups(uint64_t bytes) {
    static const char PREFIX[] = "0::";
    char line[PATH_MAX];
    if (!find_line("/proc/self/cgroup", PREFIX, line, sizeof line)) {
        return bytes;
    }
    char *group = line + strlen(PREFIX);
    for (char *end = strchr(group, '\n'); end; end = strrchr(group, '/')) {
        *end = '\0';
        char path[PATH_MAX + 32];
        char limit[32];
        snprintf(path, sizeof path, "/sys/fs/cgroup%s/memory.max", group);
        if (find_line(path, "", limit, sizeof limit)) {
            bytes = tighter(bytes, strtoull(limit, NULL, 10));
        }
    }
    return bytes;
}

size_t memory_of_machine(void) {
    uint64_t bytes = tighter(SIZE_MAX, uv_get_total_memory());
    return (size_t)within_unified_groups(tighter(bytes, uv_get_constrained_memory()));
}

/* Left to itself, glibc raises both as large pieces are freed, and each thread hoards its peak. */
void memory_tune_allocator(void) {
    mallopt(M_MMAP_THRESHOLD, 4 * 1024 * 1024);
    mallopt(M_TRIM_THRESHOLD, 8 * 1024 * 1024);
}

void memory_measure(memory_budget *budget) {
    /* The allocator keeps freed memory resident, which could hold the server at its cap. */
    if (atomic_exchange(&budget->ran_short, false)) {
        malloc_trim(0);
    }
    /* The second number is the resident pages. */
    char sizes[128];
    if (find_line("/proc/self/statm", "", sizes, sizeof sizes)) {
        size_t pages = strtoul(sizes + strcspn(sizes, " "), NULL, 10);
        budget->resident = pages * (size_t)sysconf(_SC_PAGESIZE);
    }
}

static bool fits(memory_budget *budget, size_t reserved, size_t bytes) {
    size_t used = budget->resident + reserved;
    if (used > budget->cap || bytes > budget->cap - used) {
        budget->ran_short = true;
        return false;
    }
    return true;
}

bool memory_has_room(memory_budget *budget, size_t bytes) {
    return fits(budget, budget->reserved, bytes);
}

bool memory_reserve(memory_budget *budget, size_t bytes) {
    size_t reserved = budget->reserved;
    while (fits(budget, reserved, bytes)) {
        if (atomic_compare_exchange_weak(&budget->reserved, &reserved, reserved + bytes)) {
            return true;
        }
    }
    return false;
}

void memory_release(memory_budget *budget, size_t bytes) {
    if (bytes > 0) {
        budget->reserved -= bytes;
    }
}
