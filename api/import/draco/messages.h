/* What passes over the socket between a request's thread and its Draco decoder. */
#ifndef API_IMPORT_DRACO_MESSAGES_H
#define API_IMPORT_DRACO_MESSAGES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Started under this name, with the socket as its input, the program is a decoder. */
extern const char DRACO_DECODER_NAME[];

/* A decoder that fails sends nothing, and exits. */
enum { DRACO_EXIT_DAMAGED = 10, DRACO_EXIT_NO_ROOM = 11 };

/* The packed bytes follow. */
typedef struct draco_job {
    uint64_t packed_size;
    uint64_t max_memory;
    uint64_t max_seconds; /* of CPU time, for this job and all before it */
} draco_job;

/*
 * `size` bytes follow: a draco_attribute for each, three uint32_t for each triangle, then values.
 */
typedef struct draco_reply {
    uint64_t size;
    uint32_t point_count;
    uint32_t triangle_count;
    uint64_t attribute_count;
} draco_reply;

typedef struct draco_attribute {
    uint64_t offset; /* of its values, one for each point, among the reply's bytes */
    uint32_t id;
    uint16_t component; /* glTF's code; 0 for a type that glTF lacks */
    uint16_t component_count;
} draco_attribute;

/* Each moves all `size` bytes, or fails. */
bool draco_send(int socket, const void *data, size_t size);
bool draco_receive(int socket, void *data, size_t size);

#ifdef __cplusplus
}
#endif

#endif
