/* Lets the stored formats' readers take a fuzzer's bytes, a few at a time. */
#ifndef TESTS_FUZZ_STORED_BYTES_H
#define TESTS_FUZZ_STORED_BYTES_H

#include "api/storing/item_reader.h"

/* The bytes must outlast the reader. One is open at a time. */
void open_stored_bytes(item_reader *in, const void *bytes, size_t size);

#endif
