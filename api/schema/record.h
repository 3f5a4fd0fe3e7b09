/* Builds a body's record (see body_record.h) from a request whose shapes have been read. */
#ifndef API_SCHEMA_RECORD_H
#define API_SCHEMA_RECORD_H

#include "api/schema/field.h"

/*
 * Members that `body` does not name keep their text from `former`, which may be NULL. The record
 * is left in the reader's `scratch`.
 */
bool build_record(field body, const void *former);

#endif
