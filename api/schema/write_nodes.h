/* Writes the named nodes of a mesh file. */
#ifndef API_SCHEMA_WRITE_NODES_H
#define API_SCHEMA_WRITE_NODES_H

#include "api/import/mesh_names.h"
#include "api/wire/writer.h"

void write_mesh_bounds(value_writer *out, col_vec min, col_vec max);
/* As an item of an array. */
void write_mesh_node(value_writer *out, const mesh_names *names, const mesh_node *node);
/* The `node` and `material` of a triangle, where its mesh has them. */
void write_piece_names(value_writer *out, const col_piece *piece);

#endif
