/* Checks names, labels and UTF-8, and finds the known word nearest to a misspelt one. */
#include "api/wire/text.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

/* Longer words are compared by their beginnings, which bounds the cost. */
enum { COMPARED_BYTES = 32 };

/* Two words are near if no more than one in this many of their letters has no match. */
enum { NEAR_ENOUGH = 3 };

bool is_valid_name(const char *text, size_t size) {
    if (size == 0 || size > NAME_MAX_BYTES || text[0] == '.') {
        return false;
    }
    for (size_t i = 0; i < size; i++) {
        unsigned char letter = (unsigned char)text[i];
        bool alphanumeric = letter < 0x80 && isalnum(letter);
        if (!alphanumeric && letter != '.' && letter != '_' && letter != '-') {
            return false;
        }
    }
    return true;
}

size_t utf8_character_size(const char *text, size_t size) {
    static const unsigned least_code[] = {0, 0, 0x80, 0x800, 0x10000};
    const unsigned char *bytes = (const unsigned char *)text;
    if (bytes[0] < 0x80) {
        return 1;
    }
    size_t length = 2 + (size_t)(bytes[0] >= 0xE0) + (size_t)(bytes[0] >= 0xF0);
    if (bytes[0] < 0xC0 || bytes[0] > 0xF4 || length > size) {
        return 0;
    }
    unsigned code = bytes[0] & (0x7FU >> length);
    for (size_t i = 1; i < length; i++) {
        if ((bytes[i] & 0xC0) != 0x80) {
            return 0;
        }
        code = code << 6 | (bytes[i] & 0x3FU);
    }
    bool surrogate = code >= 0xD800 && code <= 0xDFFF;
    return code < least_code[length] || code > 0x10FFFF || surrogate ? 0 : length;
}

size_t utf8_valid_size(const char *text, size_t size) {
    size_t valid = 0;
    while (valid < size && (unsigned char)text[valid] < 0x80) {
        valid++;
    }
    while (valid < size) {
        size_t length = utf8_character_size(text + valid, size - valid);
        if (length == 0) {
            break;
        }
        valid += length;
    }
    return valid;
}

bool is_control_character(const char *character) {
    const unsigned char *bytes = (const unsigned char *)character;
    return bytes[0] < 0x20 || bytes[0] == 0x7F || (bytes[0] == 0xC2 && bytes[1] < 0xA0);
}

bool is_valid_label(const char *text, size_t size) {
    if (size == 0 || size > LABEL_MAX_BYTES || (size <= 2 && memcmp(text, "..", size) == 0)) {
        return false;
    }
    for (size_t i = 0; i < size;) {
        size_t length = utf8_character_size(text + i, size - i);
        if (length == 0 || is_control_character(text + i)) {
            return false;
        }
        i += length;
    }
    return true;
}

bool is_listed(const char *const *names, const char *name) {
    for (; names && *names; names++) {
        if (**names == *name && strcmp(*names, name) == 0) {
            return true;
        }
    }
    return false;
}

static size_t lesser(size_t a, size_t b) {
    return a < b ? a : b;
}

static bool same_letter(char a, char b) {
    return tolower((unsigned char)a) == tolower((unsigned char)b);
}

/* Levenshtein's distance, except that a wrong letter costs as much as one dropped and one added. */
size_t spelling_distance(const char *typed, const char *known) {
    size_t known_size = strnlen(known, COMPARED_BYTES);
    size_t row[COMPARED_BYTES + 1];
    for (size_t j = 0; j <= COMPARED_BYTES; j++) {
        row[j] = j;
    }
    for (size_t i = 0; i < COMPARED_BYTES && typed[i]; i++) {
        size_t diagonal = row[0]++;
        for (size_t j = 1; j <= known_size; j++) {
            size_t above = row[j];
            row[j] = same_letter(typed[i], known[j - 1]) ? diagonal : lesser(above, row[j - 1]) + 1;
            diagonal = above;
        }
    }
    return row[known_size];
}

/* As "pos" does "position", and "speed" "max_speed". */
static bool abbreviates(const char *typed, const char *known) {
    size_t size = strnlen(typed, COMPARED_BYTES);
    return size >= 3 && size < COMPARED_BYTES && strcasestr(known, typed) != NULL;
}

void suggestion_offer(suggestion *hint, const char *known) {
    size_t used = strlen(hint->known);
    snprintf(hint->known + used, sizeof hint->known - used, "%s%s", used ? ", " : "", known);
    size_t distance = spelling_distance(hint->typed, known);
    if (distance > 1 && abbreviates(hint->typed, known)) {
        distance = 1;
    }
    bool is_near = NEAR_ENOUGH * distance <= strlen(hint->typed) + strlen(known);
    if (is_near && (!*hint->question || distance < hint->distance)) {
        snprintf(hint->question, sizeof hint->question, " Did you mean `%s`?", known);
        hint->distance = distance;
    }
}

void suggestion_offer_all(suggestion *hint, const char *const *known) {
    for (; known && *known; known++) {
        suggestion_offer(hint, *known);
    }
}
