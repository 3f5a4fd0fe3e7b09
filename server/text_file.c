/* Reads a small text file, however an editor saved it. It may be a pipe, so it is read once. */
#include "server/text_file.h"

#include <ctype.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LARGEST_FILE = 256 * 1024 };

static const char BYTE_ORDER_MARK[] = "\xEF\xBB\xBF";

static char *trimmed_copy(const char *text) {
    if (strncmp(text, BYTE_ORDER_MARK, strlen(BYTE_ORDER_MARK)) == 0) {
        text += strlen(BYTE_ORDER_MARK);
    }
    text += strspn(text, " \t\r\n");
    size_t length = strlen(text);
    while (length > 0 && isspace((unsigned char)text[length - 1])) {
        length--;
    }
    return strndup(text, length);
}

/* Fills a zeroed buffer of LARGEST_FILE + 1 bytes. Returns what went wrong, or NULL. */
static const char *read_whole(const char *path, char *buffer) {
    FILE *file = fopen(path, "rb");
    if (!file) {
        return strerror(errno);
    }
    size_t size = fread(buffer, 1, LARGEST_FILE, file);
    int error = ferror(file) ? errno : 0;
    fclose(file);
    if (error) {
        return strerror(error);
    }
    if (size == LARGEST_FILE) {
        return "it is far too large; check the path";
    }
    return strlen(buffer) == size ? NULL : "it is binary or UTF-16; save it as UTF-8 text";
}

char *text_file_read(const char *flag, const char *path, failure *why) {
    char *buffer = calloc(LARGEST_FILE + 1, 1);
    const char *fault = buffer ? read_whole(path, buffer) : NULL;
    char *text = buffer && !fault ? trimmed_copy(buffer) : NULL;
    if (!text) {
        fail_with(why, "%s: cannot read '%s': %s", flag, path, fault ? fault : "out of memory");
    }
    free(buffer);
    return text;
}

bool text_from_flags(const char *given, const char *file_flag, const char *path, char **text,
                     failure *why) {
    if (path) {
        *text = text_file_read(file_flag, path, why);
        return *text != NULL;
    }
    *text = given ? strdup(given) : NULL;
    return *text || !given || fail_with(why, "out of memory");
}
