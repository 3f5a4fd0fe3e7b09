/* Rules for the texts that callers choose, and help for those that they misspell. */
#ifndef API_WIRE_TEXT_H
#define API_WIRE_TEXT_H

#include <stdbool.h>
#include <stddef.h>

/* A name is that of a world or mesh; a label is a body's id, a layer or a part's name. */
enum { NAME_MAX_BYTES = 64, LABEL_MAX_BYTES = 128 };

#define NAME_RULE "1 to 64 of A-Z a-z 0-9 . _ -, not starting with a dot"
#define LABEL_RULE "1 to 128 bytes of UTF-8 without control characters, and neither `.` nor `..`"

bool is_valid_name(const char *text, size_t size);
bool is_valid_label(const char *text, size_t size);

/* The bytes in the character that starts `text`, or 0 if it is not UTF-8. `size` is not 0. */
size_t utf8_character_size(const char *text, size_t size);

/* U+0000 to U+001F and U+007F to U+009F. `character` is valid UTF-8. */
bool is_control_character(const char *character);

/* How many bytes at the start of `text` are UTF-8. */
size_t utf8_valid_size(const char *text, size_t size);

/* Whether a list that ends with NULL, or is NULL, holds `name`. */
bool is_listed(const char *const *names, const char *name);

/* How many typing slips lie between two words. Letter case is free. */
size_t spelling_distance(const char *typed, const char *known);

/* Start one as {.typed = word}, and offer it every known word. */
typedef struct suggestion {
    const char *typed;
    char question[64]; /* " Did you mean `word`?" for the nearest; empty unless that is near */
    size_t distance;
    char known[320]; /* all the words offered, with commas between */
} suggestion;

void suggestion_offer(suggestion *hint, const char *known);
/* `known` ends with NULL, or is NULL. */
void suggestion_offer_all(suggestion *hint, const char *const *known);

#endif
