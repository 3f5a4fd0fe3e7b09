/* Reads the byte-order mark, and leaves the conversion to iconv. */
#include "api/import/encoding.h"

#include <errno.h>
#include <iconv.h>

#define SAVE_AS_UTF8 " Save it as UTF-8, or export it again."

enum { SEARCHED_BYTES = 1024 };

typedef struct byte_order_mark {
    mesh_bytes bytes;
    const char *encoding;
} byte_order_mark;

/* UTF-32LE's mark starts with UTF-16LE's, and so comes first. */
static const byte_order_mark marks[] = {
    {{"\xFF\xFE\0\0", 4}, "UTF-32LE"},
    {{"\0\0\xFE\xFF", 4}, "UTF-32BE"},
    {{"\xFF\xFE", 2}, "UTF-16LE"},
    {{"\xFE\xFF", 2}, "UTF-16BE"},
};

mesh_bytes mesh_without_byte_order_mark(mesh_bytes text) {
    while (mesh_bytes_start_with(text, "\xEF\xBB\xBF")) {
        text = mesh_bytes_after(text, 3);
    }
    return text;
}

const char *mesh_marked_encoding(mesh_bytes bytes) {
    for (size_t i = 0; i < sizeof marks / sizeof marks[0]; i++) {
        mesh_bytes mark = marks[i].bytes;
        if (bytes.size >= mark.size && memcmp(bytes.data, mark.data, mark.size) == 0) {
            return marks[i].encoding;
        }
    }
    return NULL;
}

static bool fail_to_start(mesh_builder *builder, const char *encoding) {
    if (errno == ENOMEM) {
        return mesh_fail_out_of_memory(builder);
    }
    return mesh_fail(builder, MESH_FILE_INVALID,
                     "This server's C library could not load its converter for %s. Save the file "
                     "as UTF-8.",
                     encoding);
}

/* Every format needs ASCII. Text under the wrong UTF-16 mark converts well, but has none. */
static bool has_ascii(mesh_bytes text) {
    for (size_t at = 0; at < text.size; at++) {
        if (text.data[at] != '\0' && (unsigned char)text.data[at] < 0x80) {
            return true;
        }
    }
    return false;
}

bool mesh_convert_to_utf8(mesh_builder *builder, mesh_bytes bytes, const char *encoding,
                          mesh_block *storage, mesh_bytes *text) {
    /* At worst, two bytes become three. */
    if (!mesh_spend(builder, bytes.size / 16) ||
        !mesh_block_reserve(builder, storage, bytes.size / 2, 3)) {
        return false;
    }
    iconv_t converter = iconv_open("UTF-8", encoding);
    if ((intptr_t)converter == -1) {
        return fail_to_start(builder, encoding);
    }
    char *input = (char *)bytes.data;
    char *output = storage->data;
    size_t room = storage->size;
    bool converted = iconv(converter, &input, &bytes.size, &output, &room) != (size_t)-1;
    iconv_close(converter);

    size_t size = storage->size - room;
    mesh_block_shrink(builder, storage, size);
    *text = (mesh_bytes){storage->data, size};
    return (converted && has_ascii(*text)) ||
           mesh_fail(builder, MESH_FILE_INVALID,
                     "The file's byte-order mark says %s, but what follows is in another "
                     "encoding, damaged or cut short." SAVE_AS_UTF8,
                     encoding);
}

/* A wide first letter has a zero byte. So may a binary STL's title, but that has runs of them. */
bool mesh_refuse_wide_text(mesh_builder *builder, mesh_bytes bytes) {
    size_t searched = bytes.size < SEARCHED_BYTES ? bytes.size : SEARCHED_BYTES;
    if (searched < 2 || memchr(bytes.data, '\0', 2) == NULL ||
        memmem(bytes.data, searched, "\0\0\0\0", 4) != NULL) {
        return true;
    }
    return mesh_fail(builder, MESH_FILE_INVALID,
                     "The file seems to be UTF-16 or UTF-32 whose byte-order mark is missing or "
                     "wrong." SAVE_AS_UTF8);
}
