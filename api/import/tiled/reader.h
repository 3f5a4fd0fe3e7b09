/*
 * What every part of the map's reader shares. All files become jansson values in the arena, shaped
 * as Tiled's JSON is, so none is ever released. The first failure is the one that is kept.
 */
#ifndef API_IMPORT_TILED_READER_H
#define API_IMPORT_TILED_READER_H

#include "api/import/tiled/map.h"

#include <jansson.h>

/* Of elements, or of arrays and objects. It bounds every recursion over a file. */
enum { TILED_MAX_DEPTH = 100 };
enum { TILED_PLACE_SIZE = 320 };

/* The members that hold an XML element's name and its text. */
#define TILED_TAG "#tag"
#define TILED_TEXT "#text"

#define TILED_SAVE_AGAIN " Open it in Tiled and save it again."

/* Where the reader is, for messages. */
typedef struct tiled_place {
    const char *file;    /* or NULL */
    const char *layer;   /* or NULL */
    int64_t object;      /* or 0 */
    const char *tileset; /* or NULL */
    uint32_t tile;       /* of that tileset */
} tiled_place;

typedef enum tiled_skip_kind {
    SKIP_TEXT,
    SKIP_SIZELESS,
    SKIP_CROSSED,
    SKIP_INHERITANCE,
    SKIP_KIND_COUNT
} tiled_skip_kind;

typedef struct tiled_skip {
    size_t count;
    tiled_place first;
} tiled_skip;

typedef struct tiled_reader {
    request_budget *budget;
    const tiled_options *options;
    tiled_output output;
    struct tiled_upload *upload;
    struct tiled_file *map;
    col_vec cell_size;
    size_t unpacked_bytes; /* of the cells that have been decoded */
    tiled_skip skipped[SKIP_KIND_COUNT];
    tiled_place place;
    bool has_failed;
} tiled_reader;

/* These return false. The message is opened with the reader's place. */
bool tiled_fail(tiled_reader *reader, problem_code code, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
bool tiled_out_of_memory(tiled_reader *reader);

/* Whether nothing has failed so far, the arena included. */
bool tiled_is_sound(tiled_reader *reader);
/* The same, after spending work, or checking a buffer or a status of the core. */
bool tiled_spend(tiled_reader *reader, size_t units);
bool tiled_check_buffer(tiled_reader *reader, const byte_buffer *buffer);
bool tiled_check_status(tiled_reader *reader, col_status status);

/* An empty buffer that may take a request's whole memory. */
byte_buffer tiled_buffer(const tiled_reader *reader);

/* Such as: "level.tmx", layer `walls`, object 7. `text` has room for TILED_PLACE_SIZE bytes. */
void tiled_describe_place(const tiled_place *place, char *text);

/* Counts something at the reader's place as left out, and returns true. */
bool tiled_leave_out(tiled_reader *reader, tiled_skip_kind kind);
void tiled_write_skipped(const tiled_reader *reader);

#endif
