/* The arena is a chain of blocks. The first stays with its thread, so small requests reuse it. */
#include "api/wire/arena.h"

#include <errno.h>
#include <pthread.h>
#include <setjmp.h>
#include <stdalign.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>

/*
 * Blocks grow with the request, so that little lies unused, until they are so large that malloc
 * gives them back to the system.
 */
enum { BLOCK_SIZE = 256 << 10, LARGEST_BLOCK_SIZE = 8 << 20 };

/* Enough for jansson and for the types of collide.h. More would only pad a document. */
enum { ALIGNMENT = 8 };

typedef struct block {
    struct block *older;
    size_t total; /* of it and of all that are older */
    alignas(max_align_t) char bytes[];
} block;

typedef struct thread_arena {
    bool open;
    arena_state state;
    block *kept;
    block *extra;
    char *next;
    size_t room;      /* bytes at `next` */
    size_t allowance; /* bytes left under the limit */
    jmp_buf *escape;
} thread_arena;

static _Thread_local thread_arena arena;
static pthread_key_t kept_block_key;

static void *fail_allocation(arena_state state) {
    errno = ENOMEM;
    if (arena.state == ARENA_OK) {
        arena.state = state;
    }
    arena.allowance = 0;
    if (arena.escape) {
        longjmp(*arena.escape, 1);
    }
    return NULL;
}

static char *add_block(size_t size) {
    block *added = malloc(sizeof(block) + size);
    if (!added) {
        return NULL;
    }
    if (!arena.kept && size == BLOCK_SIZE && pthread_setspecific(kept_block_key, added) == 0) {
        arena.kept = added;
    } else {
        added->older = arena.extra;
        added->total = size + (arena.extra ? arena.extra->total : 0);
        arena.extra = added;
    }
    return added->bytes;
}

static size_t next_block_size(void) {
    size_t size = BLOCK_SIZE + (arena.extra ? arena.extra->total / 2 : 0);
    return size < LARGEST_BLOCK_SIZE ? size : LARGEST_BLOCK_SIZE;
}

/* A large piece gets a block of its own, so that the rest of the present block is not wasted. */
static void *allocate_in_new_block(size_t size) {
    size_t usual = next_block_size();
    bool large = size > usual / 8;
    char *bytes = add_block(large ? size : usual);
    if (!bytes) {
        return fail_allocation(ARENA_NO_MEMORY);
    }
    if (!large) {
        arena.next = bytes + size;
        arena.room = usual - size;
    }
    return bytes;
}

void *arena_allocate(size_t size) {
    size_t padded = (size + (size == 0) + ALIGNMENT - 1) & ~(size_t)(ALIGNMENT - 1);
    if (padded < size || padded > arena.allowance) {
        return fail_allocation(ARENA_OVER_LIMIT);
    }
    arena.allowance -= padded;
    if (padded > arena.room) {
        return allocate_in_new_block(padded);
    }
    void *piece = arena.next;
    arena.next += padded;
    arena.room -= padded;
    return piece;
}

void *arena_array(size_t count, size_t item_size) {
    return arena_allocate(count > SIZE_MAX / item_size ? SIZE_MAX : count * item_size);
}

static void *allocate_for_jansson(size_t size) {
    return arena.open ? arena_allocate(size) : malloc(size);
}

static void free_for_jansson(void *piece) {
    if (!arena.open) {
        free(piece);
    }
}

static void install_once(void) {
    pthread_key_create(&kept_block_key, free);
    json_set_alloc_funcs(allocate_for_jansson, free_for_jansson);
    json_object_seed(0);
}

void arena_install(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, install_once);
}

void arena_open(size_t limit) {
    arena.open = true;
    arena.state = ARENA_OK;
    arena.allowance = limit;
    arena.next = arena.kept ? arena.kept->bytes : NULL;
    arena.room = arena.kept ? BLOCK_SIZE : 0;
}

static void free_blocks_since(const block *last_kept) {
    while (arena.extra != last_kept) {
        block *older = arena.extra->older;
        free(arena.extra);
        arena.extra = older;
    }
}

void arena_close(void) {
    free_blocks_since(NULL);
    arena.open = false;
    arena.allowance = 0;
}

static arena_mark present_mark(void) {
    return (arena_mark){arena.open, arena.state, arena.extra,
                        arena.next, arena.room,  arena.allowance};
}

/* A mark at the very end of a block would cost a new block after each return. */
arena_mark arena_here(void) {
    if (arena.open && arena.room < BLOCK_SIZE / 16) {
        allocate_in_new_block(0);
    }
    return present_mark();
}

arena_mark arena_lift(void) {
    arena_mark mark = present_mark();
    if (!arena.open) {
        arena_open(SIZE_MAX);
    }
    arena.allowance = SIZE_MAX;
    return mark;
}

void arena_return(arena_mark mark) {
    free_blocks_since(mark.extra);
    arena.open = mark.open;
    arena.state = mark.state;
    arena.next = mark.next;
    arena.room = mark.room;
    arena.allowance = mark.allowance;
}

size_t arena_allowance(void) {
    return arena.allowance;
}

arena_state arena_check(void) {
    return arena.state;
}

/*
 * jansson's lexer does not notice when its token buffer fails to grow, and may then trip an
 * assertion. So a failed allocation jumps straight out; all that it held is in the arena.
 */
json_t *arena_load_json(const char *text, size_t size, size_t flags, json_error_t *error) {
    jmp_buf escape;
    if (setjmp(escape)) {
        arena.escape = NULL;
        return NULL;
    }
    arena.escape = &escape;
    json_t *document = json_loadb(text, size, flags, error);
    arena.escape = NULL;
    return document;
}

json_t *arena_load_json_from(json_load_callback_t read, void *source, json_error_t *error) {
    jmp_buf escape;
    if (setjmp(escape)) {
        arena.escape = NULL;
        return NULL;
    }
    arena.escape = &escape;
    json_t *document = json_load_callback(read, source, 0, error);
    arena.escape = NULL;
    return document;
}
