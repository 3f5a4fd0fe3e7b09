/* What the mesh targets share. */
#ifndef TESTS_FUZZ_MESH_CHECK_H
#define TESTS_FUZZ_MESH_CHECK_H

#include "tests/fuzz/fuzz.h"

/*
 * Reads a file under small limits, and aborts unless the result is a sound mesh or a sound error.
 * Data that does not start with `prefix` is passed over, which holds the fuzzer to one reader.
 */
void check_mesh_file(const char *prefix, const uint8_t *data, size_t size);

#endif
