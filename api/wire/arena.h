/*
 * A request's working memory: one capped arena for each thread, which jansson also draws on.
 * Nothing in it is freed singly, so a parsed request needs no json_decref.
 */
#ifndef API_WIRE_ARENA_H
#define API_WIRE_ARENA_H

#include <jansson.h>
#include <stdbool.h>
#include <stddef.h>

typedef enum arena_state { ARENA_OK, ARENA_OVER_LIMIT, ARENA_NO_MEMORY } arena_state;

/* Points jansson at the arena. While a thread's arena is closed, jansson gets malloc there. */
void arena_install(void);

void arena_open(size_t limit);
void arena_close(void);

typedef struct arena_mark {
    bool open;
    arena_state state;
    void *extra;
    char *next;
    size_t room, allowance;
} arena_mark;

/* Between these two the arena is open and has no limit. What it gave in between is then freed. */
arena_mark arena_lift(void);
void arena_return(arena_mark mark);
/* A mark to return to, as often as need be, that leaves the limit in force. */
arena_mark arena_here(void);

/* Both give NULL on failure, and go on failing until the arena is closed. */
void *arena_allocate(size_t size);
void *arena_array(size_t count, size_t item_size);
arena_state arena_check(void);
/* What is left under its limit. */
size_t arena_allowance(void);

/* json_loadb, made safe against a full arena. After NULL, ask arena_check before `error`. */
json_t *arena_load_json(const char *text, size_t size, size_t flags, json_error_t *error);
/* The same for json_load_callback, whose `read` can stop a long parse. */
json_t *arena_load_json_from(json_load_callback_t read, void *source, json_error_t *error);

#endif
