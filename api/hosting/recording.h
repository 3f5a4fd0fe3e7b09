/* Every request that changed a world, as it was sent, and the meshes that those requests named. */
#ifndef API_HOSTING_RECORDING_H
#define API_HOSTING_RECORDING_H

#include "api/hosting/hosted_world.h"
#include "api/hosting/tape.h"

/* A mesh with the names that it had at some time. It holds both. */
typedef struct recorded_mesh {
    name_key name;
    stored_mesh *mesh;
    shared_names *names;
    bool is_renamed; /* an earlier one has the same mesh */
} recorded_mesh;

/*
 * It changes under its world's write lock. A download holds it, and so its meshes, for as long as
 * it needs them, even if the world goes meanwhile.
 */
typedef struct recording {
    registry_entry entry;
    holding held;
    byte_buffer meshes;         /* an array of pointers to its recorded_mesh */
    name_table latest;          /* of those, the last of each name */
    size_t dropped_mesh_memory; /* of those that it alone keeps in memory, as last seen */
    size_t seen_departures;     /* from the mesh store, by then */
    tape entries;
} recording;

/*
 * These two do nothing unless the world records. They cannot fail: if there is no room, the
 * recording ends before this change, and is `full`.
 */
/* The request that has just been committed. A world's first is its PUT. */
void record_request(host_context *host, hosted_world *world);
/* A world that has just been loaded, as the PUT that would make it. */
void record_loaded_world(api_service *service, hosted_world *world);

/* Holds a mesh that the request has named until the request ends. False without memory. */
bool note_named_mesh(host_context *host, stored_mesh *mesh);
void release_named_meshes(host_context *host);

/* Start one with both limits set, and free their bytes at the end. */
typedef struct recorded_entry {
    const recorded_mesh *mesh; /* or NULL, for a request */
    byte_buffer call;          /* its method and path */
    byte_buffer body;
} recorded_entry;

/* False at the end. A lack of memory is left in the buffers. */
bool recording_read(tape_reader *reader, recorded_entry *entry);

#endif
