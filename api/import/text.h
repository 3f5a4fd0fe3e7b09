/*
 * Splits the text of an OBJ or STL file into lines and words. Lines end in LF, CR or both, `#`
 * starts a comment, and a backslash at the end of a line continues it.
 */
#ifndef API_IMPORT_TEXT_H
#define API_IMPORT_TEXT_H

#include "api/import/builder.h"
#include "api/import/bytes.h"

/* The current line's number is the builder's position, so every message names it. */
typedef struct mesh_text {
    mesh_builder *builder;
    const char *at;
    const char *end;
} mesh_text;

/* Control characters count: files get padded with NUL, and ended with Ctrl-Z. */
static inline bool mesh_is_space(char letter) {
    return (unsigned char)letter <= ' ';
}

mesh_text mesh_text_start(mesh_builder *builder, mesh_bytes bytes);
/* The next word of this line. It is empty at the line's end. */
mesh_bytes mesh_text_word(mesh_text *text);
/* The next word of this line or a later one. It is empty at the text's end. */
mesh_bytes mesh_text_any_word(mesh_text *text);
mesh_bytes mesh_text_first_word(mesh_bytes bytes);
/* Moves to the end of this line, and tells whether a backslash stands there. */
bool mesh_text_skip_line(mesh_text *text);

bool mesh_text_number(mesh_text *text, mesh_bytes word, double *value);
/* Reads the next three words as x, y and z. */
bool mesh_text_point(mesh_text *text, col_vec *point);
/* Fails with the word in quotes, followed by `complaint`. */
bool mesh_text_reject(mesh_text *text, mesh_bytes word, const char *complaint);

/* Compares in any letter case. */
static inline bool mesh_word_is(mesh_bytes word, const char *lower_case) {
    if (word.size != strlen(lower_case)) {
        return false;
    }
    for (size_t i = 0; i < word.size; i++) {
        char letter = word.data[i];
        if ((letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter) != lower_case[i]) {
            return false;
        }
    }
    return true;
}

#endif
