/* A reply's body that is too long to hold, and so is made a piece at a time: a recording's file. */
#ifndef API_DOWNLOAD_H
#define API_DOWNLOAD_H

#include <stdbool.h>
#include <stddef.h>

typedef struct api_download api_download;

/*
 * Makes the next piece, which lasts until the next call, and is empty once the file has ended. It
 * takes no lock, but is too much work for an event loop. False without memory, which ends the file.
 */
bool api_download_next(api_download *download, const char **bytes, size_t *size);

/* Takes NULL. */
void api_download_close(api_download *download);

#endif
