/* Finds a part of a body's record. The parts that can be long come last. */
#include "api/schema/body_record.h"

#include <string.h>

const char *record_text(const void *record, record_part part) {
    if (!record) {
        return "";
    }
    const char *text = record;
    for (unsigned skipped = 0; skipped < (unsigned)part; skipped++) {
        text += strlen(text) + 1;
    }
    return text;
}
