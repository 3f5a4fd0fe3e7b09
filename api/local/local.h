/*
 * What the WebAssembly module exports, with arena_allocate; api/client/src/local calls it. One
 * call runs at a time: JavaScript builds a request's nodes in the arena, calls one function that
 * takes them, reads the reply, and ends the call. After false or NULL, the reply is a problem.
 */
#ifndef API_LOCAL_LOCAL_H
#define API_LOCAL_LOCAL_H

#include "api/wire/node.h"
#include "collide.h"

typedef struct local_world local_world;

/* The reply is in MessagePack, and lasts until the call ends. */
const char *local_reply(void);
void local_end(void);

/* `meshes` is an object of names and their geometry. */
local_world *local_create(const value_node *document, const value_node *meshes);
void local_destroy(local_world *world);

bool local_add_meshes(local_world *world, const value_node *meshes);
bool local_apply(local_world *world, const value_node *event);

bool local_raycast(local_world *world, const value_node *query);
bool local_sweep(local_world *world, const value_node *query);
bool local_collide(local_world *world, const value_node *query);
bool local_contact(local_world *world, const value_node *query);
bool local_trajectory(local_world *world, const value_node *query);

/* Its reply is not MessagePack, but the numbers that slide.c lays out. */
const struct slide_reply *local_slide(local_world *world, const value_node *query);
/*
 * The same with no request to read. `from`, `layers` and `exclude` may be NULL. It gives NULL with
 * no problem: ask again above.
 */
const struct slide_reply *local_plain_slide(local_world *world, const value_node *body,
                                            const col_vec *motion, const col_vec *from, bool drop,
                                            const value_node *layers, const value_node *exclude);

#endif
