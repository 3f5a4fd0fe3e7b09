/* Tiled's two ways to write a map, a tileset or a template. Both give NULL on failure. */
#ifndef API_IMPORT_TILED_SYNTAX_H
#define API_IMPORT_TILED_SYNTAX_H

#include "api/import/tiled/reader.h"

/*
 * An element becomes an object of its attributes, TILED_TAG and TILED_TEXT, and its children become
 * the members that they are in JSON. If the text `is_utf8`, its own declaration does not count.
 */
json_t *tiled_parse_xml(tiled_reader *reader, mesh_bytes text, bool is_utf8);

/* An array of cells becomes text with commas, as in XML. */
json_t *tiled_parse_json(tiled_reader *reader, mesh_bytes text);

#endif
