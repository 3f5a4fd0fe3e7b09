/* Reads a recording's calls. It gives only those that change a world or a mesh. */
#ifndef SERVER_REPLAY_READER_H
#define SERVER_REPLAY_READER_H

#include "api/api.h"
#include "api/hosting/name_table.h"
#include "server/failure.h"
#include "server/replay/lines.h"

typedef enum call_kind {
    CALL_MESH,
    CALL_WORLD, /* its PUT */
    CALL_BODY,  /* a PUT or a PATCH */
    CALL_TICK,
    CALL_DELETE /* of a world or a body */
} call_kind;

typedef struct recorded_call {
    call_kind kind;
    const char *method; /* static */
    const char *target;
    name_key name; /* of its world or mesh */
    const char *send;
    size_t send_size;
} recorded_call;

enum { LONGEST_CALL = 1024 };

typedef struct recording_reader {
    const char *path;
    FILE *file;
    line_reader lines;
    char call[LONGEST_CALL];
    byte_buffer send;
    bool has_world;
    bool has_failed;
    failure why; /* it names the file and the line */
} recording_reader;

/* A path of `-` is standard input. NULL on failure. */
recording_reader *recording_reader_open(const char *path, size_t longest_line, failure *why);
/* The same for a file that is open, which it takes over. */
recording_reader *recording_reader_over(FILE *file, const char *path, size_t longest_line);
/* Takes NULL. */
void recording_reader_close(recording_reader *reader);

/* The call lasts until the next is read. False at the end, and once it `has_failed`. */
bool recording_reader_next(recording_reader *reader, recorded_call *call);

/*
 * For text that may quote a file, which must not be able to steer a terminal. Bytes that are not
 * UTF-8 go too.
 */
void replace_control_characters(char *text);

/* Ends the recording at the latest line, and returns false. */
__attribute__((format(printf, 2, 3))) bool recording_reader_fail(recording_reader *reader,
                                                                 const char *format, ...);

#endif
