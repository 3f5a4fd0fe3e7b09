/* Readers say here which node and material the triangles that follow belong to. */
#ifndef API_IMPORT_NAMING_H
#define API_IMPORT_NAMING_H

#include "api/import/builder.h"
#include "api/import/bytes.h"

/*
 * Nodes are numbered from 1, and 0 stands for none. An empty name is none too. A name that is not
 * UTF-8 is read as Latin-1.
 */

/* Adds a node at the origin, even if another has that name. With no name, `number` is `parent`. */
bool mesh_add_node(mesh_builder *builder, mesh_bytes name, size_t parent, size_t *number);
/* Good until the next node is added. */
mesh_node *mesh_node_at(const mesh_builder *builder, size_t number);
/* How many more bytes of names and extras the mesh may have. */
size_t mesh_text_room(const mesh_builder *builder);
bool mesh_set_extras(mesh_builder *builder, size_t number, mesh_bytes json);

void mesh_use_node(mesh_builder *builder, size_t number);
/* Uses the node of that name, which is added if it is new. */
bool mesh_use_group(mesh_builder *builder, mesh_bytes name);
bool mesh_use_material(mesh_builder *builder, mesh_bytes name);

/* The rest is for the builder. The first notes a triangle that is about to be added or left out. */
bool mesh_name_triangle(mesh_builder *builder, const uint32_t corners[3]);
/* Hands the names to the file, or frees them after a failure. */
void mesh_naming_finish(mesh_builder *builder);

#endif
