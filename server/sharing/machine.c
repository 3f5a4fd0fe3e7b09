/* Reads what Linux says of the machine's and the process's memory. */
#include "server/sharing/machine.h"

#include <limits.h>
#include <stdbool.h>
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

/* The second number is the resident pages. */
size_t memory_resident(void) {
    char sizes[128];
    if (!find_line("/proc/self/statm", "", sizes, sizeof sizes)) {
        return 0;
    }
    return strtoul(sizes + strcspn(sizes, " "), NULL, 10) * (size_t)sysconf(_SC_PAGESIZE);
}
