/* Reads the lines of a file that may be compressed with gzip. */
#ifndef SERVER_REPLAY_LINES_H
#define SERVER_REPLAY_LINES_H

#include "api/wire/buffer.h"

#include <stdio.h>
#include <zlib.h>

enum { LINE_READER_BYTES = 64 * 1024 };

typedef struct line_reader {
    FILE *file;
    byte_buffer line;  /* the latest, without its end */
    size_t number;     /* of that line, from 1 */
    const char *fault; /* why the text ends before the file does; or NULL */

    bool is_compressed, is_within_gzip, follows_return;
    z_stream gzip;
    char packed[LINE_READER_BYTES];
    char text[LINE_READER_BYTES];
    size_t at, size; /* in `text` */
} line_reader;

/* The file stays the caller's. */
void line_reader_open(line_reader *reader, FILE *file, size_t longest_line);
void line_reader_close(line_reader *reader);

/* False at the end, and at a `fault`. A line that a fault cuts short is not given. */
bool line_reader_next(line_reader *reader);

#endif
