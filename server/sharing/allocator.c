/*
 * Puts the meter in front of malloc. The linker's --wrap sends this program's own calls here, the
 * core's and jansson's among them. What other libraries allocate is seen as overhead instead.
 */
#include "server/sharing/meter.h"

#include <errno.h>
#include <malloc.h>
#include <string.h>

enum { MOST_PADDING = 64 * 1024 };

/* NOLINTBEGIN(bugprone-reserved-identifier): the linker's --wrap sets these names. */
void *__real_malloc(size_t size);
void *__real_calloc(size_t count, size_t size);
void *__real_realloc(void *piece, size_t size);
void *__real_aligned_alloc(size_t alignment, size_t size);
int __real_posix_memalign(void **piece, size_t alignment, size_t size);
void __real_free(void *piece);

void *__wrap_malloc(size_t size);
void *__wrap_calloc(size_t count, size_t size);
void *__wrap_realloc(void *piece, size_t size);
void *__wrap_aligned_alloc(size_t alignment, size_t size);
int __wrap_posix_memalign(void **piece, size_t alignment, size_t size);
char *__wrap_strdup(const char *text);
void __wrap_free(void *piece);

static void *refuse(void) {
    errno = ENOMEM;
    return NULL;
}

/* Corrects the count from what was asked for to what was given, which is nothing for NULL. */
static void *settle(void *piece, size_t counted) {
    meter_count((ptrdiff_t)malloc_usable_size(piece) - (ptrdiff_t)counted);
    return piece;
}

void *__wrap_malloc(size_t size) {
    return meter_take(size) ? settle(__real_malloc(size), size) : refuse();
}

void *__wrap_calloc(size_t count, size_t size) {
    size_t bytes = 0;
    bool allowed = !__builtin_mul_overflow(count, size, &bytes) && meter_take(bytes);
    return allowed ? settle(__real_calloc(count, size), bytes) : refuse();
}

void *__wrap_realloc(void *piece, size_t size) {
    size_t before = malloc_usable_size(piece);
    size_t growth = size > before ? size - before : 0;
    if (growth > 0 && !meter_take(growth)) {
        return refuse();
    }
    void *moved = __real_realloc(piece, size);
    bool has_failed = !moved && size > 0;
    return settle(moved, has_failed ? growth : before + growth);
}

void *__wrap_aligned_alloc(size_t alignment, size_t size) {
    return meter_take(size) ? settle(__real_aligned_alloc(alignment, size), size) : refuse();
}

/*
 * glibc leaves up to a whole alignment after a piece that it maps. That is never touched, but would
 * be counted, and so double the cost of a huge page. It shrinks a piece without moving it.
 */
static void *without_padding(void *piece, size_t size) {
    bool is_padded = malloc_usable_size(piece) - size > MOST_PADDING;
    void *shrunk = is_padded ? __real_realloc(piece, size) : NULL;
    return shrunk ? shrunk : piece;
}

int __wrap_posix_memalign(void **piece, size_t alignment, size_t size) {
    if (!meter_take(size)) {
        return ENOMEM;
    }
    int error = __real_posix_memalign(piece, alignment, size);
    if (error == 0) {
        *piece = without_padding(*piece, size);
    }
    settle(error == 0 ? *piece : NULL, size);
    return error;
}

/* The C library's own would not be counted, though its freeing would. */
char *__wrap_strdup(const char *text) {
    size_t size = strlen(text) + 1;
    char *copy = __wrap_malloc(size);
    return copy ? memcpy(copy, text, size) : NULL;
}

void __wrap_free(void *piece) {
    meter_count(-(ptrdiff_t)malloc_usable_size(piece));
    __real_free(piece);
}
/* NOLINTEND(bugprone-reserved-identifier) */
