/* Storage of one item. */
#include "tests/fuzz/stored_bytes.h"

enum { READ_SIZE = 61 };

static byte_reader whole;

static storage_status open_item(api_storage *storage, item_kind kind, const char *name,
                                storage_item *item) {
    (void)storage;
    (void)name;
    *item = (storage_item){.kind = kind, .end = whole.left};
    return STORAGE_OK;
}

static storage_status read_item(api_storage *storage, const storage_item *item, size_t start,
                                byte_buffer *out) {
    (void)storage;
    size_t left = item->end - start;
    buffer_append(out, whole.next + start, left < READ_SIZE ? left : READ_SIZE);
    return STORAGE_OK;
}

void open_stored_bytes(item_reader *in, const void *bytes, size_t size) {
    static api_storage storage = {.open = open_item, .read = read_item};
    whole = (byte_reader){bytes, size, false};
    item_reader_open(in, &storage, ITEM_WORLD, "");
}
