/* What the fuzzers of Tiled maps share. Their seeds differ, and so what they explore. */
#ifndef TESTS_FUZZ_MAP_CHECK_H
#define TESTS_FUZZ_MAP_CHECK_H

#include "tests/fuzz/fuzz.h"

/* Uploads a map with the layers `a` and `b`. PUT must take back a world that it makes. */
int check_map(const uint8_t *data, size_t size);

#endif
