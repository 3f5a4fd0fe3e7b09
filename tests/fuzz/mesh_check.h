/* What the mesh targets share. */
#ifndef TESTS_FUZZ_MESH_CHECK_H
#define TESTS_FUZZ_MESH_CHECK_H

#include "tests/fuzz/fuzz.h"

#include <stdbool.h>

/*
 * Reads a file under small limits, and aborts unless the result is a sound mesh or a sound error.
 * Data that does not start with `prefix` is passed over, which holds the fuzzer to one reader.
 */
void check_mesh_file(const char *prefix, const uint8_t *data, size_t size);
/* The same, with the options that a heightmap needs. */
void check_heightmap_file(const uint8_t *data, size_t size, bool is_r16);
/* The same for the GLB of these two chunks. In `json`, each ' stands for a ". */
void check_as_glb(const char *json, const uint8_t *binary, size_t size);

#endif
