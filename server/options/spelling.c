/* Suggests a flag by its spelling. */
#include "server/options/spelling.h"

#include "api/wire/text.h"

#include <string.h>

enum { MOST_SLIPS = 3 };

const flag *flag_spelt_like(const flag *table, const char *name) {
    const flag *nearest = NULL;
    size_t fewest = MOST_SLIPS + 1;
    for (const flag *each = table; each->name; each++) {
        size_t slips = spelling_distance(name, each->name);
        if (slips < fewest) {
            nearest = each;
            fewest = slips;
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

const flag *flag_meant_by(const flag *table, const char *name) {
    const flag *meant = flag_spelt_like(table, means_listen(name) ? "listen" : name);
    for (const flag *each = table; each->name && !meant && strlen(name) > 2; each++) {
        if (strstr(each->name, name) || strstr(name, each->name)) {
            meant = each;
        }
    }
    return meant;
}
