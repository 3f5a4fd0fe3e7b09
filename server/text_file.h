/* Reads the small text files that flags name: tokens, keys and certificates. */
#ifndef SERVER_TEXT_FILE_H
#define SERVER_TEXT_FILE_H

#include "server/failure.h"

/*
 * The file's text, without a byte-order mark or the space around it, for the caller to free.
 * Returns NULL on failure, with a reason that names `flag`.
 */
char *text_file_read(const char *flag, const char *path, failure *why);

/* Copies `given`, or else reads the file at `path`. `*text` is NULL if both are. */
bool text_from_flags(const char *given, const char *file_flag, const char *path, char **text,
                     failure *why);

#endif
