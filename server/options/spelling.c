/* Suggests a flag by edit distance. */
#include "server/options/spelling.h"

#include <string.h>

enum { LONGEST_FLAG = 40 };

static size_t least(size_t a, size_t b) {
    return a < b ? a : b;
}

/* Levenshtein's distance, keeping one row of its table. */
static size_t edits_between(const char *typed, const char *known) {
    size_t length = strnlen(known, LONGEST_FLAG);
    size_t row[LONGEST_FLAG + 1];
    for (size_t column = 0; column <= LONGEST_FLAG; column++) {
        row[column] = column;
    }
    for (; *typed; typed++) {
        size_t diagonal = row[0]++;
        for (size_t column = 1; column <= length; column++) {
            size_t replaced = diagonal + (*typed != known[column - 1]);
            diagonal = row[column];
            row[column] = least(replaced, least(row[column], row[column - 1]) + 1);
        }
    }
    return row[length];
}

const flag *flag_spelt_like(const char *name) {
    const flag *nearest = NULL;
    size_t fewest = 3;
    for (const flag *each = FLAGS; each->name; each++) {
        size_t edits = edits_between(name, each->name);
        if (edits < fewest) {
            nearest = each;
            fewest = edits;
        }
    }
    return nearest;
}

/* Other servers' words for what --listen does. */
static bool means_listen(const char *name) {
    static const char *const WORDS[] = {"p", "port", "host", "bind", "addr", "address"};
    for (size_t i = 0; i < sizeof WORDS / sizeof *WORDS; i++) {
        if (strcmp(name, WORDS[i]) == 0) {
            return true;
        }
    }
    return false;
}

const flag *flag_meant_by(const char *name) {
    const flag *meant = flag_spelt_like(means_listen(name) ? "listen" : name);
    for (const flag *each = FLAGS; each->name && !meant && strlen(name) > 2; each++) {
        if (strstr(each->name, name) || strstr(name, each->name)) {
            meant = each;
        }
    }
    return meant;
}
