/* Cuts the text of a JSON object into its members, whose values are neither parsed nor checked. */
#ifndef API_WIRE_JSON_MEMBERS_H
#define API_WIRE_JSON_MEMBERS_H

#include <stdbool.h>
#include <stddef.h>

typedef struct json_members {
    const char *text;
    size_t size;
    size_t at;
    bool has_more;
    bool has_ended; /* at its closing brace, with nothing but spacing after it */
} json_members;

/* Both point into the text. The key has its quotes. */
typedef struct json_member {
    const char *key, *value;
    size_t key_size, value_size;
} json_member;

/* The text may begin with a byte-order mark. */
json_members json_members_of(const char *text, size_t size);
/* False at the object's end, and at a fault. */
bool json_members_next(json_members *members, json_member *member);

bool json_member_is(const json_member *member, const char *name);

#endif
