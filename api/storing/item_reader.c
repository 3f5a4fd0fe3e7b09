/* The window grows only for a single thing that is larger than one read. */
#include "api/storing/item_reader.h"

#include "api/wire/budget.h"

#include <stdlib.h>
#include <string.h>

storage_status item_reader_open(item_reader *self, api_storage *storage, item_kind kind,
                                const char *name) {
    *self = (item_reader){.storage = storage, .asked = boot_clock(), .window = {.limit = SIZE_MAX}};
    self->status = storage->open(storage, kind, name, &self->item);
    self->window_start = self->item.first;
    self->offset = self->item.first;
    return self->status;
}

void item_reader_close(item_reader *self) {
    free(self->window.bytes);
    self->window = (byte_buffer){.limit = SIZE_MAX};
    self->window_start = self->offset;
}

static byte_reader unread_bytes(const item_reader *self) {
    size_t used = self->offset - self->window_start;
    const char *next = self->window.bytes ? self->window.bytes + used : "";
    return (byte_reader){next, self->window.size - used, false};
}

static bool fetch(item_reader *self) {
    byte_reader unread = unread_bytes(self);
    if (unread.left >= item_reader_left(self)) {
        self->status = STORAGE_DAMAGED;
        return false;
    }
    if (unread.left > 0) {
        memmove(self->window.bytes, unread.next, unread.left);
    }
    self->window.size = unread.left;
    self->window_start = self->offset;
    self->asked = boot_clock();
    self->status =
        self->storage->read(self->storage, &self->item, self->offset + unread.left, &self->window);
    if (self->status == STORAGE_OK && self->window.size > item_reader_left(self)) {
        self->status = STORAGE_DAMAGED;
    }
    return self->status == STORAGE_OK && self->window.state == BUFFER_OK;
}

bool item_reader_take(item_reader *self, item_parser *parse, void *taken) {
    do {
        byte_reader in = unread_bytes(self);
        size_t available = in.left;
        parse(&in, taken);
        if (!in.overrun) {
            self->offset += available - in.left;
            return true;
        }
    } while (fetch(self));
    return false;
}

typedef struct unfilled {
    char *next;
    size_t left;
} unfilled;

static void fill_some(byte_reader *in, void *taken) {
    unfilled *array = taken;
    size_t size = array->left < in->left ? array->left : in->left;
    memcpy(array->next, take_bytes(in, size), size);
    array->next += size;
    array->left -= size;
    in->overrun = size == 0;
}

bool item_reader_fill(item_reader *self, void *bytes, size_t size) {
    unfilled array = {bytes, size};
    bool going = true;
    while (going && array.left > 0) {
        going = item_reader_take(self, fill_some, &array);
    }
    return going;
}
