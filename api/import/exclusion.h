/* The option `exclude`: patterns for the names of nodes that are to be left out. */
#ifndef API_IMPORT_EXCLUSION_H
#define API_IMPORT_EXCLUSION_H

#include "api/import/builder.h"

/* Tells whether any pattern matches a node's name, and notes each that does. */
bool mesh_match_exclusions(mesh_builder *builder, const char *name, bool *is_matched);

/*
 * Once the file is read: fails if a pattern matched nothing or no triangle is left, and drops the
 * vertices that are no longer used.
 */
bool mesh_finish_exclusions(mesh_builder *builder);

#endif
