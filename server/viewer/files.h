/* The table of embedded files, which embed.sh writes at build time. */
#ifndef SERVER_VIEWER_FILES_H
#define SERVER_VIEWER_FILES_H

#include <stddef.h>

typedef struct viewer_file {
    const char *path; /* as in a URL */
    const char *content_type;
    const char *bytes;
    size_t size;
} viewer_file;

/* Ends with a row whose path is NULL. */
extern const viewer_file viewer_files[];

#endif
