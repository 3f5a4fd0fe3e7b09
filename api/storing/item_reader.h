/* Goes through a stored item from its head to its end, and holds only a little of it at a time. */
#ifndef API_STORING_ITEM_READER_H
#define API_STORING_ITEM_READER_H

#include "api/storage.h"
#include "api/storing/bytes.h"

typedef struct item_reader {
    api_storage *storage;
    storage_item item;
    storage_status status; /* of the last call to storage */
    double asked;          /* when that was made, by boot_clock */
    byte_buffer window;    /* its state tells of a lack of memory */
    size_t window_start;   /* an offset in the item, like the next */
    size_t offset;
} item_reader;

/*
 * Reads one whole thing into `taken`, or sets `in->overrun`. What it points to lasts until the
 * next.
 */
typedef void item_parser(byte_reader *in, void *taken);

/* Close it whatever the status. */
storage_status item_reader_open(item_reader *self, api_storage *storage, item_kind kind,
                                const char *name);
void item_reader_close(item_reader *self);

/* Fetches until `parse` has all that it needs. An item that ends too soon is damaged. */
bool item_reader_take(item_reader *self, item_parser *parse, void *taken);
/* Copies the next `size` bytes, however many reads that takes. */
bool item_reader_fill(item_reader *self, void *bytes, size_t size);

static inline size_t item_reader_left(const item_reader *self) {
    return self->item.end - self->offset;
}

#endif
