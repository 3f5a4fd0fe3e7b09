/* Reads any bytes as SQLite's write-ahead log. Cut where it is said to be sound, it must be. */
#include "server/store/sqlite/write_ahead_log.h"
#include "tests/fuzz/fuzz.h"

#include <stdlib.h>

static wal_condition check(const uint8_t *data, size_t size, uint64_t *sound_bytes) {
    FILE *file = fmemopen((void *)data, size, "rb");
    if (!file) {
        abort();
    }
    wal_condition condition = write_ahead_log_check(file, sound_bytes);
    fclose(file);
    return condition;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    uint64_t sound_bytes = 0;
    uint64_t again = 0;
    if (check(data, size, &sound_bytes) == WAL_UNREADABLE || sound_bytes > size ||
        check(data, sound_bytes, &again) != WAL_SOUND || again != sound_bytes) {
        abort();
    }
    return 0;
}
