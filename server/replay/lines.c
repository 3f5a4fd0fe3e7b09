/* It calls inflate itself, since gzread throws away the sound text just before a fault. */
#include "server/replay/lines.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum { GZIP_WINDOW_BITS = 16 + MAX_WBITS };

static size_t read_bytes(line_reader *self, char *bytes) {
    size_t size = fread(bytes, 1, LINE_READER_BYTES, self->file);
    if (size == 0 && ferror(self->file)) {
        self->fault = strerror(errno);
    }
    return size;
}

static void offer_packed(line_reader *self, size_t size) {
    self->gzip.next_in = (Bytef *)self->packed;
    self->gzip.avail_in = (uInt)size;
}

void line_reader_open(line_reader *reader, FILE *file, size_t longest_line) {
    *reader = (line_reader){.file = file, .line = {.limit = longest_line}};
    size_t size = read_bytes(reader, reader->text);
    reader->is_compressed = size >= 2 && memcmp(reader->text, "\x1F\x8B", 2) == 0;
    if (!reader->is_compressed) {
        reader->size = size;
        return;
    }
    memcpy(reader->packed, reader->text, size);
    offer_packed(reader, size);
    if (inflateInit2(&reader->gzip, GZIP_WINDOW_BITS) != Z_OK) {
        reader->fault = "there is too little memory";
    }
}

void line_reader_close(line_reader *reader) {
    if (reader->is_compressed) {
        inflateEnd(&reader->gzip);
    }
    free(reader->line.bytes);
}

/* Files that were joined with `cat` are one file to gzip. False at the end. */
static bool inflate_some(line_reader *self) {
    if (self->gzip.avail_in == 0) {
        offer_packed(self, read_bytes(self, self->packed));
    }
    if (self->gzip.avail_in == 0 && !self->is_within_gzip) {
        return false;
    }
    int status = inflate(&self->gzip, Z_NO_FLUSH);
    self->is_within_gzip = status != Z_STREAM_END;
    if (status == Z_STREAM_END) {
        inflateReset(&self->gzip);
    } else if (status == Z_BUF_ERROR) {
        self->fault = "the file is cut off";
    } else if (status != Z_OK) {
        self->fault = "the compressed data is damaged, which may have changed earlier lines too";
    }
    return true;
}

static bool refill(line_reader *self) {
    self->at = 0;
    self->size = 0;
    if (!self->is_compressed) {
        self->size = self->fault ? 0 : read_bytes(self, self->text);
        return self->size > 0;
    }
    self->gzip.next_out = (Bytef *)self->text;
    self->gzip.avail_out = LINE_READER_BYTES;
    while (self->size == 0 && !self->fault && inflate_some(self)) {
        self->size = LINE_READER_BYTES - self->gzip.avail_out;
    }
    return self->size > 0;
}

/* Returns whether it came to the line's end: LF, CR, or both. */
static bool take_text(line_reader *self) {
    self->at += self->follows_return && self->text[self->at] == '\n';
    size_t end = self->at;
    while (end < self->size && self->text[end] != '\n' && self->text[end] != '\r') {
        end++;
    }
    buffer_append(&self->line, self->text + self->at, end - self->at);
    bool is_whole = end < self->size;
    self->follows_return = is_whole && self->text[end] == '\r';
    self->at = end + is_whole;
    return is_whole;
}

bool line_reader_next(line_reader *reader) {
    byte_buffer *line = &reader->line;
    line->size = 0;
    reader->number++;
    bool is_whole = false;
    while (!is_whole && line->state == BUFFER_OK && (reader->at < reader->size || refill(reader))) {
        is_whole = take_text(reader);
    }
    if (line->state != BUFFER_OK) {
        reader->fault = "the line is too long for --max-memory";
        return false;
    }
    return is_whole || (line->size > 0 && !reader->fault);
}
